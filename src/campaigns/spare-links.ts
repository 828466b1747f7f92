import type { EntityManager } from 'typeorm';
import { audit, type AuditedPlace } from '../platform/audit.js';
import { rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { likeness, type OnlyTeam, readInvitations, type RosterInvitation, type RosterMember } from './roster.js';

// A spare link is an open invitation for someone who came in by another one. It must not undo their removal.

export async function revokeInvitation(
  manager: EntityManager,
  by: AuditedPlace,
  { id, name }: { id: string; name: string },
): Promise<void> {
  await rows(manager, 'DELETE FROM invitations WHERE id = $1', [id]);
  const what = { en: `Revoked the invitation of ${name}.`, fr: `Révocation de l’invitation pour ${name}.` };
  await audit(manager, by, 'change', what, { id, name });
}

/** Revokes the invitations that bear a member's name or address, among those that `isSpare` picks. */
export async function revokeSpareLinks(
  manager: EntityManager,
  by: AuditedPlace,
  member: RosterMember,
  isSpare: (invitation: RosterInvitation) => boolean,
): Promise<void> {
  for (const invitation of await readInvitations(manager, by.campaign, null)) {
    if (likeness(member, invitation) && isSpare(invitation)) await revokeInvitation(manager, by, invitation);
  }
}

/** Keeps the account out of the links that were made under other names. `team` is given when the team removed them. */
export async function recordRemoval(
  manager: EntityManager,
  campaign: { id: string },
  userId: string,
  team: OnlyTeam,
): Promise<void> {
  await rows(
    manager,
    `INSERT INTO removals VALUES ($1, $2, $3, clock_timestamp())
     ON CONFLICT (campaign_id, user_id) DO UPDATE SET team_id = excluded.team_id, removed_at = excluded.removed_at`,
    [campaign.id, userId, team?.id ?? null],
  );
}

/** A removed person needs a link made since. If an organizer removed them, it must be an organizer's link. */
export async function refuseIfRemoved(manager: EntityManager, invitationId: string, userId: string): Promise<void> {
  const barred = await rows(
    manager,
    `SELECT FROM invitations i
       JOIN removals r ON r.campaign_id = i.campaign_id AND r.user_id = $2
       JOIN users sender ON sender.id = i.sender_id
     WHERE i.id = $1 AND (r.team_id IS NULL OR r.team_id = i.team_id) AND (
       i.expires_at - interval '14 days' < r.removed_at
       OR r.team_id IS NULL AND NOT sender.is_admin AND NOT EXISTS (
         SELECT FROM memberships m WHERE m.campaign_id = i.campaign_id
           AND (m.user_id = $2 OR m.user_id = sender.id AND 'organizer' = ANY (m.roles))))`,
    [invitationId, userId],
  );
  if (barred.length === 0) return;
  throw new Refusal(409, 'removed-member', {
    en: 'You left this campaign or were removed from it, and this link cannot bring you back. Ask an organizer for a new one.',
    fr: 'Vous avez quitté cette campagne ou en avez été retiré, et ce lien ne permet pas d’y revenir. Demandez-en un nouveau à un organisateur.',
  });
}
