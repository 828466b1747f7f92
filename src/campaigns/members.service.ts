import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { type Role, ROLES } from '../accounts/access.js';
import type { User } from '../accounts/user.entity.js';
import { audit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { lock, rows, violates } from '../platform/database/sql.js';
import { mergeEdit } from '../platform/edit-conflict.js';
import { Hook } from '../platform/hook.js';
import { found, notFound, Refusal } from '../platform/refusal.js';
import type { Campaign } from './campaign.entity.js';
import type { MemberChange, TeamName } from './people.dto.js';
import { describePosition, nameAndLogin } from './people-wording.js';
import { People, teamNeeded } from './people.service.js';
import type { Invitee, OnlyTeam, RosterMember } from './roster.js';
import type { CampaignScope } from './scope.js';
import { recordRemoval, revokeSpareLinks } from './spare-links.js';
import { Team } from './team.entity.js';

export interface MemberRef {
  campaign: Campaign;
  userId: string;
}

type Actor = Pick<CampaignScope, 'user' | 'campaign'>;

interface Member extends RosterMember {
  teamId: string | null;
  specialist: boolean;
}

/** Changes who is what. Runs belong to teams and labels to accounts, so neither depends on a membership. */
@Injectable()
export class Members {
  /** Someone is about to join a team: listeners add the titles of the tasks that they judged. */
  readonly joiningTeam = new Hook<MemberRef & { judged: string[] }>();
  /** Someone can no longer judge what they hold. */
  readonly stoppedJudging = new Hook<MemberRef>();
  /** Someone was marked as a specialist, or unmarked. */
  readonly specialistChanged = new Hook<MemberRef>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly people: People,
  ) {}

  /** Adds a role, for an invitation or a registration. The caller holds `lockMembers`, and settles the consent. */
  async admit(
    manager: EntityManager,
    ref: MemberRef,
    role: Role,
    teamId: string | null,
    consent: Consent,
  ): Promise<void> {
    const before = await this.find(manager, ref);
    await this.people.grant(manager, ref.campaign.id, ref.userId, role, teamId);
    if (teamId && !before?.teamId) await this.joinTeam(manager, ref, consent);
  }

  /** Follows `admit`. Keeps how the member was invited, by which their other invitations are recognised. */
  async noteInvitation(manager: EntityManager, ref: MemberRef, { name, email, specialist }: Invitee): Promise<void> {
    await rows(
      manager,
      `UPDATE memberships SET invited_as = invited_as || $3::text[], specialist = specialist OR $4
       WHERE campaign_id = $1 AND user_id = $2`,
      [ref.campaign.id, ref.userId, email ? [name, email] : [name], specialist],
    );
    if (specialist) await this.specialistChanged.fire(manager, ref);
  }

  change(scope: CampaignScope, userId: string, { base, confirm, ...change }: MemberChange): Promise<void> {
    const { campaign } = scope;
    return this.dataSource.transaction(async (manager) => {
      await lockMembers(manager, campaign);
      const ref = { campaign, userId };
      const before = found(await this.find(manager, ref));
      const merged = mergeEdit(before, change, base);
      const roles = ROLES.filter((role) => merged.roles.includes(role));
      const participates = roles.includes('participant');
      const teamName = change.team === undefined && !participates ? null : merged.team;
      if (participates !== (teamName !== null)) throw teamNeeded();
      const team = teamName === null ? null : await this.people.teamNamed(manager, campaign, teamName);
      const { specialist } = merged;
      const after = { ...before, roles, teamId: team?.id ?? null, team: team?.name ?? null, specialist };
      const was = describePosition({ ...before, roles: ROLES.filter((role) => before.roles.includes(role)) });
      const is = describePosition(after);
      if (was.en === is.en) return;

      const consent = new Consent(confirm ?? false);
      await rows(
        manager,
        'UPDATE memberships SET roles = $3, team_id = $4, specialist = $5 WHERE campaign_id = $1 AND user_id = $2',
        [campaign.id, userId, roles, after.teamId, specialist],
      );
      if (specialist !== before.specialist) await this.specialistChanged.fire(manager, ref);
      await this.giveUp(manager, ref, before, after, consent);
      await revokeSpareLinks(manager, scope, before, ({ role, teamId }) =>
        teamId === null
          ? before.roles.includes(role) && !roles.includes(role)
          : teamId === before.teamId && teamId !== after.teamId,
      );
      if (after.teamId && !before.teamId) await this.joinTeam(manager, ref, consent);
      if (before.teamId && before.teamId !== after.teamId) await warnOfLeaving(manager, before, consent);
      await audit(
        manager,
        scope,
        'change',
        {
          en: `Changed ${nameAndLogin(before)}: ${was.en} → ${is.en}.`,
          fr: `Modification de ${nameAndLogin(before)} : ${was.fr} → ${is.fr}.`,
        },
        before,
      );
      consent.settle();
    });
  }

  /** With a team, the removal is a teammate's doing, and reaches nobody outside it. */
  remove(scope: CampaignScope, userId: string, team?: { id: string }): Promise<void> {
    const { campaign } = scope;
    return this.dataSource.transaction(async (manager) => {
      await lockMembers(manager, campaign);
      const ref = { campaign, userId };
      const member = found(await this.find(manager, ref));
      if (team && member.teamId !== team.id) throw notFound();
      // Outside the team, a judge or an organizer would see the key and the rivals' runs of the tasks that it entered.
      if (team && member.roles.length > 1) {
        throw new Refusal(409, 'has-other-roles', {
          en: `${member.name} has another role in the campaign: ask an organizer to make this change.`,
          fr: `${member.name} a un autre rôle dans la campagne : demandez ce changement à un organisateur.`,
        });
      }
      await this.leave(manager, scope, member, team ?? null);
    });
  }

  /** Takes someone out of a campaign, if they are in it. */
  async dismiss(manager: EntityManager, by: Actor, userId: string): Promise<void> {
    await lockMembers(manager, by.campaign);
    const member = await this.find(manager, { campaign: by.campaign, userId });
    if (member) await this.leave(manager, by, member, null);
  }

  async renameTeam(scope: CampaignScope, id: string, { name, base }: TeamName): Promise<void> {
    try {
      await this.dataSource.transaction(async (manager) => {
        await lockMembers(manager, scope.campaign);
        const team = found(await manager.findOneBy(Team, { id, campaignId: scope.campaign.id, baseline: false }));
        if (team.name === mergeEdit(team, { name }, base).name) return;
        await manager.update(Team, { id }, { name });
        await audit(manager, scope, 'change', {
          en: `Renamed the team "${team.name}" to "${name}".`,
          fr: `L’équipe « ${team.name} » s’appelle désormais « ${name} ».`,
        });
      });
    } catch (error) {
      if (!violates(error, 'one_team_a_name')) throw error;
      throw new Refusal(409, 'team-name-taken', {
        en: `Another team is named "${name}".`,
        fr: `Une autre équipe s’appelle « ${name} ».`,
      });
    }
  }

  private async find(manager: EntityManager, { campaign, userId }: MemberRef): Promise<Member | undefined> {
    const sql = `SELECT u.id, u.name, u.login, m.roles, m.team_id AS "teamId", t.name AS team, m.specialist,
        m.invited_as AS "invitedAs"
      FROM memberships m JOIN users u ON u.id = m.user_id LEFT JOIN teams t ON t.id = m.team_id
      WHERE m.campaign_id = $1 AND m.user_id = $2`;
    return (await rows<Member>(manager, sql, [campaign.id, userId]))[0];
  }

  private async leave(manager: EntityManager, by: Actor, member: Member, team: OnlyTeam): Promise<void> {
    const ref = { campaign: by.campaign, userId: member.id };
    const parameters = [by.campaign.id, member.id];
    await rows(manager, 'DELETE FROM memberships WHERE campaign_id = $1 AND user_id = $2', parameters);
    await rows(manager, 'DELETE FROM registrations WHERE campaign_id = $1 AND user_id = $2', parameters);
    await this.giveUp(manager, ref, member, { ...member, roles: [], teamId: null }, new Consent(true));
    await revokeSpareLinks(manager, by, member, ({ teamId }) => team === null || teamId === team.id);
    await recordRemoval(manager, by.campaign, member.id, team);
    const was = describePosition(member);
    const what = {
      en: `Removed ${nameAndLogin(member)}: ${was.en}.`,
      fr: `Retrait de ${nameAndLogin(member)} : ${was.fr}.`,
    };
    await audit(manager, by, 'change', what, member);
  }

  /** What follows from a lost role or team, once the membership is written. */
  private async giveUp(
    manager: EntityManager,
    ref: MemberRef,
    before: Member,
    after: Member,
    consent: Consent,
  ): Promise<void> {
    const lost = (role: Role): boolean => before.roles.includes(role) && !after.roles.includes(role);
    const parameters = [ref.campaign.id, ref.userId];
    if (lost('organizer')) {
      const sql = `SELECT FROM memberships WHERE campaign_id = $1 AND 'organizer' = ANY (roles)`;
      if ((await rows(manager, sql, [ref.campaign.id])).length === 0) {
        throw new Refusal(409, 'last-organizer', {
          en: `${before.name} is the last organizer of "${ref.campaign.title}". Give the role to someone else first.`,
          fr: `${before.name} est le dernier organisateur de « ${ref.campaign.title} ». Donnez d’abord ce rôle à quelqu’un d’autre.`,
        });
      }
      await rows(manager, 'INSERT INTO former_organizers VALUES ($1, $2) ON CONFLICT DO NOTHING', parameters);
    }
    if (lost('judge')) await this.stoppedJudging.fire(manager, ref);
    if (after.roles.includes('organizer')) return;
    // They have seen these links, and could come back through one.
    const { length } = await rows(
      manager,
      `DELETE FROM invitations WHERE campaign_id = $1 AND sender_id = $2 AND NOT coalesce(team_id = $3, false) RETURNING id`,
      [...parameters, after.teamId],
    );
    if (length === 0) return;
    consent.ask({
      en: `The open invitations that ${before.name} made (${length}) will be revoked.`,
      fr: `Les invitations en attente créées par ${before.name} (${length}) seront révoquées.`,
    });
  }

  private async joinTeam(manager: EntityManager, ref: MemberRef, consent: Consent): Promise<void> {
    const parameters = [ref.campaign.id, ref.userId];
    const judged: string[] = [];
    await this.joiningTeam.fire(manager, { ...ref, judged });
    await this.stoppedJudging.fire(manager, ref);
    const { name, organized } = found(
      (
        await rows<Pick<User, 'name'> & { organized: boolean }>(
          manager,
          `SELECT u.name, u.is_admin OR 'organizer' = ANY (m.roles)
             OR EXISTS (SELECT FROM former_organizers WHERE campaign_id = $1 AND user_id = $2) AS organized
           FROM memberships m JOIN users u ON u.id = m.user_id WHERE m.campaign_id = $1 AND m.user_id = $2`,
          parameters,
        )
      )[0],
    );
    if (!organized && judged.length === 0) return;
    const role = organized
      ? { en: 'has organized this campaign', fr: 'a organisé cette campagne' }
      : { en: `has judged "${judged.join('", "')}"`, fr: `a jugé « ${judged.join(' », « ')} »` };
    consent.ask({
      en: `${name} ${role.en}, and has seen the answer key. In a team, that is an advantage: the organizers’ list of people will say so.`,
      fr: `${name} ${role.fr}, et a vu le corrigé. Dans une équipe, c’est un avantage : la liste des personnes le signalera aux organisateurs.`,
    });
    await rows(manager, 'UPDATE memberships SET saw_key = true WHERE campaign_id = $1 AND user_id = $2', parameters);
  }
}

/** Taken before any row. Two organizers who remove each other at once must not both succeed. */
export function lockMembers(manager: EntityManager, campaign: { id: string }): Promise<void> {
  return lock(manager, `members ${campaign.id}`);
}

async function warnOfLeaving(manager: EntityManager, { name, team, teamId }: Member, consent: Consent): Promise<void> {
  if ((await rows(manager, 'SELECT FROM task_entries WHERE team_id = $1', [teamId])).length === 0) return;
  consent.ask({
    en: `${name} knows the runs of "${team}", which stay with that team, and will no longer be kept from judging them or seeing a rival’s.`,
    fr: `${name} connaît les runs de « ${team} », qui restent à cette équipe ; plus rien ne l’empêchera de les juger ou de voir ceux d’un concurrent.`,
  });
}
