import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Role } from '../accounts/access.js';
import { signInNeeded } from '../accounts/authentication.guard.js';
import { deadLink } from '../accounts/one-time-links.service.js';
import { hashSecret, newSecret } from '../accounts/secrets.js';
import type { User } from '../accounts/user.entity.js';
import { Users } from '../accounts/users.service.js';
import { readPeople } from '../formats/people.js';
import { hasErrors } from '../formats/problem.js';
import { audit } from '../platform/audit.js';
import { Config } from '../platform/config.js';
import { Consent } from '../platform/consent.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { Mailer } from '../platform/mailer.service.js';
import { found, Refusal } from '../platform/refusal.js';
import { Campaign } from './campaign.entity.js';
import { lockMembers, Members } from './members.service.js';
import type { Acceptance, InvitationLink, InvitationList, InvitationPreview, OpenInvitation } from './people.dto.js';
import { describePosition, invitationMail, nameAndLogin } from './people-wording.js';
import { People, teamNeeded } from './people.service.js';
import type { CampaignScope } from './scope.js';

interface Invitee {
  name: string;
  email: string | null;
  role: Role;
  team: string | null;
}

/** Teammates reach only their team's invitations; organizers give none. */
type OnlyTeam = { id: string } | null;

const TEAM_NAME = '(SELECT name FROM teams WHERE id = team_id) AS team';
const ONE_INVITATION = 'id = $1 AND campaign_id = $2 AND ($3::uuid IS NULL OR team_id = $3)';

/**
 * An invitation gives a role to whoever opens its link. It never signs anyone into an existing account, and never
 * trusts a login that someone else could have registered first.
 */
@Injectable()
export class Invitations {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly users: Users,
    private readonly people: People,
    private readonly members: Members,
    private readonly mailer: Mailer,
  ) {}

  create(scope: CampaignScope, invitee: Invitee): Promise<InvitationLink> {
    if ((invitee.role === 'participant') !== (invitee.team !== null)) throw teamNeeded();
    return this.dataSource.transaction((manager) => this.insert(manager, scope, invitee));
  }

  createAll(scope: CampaignScope, { list, ...defaults }: InvitationList): Promise<InvitationLink[]> {
    const { people, problems } = readPeople(list, defaults);
    if (hasErrors(problems)) {
      const text = {
        en: 'The list has errors: nobody was invited.',
        fr: 'La liste a des erreurs : personne n’a été invité.',
      };
      throw new Refusal(422, 'invalid-list', text, problems);
    }
    return this.dataSource.transaction(async (manager) => {
      const links: InvitationLink[] = [];
      for (const person of people) links.push(await this.insert(manager, scope, person));
      return links;
    });
  }

  /** Only a link's hash is kept, so sending it again makes a new one, and ends the old. */
  resend(scope: CampaignScope, id: string, only: OnlyTeam): Promise<InvitationLink> {
    return this.dataSource.transaction(async (manager) => {
      const sql = `SELECT name, email, role, ${TEAM_NAME} FROM invitations WHERE ${ONE_INVITATION} FOR UPDATE`;
      const invitee = found((await rows<Invitee>(manager, sql, [id, scope.campaign.id, only?.id ?? null]))[0]);
      await audit(
        manager,
        scope,
        'change',
        {
          en: `Renewed the invitation of ${invitee.name}.`,
          fr: `Renouvellement de l’invitation pour ${invitee.name}.`,
        },
        { id, name: invitee.name },
      );
      return this.issue(manager, scope, id, invitee);
    });
  }

  async pending(campaign: Campaign, only: OnlyTeam): Promise<OpenInvitation[]> {
    const invitations = await rows<Omit<OpenInvitation, 'expiresAt'> & { expiresAt: Date }>(
      this.dataSource.manager,
      `SELECT id, name, email, role, ${TEAM_NAME}, expires_at AS "expiresAt", expires_at <= now() AS expired,
         (SELECT CASE state WHEN 'done' THEN 'sent' WHEN 'failed' THEN 'failed' ELSE 'sending' END
          FROM jobs WHERE id = mail_job) AS mail
       FROM invitations WHERE campaign_id = $1 AND ($2::uuid IS NULL OR team_id = $2) ORDER BY name, id`,
      [campaign.id, only?.id ?? null],
    );
    return invitations.map((invitation) => ({ ...invitation, expiresAt: iso(invitation.expiresAt) }));
  }

  revoke(scope: CampaignScope, id: string, only: OnlyTeam): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const sql = `DELETE FROM invitations WHERE ${ONE_INVITATION} RETURNING name`;
      const { name } = found((await rows<Invitee>(manager, sql, [id, scope.campaign.id, only?.id ?? null]))[0]);
      await audit(
        manager,
        scope,
        'change',
        {
          en: `Revoked the invitation of ${name}.`,
          fr: `Révocation de l’invitation pour ${name}.`,
        },
        { id, name },
      );
    });
  }

  async preview(token: string): Promise<InvitationPreview> {
    const [invitation] = await rows<InvitationPreview>(
      this.dataSource.manager,
      `SELECT i.name, i.email, i.role, ${TEAM_NAME}, c.slug AS campaign, c.title
       FROM invitations i JOIN campaigns c ON c.id = i.campaign_id WHERE i.token_hash = $1 AND i.expires_at > now()`,
      [hashSecret(token)],
    );
    if (!invitation) throw deadLink();
    return invitation;
  }

  accept({ token, account, confirm }: Acceptance, caller: User | null): Promise<{ user: User; campaign: string }> {
    return this.dataSource.transaction(async (manager) => {
      const sql = 'SELECT campaign_id AS id FROM invitations WHERE token_hash = $1';
      const [target] = await rows<{ id: string }>(manager, sql, [hashSecret(token)]);
      if (target) await lockMembers(manager, target);
      const [invitation] = await rows<Invitee & { id: string; campaign_id: string; team_id: string | null }>(
        manager,
        `DELETE FROM invitations WHERE token_hash = $1 AND expires_at > now()
         RETURNING id, campaign_id, name, role, team_id, ${TEAM_NAME}`,
        [hashSecret(token)],
      );
      if (!invitation) throw deadLink();
      const user = account ? await this.users.create(manager, account) : caller;
      if (!user) throw signInNeeded();
      const campaign = await manager.findOneByOrFail(Campaign, { id: invitation.campaign_id });
      const consent = new Consent(confirm ?? false);
      await this.members.admit(manager, { campaign, userId: user.id }, invitation.role, invitation.team_id, consent);
      const position = describePosition({ roles: [invitation.role], team: invitation.team });
      await audit(
        manager,
        { user, campaign },
        'change',
        {
          en: `${nameAndLogin(user)} accepted the invitation of ${invitation.name}: ${position.en}.`,
          fr: `${nameAndLogin(user)} a accepté l’invitation pour ${invitation.name} : ${position.fr}.`,
        },
        user,
        { id: invitation.id, name: invitation.name },
      );
      consent.settle();
      return { user, campaign: campaign.slug };
    });
  }

  private async insert(manager: EntityManager, scope: CampaignScope, invitee: Invitee): Promise<InvitationLink> {
    const { name, email, role } = invitee;
    const team = invitee.team === null ? null : await this.people.teamNamed(manager, scope.campaign, invitee.team);
    const { id } = await oneRow<{ id: string }>(
      manager,
      `INSERT INTO invitations (campaign_id, token_hash, name, email, role, team_id, sender_id, expires_at)
       VALUES ($1, gen_random_uuid(), $2, $3, $4, $5, $6, now()) RETURNING id`,
      [scope.campaign.id, name, email, role, team?.id ?? null, scope.user.id],
    );
    const position = describePosition({ roles: [role], team: team?.name ?? null });
    const who = nameAndLogin({ name, login: email ?? name });
    await audit(
      manager,
      scope,
      'change',
      {
        en: `Invited ${who}: ${position.en}.`,
        fr: `Invitation pour ${who} : ${position.fr}.`,
      },
      { id, name, login: email },
    );
    return this.issue(manager, scope, id, { ...invitee, team: team?.name ?? null });
  }

  /** Gives an invitation its link, and mails it when it can. */
  private async issue(
    manager: EntityManager,
    scope: CampaignScope,
    id: string,
    invitee: Invitee,
  ): Promise<InvitationLink> {
    const { name, email, role, team } = invitee;
    const token = newSecret();
    const link = this.config.linkTo('join', token);
    const mail = email && invitationMail(scope.campaign, email, scope.user.name, { roles: [role], team }, link);
    const job = mail ? await this.mailer.send(manager, mail) : null;
    await rows(
      manager,
      `UPDATE invitations SET token_hash = $2, mail_job = $3, sender_id = $4, expires_at = now() + '14 days' WHERE id = $1`,
      [id, hashSecret(token), job, scope.user.id],
    );
    return { id, name, email, link, mailed: job !== null };
  }
}
