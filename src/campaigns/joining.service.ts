import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { signInNeeded } from '../accounts/authentication.guard.js';
import { deadLink } from '../accounts/one-time-links.service.js';
import { hashSecret } from '../accounts/secrets.js';
import type { User } from '../accounts/user.entity.js';
import { Users } from '../accounts/users.service.js';
import { audit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { rows } from '../platform/database/sql.js';
import { refuseIfArchived } from './archive/read-only.js';
import { Campaign } from './campaign.entity.js';
import { lockMembers, Members } from './members.service.js';
import type { Acceptance, InvitationPreview } from './people.dto.js';
import { describePosition, nameAndLogin } from './people-wording.js';
import { type Invitee, TEAM_NAME } from './roster.js';
import { refuseIfRemoved } from './spare-links.js';

/**
 * An invitation gives a role to whoever opens its link. It never signs anyone into an existing account, and never
 * trusts a login that someone else could have registered first.
 */
@Injectable()
export class Joining {
  constructor(
    private readonly dataSource: DataSource,
    private readonly users: Users,
    private readonly members: Members,
  ) {}

  async preview(token: string): Promise<InvitationPreview> {
    const [invitation] = await rows<InvitationPreview & { archived: boolean }>(
      this.dataSource.manager,
      `SELECT i.name, i.email, i.role, ${TEAM_NAME}, i.specialist, c.slug AS campaign, c.title, c.archived
       FROM invitations i JOIN campaigns c ON c.id = i.campaign_id WHERE i.token_hash = $1 AND i.expires_at > now()`,
      [hashSecret(token)],
    );
    if (!invitation) throw deadLink();
    refuseIfArchived(invitation);
    return invitation;
  }

  accept({ token, account, confirm }: Acceptance, caller: User | null): Promise<{ user: User; campaign: string }> {
    return this.dataSource.transaction(async (manager) => {
      const sql = 'SELECT campaign_id AS id FROM invitations WHERE token_hash = $1';
      const [target] = await rows<{ id: string }>(manager, sql, [hashSecret(token)]);
      if (!target) throw deadLink();
      await lockMembers(manager, target);
      const [invitation] = await rows<Invitee & { id: string; teamId: string | null }>(
        manager,
        `SELECT id, name, email, role, specialist, team_id AS "teamId", ${TEAM_NAME}
         FROM invitations WHERE token_hash = $1 AND expires_at > now() FOR UPDATE`,
        [hashSecret(token)],
      );
      if (!invitation) throw deadLink();
      const campaign = await manager.findOneByOrFail(Campaign, { id: target.id });
      refuseIfArchived(campaign);
      const user = account ? await this.users.create(manager, account) : caller;
      if (!user) throw signInNeeded();
      await refuseIfRemoved(manager, invitation.id, user.id);
      await rows(manager, 'DELETE FROM invitations WHERE id = $1', [invitation.id]);

      const consent = new Consent(confirm ?? false);
      const ref = { campaign, userId: user.id };
      await this.members.admit(manager, ref, invitation.role, invitation.teamId, consent);
      await this.members.noteInvitation(manager, ref, invitation);
      const position = describePosition({ ...invitation, roles: [invitation.role] });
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
}
