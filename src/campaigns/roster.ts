import type { EntityManager } from 'typeorm';
import type { Role } from '../accounts/access.js';
import { rows } from '../platform/database/sql.js';

export interface Invitee {
  name: string;
  email: string | null;
  role: Role;
  team: string | null;
  specialist: boolean;
}

/** Teammates reach only their team's members and invitations; organizers give null. */
export type OnlyTeam = { id: string } | null;

export interface RosterMember {
  id: string;
  name: string;
  login: string;
  /** The names and addresses on the invitations that they accepted. */
  invitedAs: string[];
  roles: Role[];
  team: string | null;
}

export interface RosterInvitation extends Invitee {
  id: string;
  teamId: string | null;
  expired: boolean;
}

/** Who is in a campaign, or on the way in. */
export interface Roster {
  members: RosterMember[];
  invitations: RosterInvitation[];
}

export const TEAM_NAME = '(SELECT name FROM teams WHERE id = team_id) AS team';

export async function readRoster(manager: EntityManager, campaign: { id: string }, only: OnlyTeam): Promise<Roster> {
  const members = await rows<RosterMember>(
    manager,
    `SELECT u.id, u.name, u.login, invited_as AS "invitedAs", roles, ${TEAM_NAME}
     FROM memberships JOIN users u ON u.id = user_id WHERE campaign_id = $1 AND ($2::uuid IS NULL OR team_id = $2)`,
    [campaign.id, only?.id ?? null],
  );
  return { members, invitations: await readInvitations(manager, campaign, only) };
}

export function readInvitations(
  manager: EntityManager,
  campaign: { id: string },
  only: OnlyTeam,
): Promise<RosterInvitation[]> {
  return rows(
    manager,
    `SELECT id, name, email, role, ${TEAM_NAME}, team_id AS "teamId", specialist, expires_at <= now() AS expired
     FROM invitations WHERE campaign_id = $1 AND ($2::uuid IS NULL OR team_id = $2) ORDER BY expires_at DESC`,
    [campaign.id, only?.id ?? null],
  );
}

export const sameText = (a: string | null, b: string | null): boolean => a?.toLowerCase() === b?.toLowerCase();

/** An address tells who someone is. A name only suggests it, and not if the teams differ. */
export function likeness(member: RosterMember, invitee: Invitee): 'address' | 'name' | null {
  const known = [member.name, member.login, ...member.invitedAs];
  if (known.some((text) => sameText(text, invitee.email))) return 'address';
  if (member.team && invitee.team && !sameText(member.team, invitee.team)) return null;
  return known.some((text) => sameText(text, invitee.name)) ? 'name' : null;
}

/** The invitations that already offer this role to this person, the latest first. */
export function earlierInvitations({ invitations }: Roster, invitee: Invitee): RosterInvitation[] {
  return invitations.filter((earlier) => {
    if (earlier.role !== invitee.role) return false;
    if (earlier.email && invitee.email) return earlier.email === invitee.email;
    return sameText(earlier.name, invitee.name) && sameText(earlier.team, invitee.team);
  });
}
