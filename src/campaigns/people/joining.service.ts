import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { signInNeeded } from '../../accounts/authentication.guard.js';
import { deadLink } from '../../accounts/one-time-links.service.js';
import { hashSecret } from '../../accounts/secrets.js';
import type { User } from '../../accounts/user.entity.js';
import { createUser } from '../../accounts/users.service.js';
import { audit } from '../../platform/audit.js';
import { Consent } from '../../platform/consent.js';
import { Refusal } from '../../platform/refusal.js';
import { refuseIfArchived } from '../archive/read-only.js';
import { Campaign } from '../campaign.entity.js';
import { deleteInvitation, findByToken, isBarredFrom, lockByToken } from './invitations.store.js';
import { Members } from './members.service.js';
import { lockMembers } from './members.store.js';
import type { Acceptance, InvitationPreview } from './people.dto.js';
import { describePosition, nameAndLogin } from './people-wording.js';
import type { Invitation } from './roster.js';

/**
 * An invitation gives a role to whoever opens its link. It never signs anyone into an existing account, and never
 * trusts a login that someone else could have registered first.
 */
@Injectable()
export class Joining {
  constructor(
    private readonly dataSource: DataSource,
    private readonly members: Members,
  ) {}

  async preview(token: string): Promise<InvitationPreview> {
    const { manager } = this.dataSource;
    const invitation = await findByToken(manager, hashSecret(token));
    if (!invitation) throw deadLink();
    const campaign = await liveCampaignOf(manager, invitation);
    return { ...invitation, campaign: campaign.slug, title: campaign.title };
  }

  accept({ token, account, confirm }: Acceptance, caller: User | null): Promise<{ user: User; campaign: string }> {
    return this.dataSource.transaction(async (manager) => {
      const offered = await findByToken(manager, hashSecret(token));
      if (!offered) throw deadLink();
      await lockMembers(manager, offered.campaignId);
      // It may have been used or revoked while we waited for the lock.
      const invitation = await lockByToken(manager, hashSecret(token));
      if (!invitation) throw deadLink();
      const campaign = await liveCampaignOf(manager, invitation);
      const user = account ? await createUser(manager, account) : caller;
      if (!user) throw signInNeeded();
      if (await isBarredFrom(manager, invitation.id, user.id)) {
        throw new Refusal(409, 'removed-member', {
          en: 'You left this campaign or were removed from it, and this link cannot bring you back. Ask an organizer for a new one.',
          fr: 'Vous avez quitté cette campagne ou en avez été retiré, et ce lien ne permet pas d’y revenir. Demandez-en un nouveau à un organisateur.',
        });
      }
      await deleteInvitation(manager, invitation.id);

      const consent = new Consent(confirm ?? false);
      const ref = { campaign, userId: user.id };
      await this.members.admit(manager, ref, invitation.role, invitation.teamId, consent);
      await this.members.noteInvitation(manager, ref, invitation);
      const position = describePosition({ ...invitation, roles: [invitation.role] });
      const what = {
        en: `${nameAndLogin(user)} accepted the invitation of ${invitation.name}: ${position.en}.`,
        fr: `${nameAndLogin(user)} a accepté l’invitation pour ${invitation.name} : ${position.fr}.`,
      };
      await audit(manager, { user, campaign }, 'change', what, user, invitation);
      consent.settle();
      return { user, campaign: campaign.slug };
    });
  }
}

async function liveCampaignOf(manager: EntityManager, { campaignId }: Invitation): Promise<Campaign> {
  const campaign = await manager.findOneByOrFail(Campaign, { id: campaignId });
  refuseIfArchived(campaign);
  return campaign;
}
