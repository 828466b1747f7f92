import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Role } from '../accounts/access.js';
import { signInNeeded } from '../accounts/authentication.guard.js';
import { deadLink } from '../accounts/one-time-links.service.js';
import { hashSecret, newSecret } from '../accounts/secrets.js';
import type { User } from '../accounts/user.entity.js';
import { Users } from '../accounts/users.service.js';
import { Config } from '../platform/config.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { found, Refusal } from '../platform/refusal.js';
import type { Campaign } from './campaign.entity.js';
import type { Acceptance, InvitationLink, InvitationPreview, NewInvitation, PeopleDto } from './people.dto.js';
import { People } from './people.service.js';

type Pending = PeopleDto['invitations'][number];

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
  ) {}

  async create(campaign: Campaign, { name, role, team }: NewInvitation): Promise<InvitationLink> {
    if ((role === 'participant') !== (team !== undefined)) {
      throw new Refusal(400, 'team-needed', {
        en: 'A participant needs a team, and the other roles take none.',
        fr: 'Un participant doit avoir une équipe, et les autres rôles n’en ont pas.',
      });
    }
    const token = newSecret();
    const { id } = await this.dataSource.transaction(async (manager) => {
      const teamId = team === undefined ? null : (await this.people.teamNamed(manager, campaign, team)).id;
      return oneRow<{ id: string }>(
        manager,
        `INSERT INTO invitations (campaign_id, token_hash, name, role, team_id, expires_at)
         VALUES ($1, $2, $3, $4, $5, now() + '14 days') RETURNING id`,
        [campaign.id, hashSecret(token), name, role, teamId],
      );
    });
    return { id, link: this.config.linkTo('join', token) };
  }

  async pending(campaign: Campaign): Promise<Pending[]> {
    const invitations = await rows<Omit<Pending, 'expiresAt'> & { expiresAt: Date }>(
      this.dataSource.manager,
      `SELECT i.id, i.name, i.role, t.name AS team, i.expires_at AS "expiresAt"
       FROM invitations i LEFT JOIN teams t ON t.id = i.team_id WHERE i.campaign_id = $1 ORDER BY i.expires_at`,
      [campaign.id],
    );
    return invitations.map((invitation) => ({ ...invitation, expiresAt: iso(invitation.expiresAt) }));
  }

  async revoke(campaign: Campaign, id: string): Promise<void> {
    const sql = 'DELETE FROM invitations WHERE id = $1 AND campaign_id = $2 RETURNING id';
    found((await rows(this.dataSource.manager, sql, [id, campaign.id]))[0]);
  }

  async preview(token: string): Promise<InvitationPreview> {
    const [invitation] = await rows<InvitationPreview>(
      this.dataSource.manager,
      `SELECT i.name, i.role, t.name AS team, c.slug AS campaign, c.title
       FROM invitations i JOIN campaigns c ON c.id = i.campaign_id LEFT JOIN teams t ON t.id = i.team_id
       WHERE i.token_hash = $1 AND i.expires_at > now()`,
      [hashSecret(token)],
    );
    if (!invitation) throw deadLink();
    return invitation;
  }

  accept({ token, account }: Acceptance, caller: User | null): Promise<{ user: User; campaign: string }> {
    return this.dataSource.transaction(async (manager) => {
      const [invitation] = await rows<{ campaign_id: string; slug: string; role: Role; team_id: string | null }>(
        manager,
        `DELETE FROM invitations i USING campaigns c
         WHERE c.id = i.campaign_id AND i.token_hash = $1 AND i.expires_at > now()
         RETURNING i.campaign_id, c.slug, i.role, i.team_id`,
        [hashSecret(token)],
      );
      if (!invitation) throw deadLink();
      const user = account ? await this.users.create(manager, account) : caller;
      if (!user) throw signInNeeded();
      await this.people.grant(manager, invitation.campaign_id, user.id, invitation.role, invitation.team_id);
      return { user, campaign: invitation.slug };
    });
  }
}
