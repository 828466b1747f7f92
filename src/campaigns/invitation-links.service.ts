import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { hashSecret, newSecret } from '../accounts/secrets.js';
import { Config } from '../platform/config.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { Mailer } from '../platform/mailer.service.js';
import type { InvitationLink } from './people.dto.js';
import { invitationMail } from './people-wording.js';
import type { Invitee } from './roster.js';
import type { CampaignScope } from './scope.js';

type Invitation = Invitee & { id: string };

/** An invitation's link is not stored. It is computed from a salt and from a secret that backups leave out. */
@Injectable()
export class InvitationLinks {
  constructor(
    private readonly config: Config,
    private readonly mailer: Mailer,
  ) {}

  /** Gives an invitation a new link, which ends any earlier one, and mails it when it can. */
  async issue(manager: EntityManager, scope: CampaignScope, invitation: Invitation): Promise<InvitationLink> {
    const { id, name, email, role } = invitation;
    const salt = newSecret();
    const token = await tokenOf(manager, salt);
    const link = this.config.linkTo('join', token);
    const position = { ...invitation, roles: [role] };
    const mail = email && invitationMail(scope.campaign, email, scope.user.name, position, link);
    const job = mail ? await this.mailer.send(manager, mail) : null;
    await rows(
      manager,
      `UPDATE invitations SET token_hash = $2, salt = $3, mail_job = $4, sender_id = $5,
         expires_at = clock_timestamp() + '14 days'
       WHERE id = $1`,
      [id, hashSecret(token), salt, job, scope.user.id],
    );
    return { id, name, email, link, mailed: job !== null, warnings: [] };
  }

  /** The link again, for the person who made it in the last ten minutes and may have lost the answer. */
  async justIssued(
    manager: EntityManager,
    scope: CampaignScope,
    invitation: Invitation,
  ): Promise<InvitationLink | null> {
    const { id, name, email } = invitation;
    const [recent] = await rows<{ salt: string; hash: string; mailed: boolean }>(
      manager,
      `SELECT salt, token_hash AS hash, mail_job IS NOT NULL AS mailed FROM invitations
       WHERE id = $1 AND sender_id = $2 AND salt IS NOT NULL AND expires_at > now() + '14 days -10 minutes'`,
      [id, scope.user.id],
    );
    if (!recent) return null;
    const token = await tokenOf(manager, recent.salt);
    // A restored database has another secret.
    if (hashSecret(token) !== recent.hash) return null;
    return { id, name, email, link: this.config.linkTo('join', token), mailed: recent.mailed, warnings: [] };
  }
}

async function tokenOf(manager: EntityManager, salt: string): Promise<string> {
  await rows(manager, `INSERT INTO settings VALUES ('invitation secret', $1) ON CONFLICT DO NOTHING`, [newSecret()]);
  const secret = await oneRow<{ value: string }>(
    manager,
    `SELECT value FROM settings WHERE name = 'invitation secret'`,
  );
  return createHmac('sha256', secret.value).update(salt).digest('base64url');
}
