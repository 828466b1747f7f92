import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { serverSecret } from '../../accounts/credentials.store.js';
import { hashSecret, newSecret } from '../../accounts/secrets.js';
import { Config } from '../../platform/config.js';
import { Mailer } from '../../platform/mailer.service.js';
import { recentLink, saveLink } from './invitations.store.js';
import type { InvitationLink } from './people.dto.js';
import { invitationMail } from './people-wording.js';
import type { Invitee } from './roster.js';
import type { CampaignScope } from '../scope.js';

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
    const mailJob = mail ? await this.mailer.send(manager, mail) : null;
    await saveLink(manager, id, scope.user.id, { tokenHash: hashSecret(token), salt, mailJob });
    return { id, name, email, link, mailed: mailJob !== null, warnings: [] };
  }

  /** The link again, for the person who made it in the last ten minutes and may have lost the answer. */
  async justIssued(
    manager: EntityManager,
    scope: CampaignScope,
    invitation: Invitation,
  ): Promise<InvitationLink | null> {
    const { id, name, email } = invitation;
    const recent = await recentLink(manager, id, scope.user.id);
    if (!recent) return null;
    const token = await tokenOf(manager, recent.salt);
    // A restored database has another secret.
    if (hashSecret(token) !== recent.tokenHash) return null;
    return { id, name, email, link: this.config.linkTo('join', token), mailed: recent.mailJob !== null, warnings: [] };
  }
}

async function tokenOf(manager: EntityManager, salt: string): Promise<string> {
  const secret = await serverSecret(manager, 'invitation secret');
  return createHmac('sha256', secret).update(salt).digest('base64url');
}
