import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { signInNeeded } from '../../accounts/authentication.guard.js';
import type { User } from '../../accounts/user.entity.js';
import { createUser } from '../../accounts/users.service.js';
import { audit } from '../../platform/audit.js';
import { Config } from '../../platform/config.js';
import { Consent } from '../../platform/consent.js';
import { isStorable } from '../../platform/http/validation.js';
import { Mailer } from '../../platform/mailer.service.js';
import { RateLimiter } from '../../platform/rate-limiter.service.js';
import { found, notFound, Refusal } from '../../platform/refusal.js';
import { Campaign } from '../campaign.entity.js';
import { lockCampaign, updateCampaign } from '../campaigns.store.js';
import { Members } from './members.service.js';
import { findMember, lockMembers, refuseDemoAccount } from './members.store.js';
import { decisionMail, nameAndLogin } from './people-wording.js';
import type { Approval, MyRegistration, NewRegistration, RegistrationOverview } from './registrations.dto.js';
import * as store from './registrations.store.js';
import type { CampaignScope } from '../scope.js';
import { findTeam, teamNamed } from './teams.store.js';

/** A request gives no access, creates no team, and never tells its author whether that team exists. */
@Injectable()
export class Registrations {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly members: Members,
    private readonly mailer: Mailer,
    private readonly limiter: RateLimiter,
  ) {}

  async openCampaign(slug: string): Promise<Campaign> {
    if (!isStorable(slug)) throw notFound();
    return found(await this.dataSource.manager.findOneBy(Campaign, { slug, registrationOpen: true, archived: false }));
  }

  /** Asking again replaces the earlier request. */
  async request(slug: string, { team, account }: NewRegistration, caller: User | null, address: string): Promise<User> {
    await this.limiter.hit({ key: `register ${address}`, hits: 30, minutes: 60 });
    const campaign = await this.openCampaign(slug);
    return this.dataSource.transaction(async (manager) => {
      const user = account ? await createUser(manager, account) : caller;
      if (!user) throw signInNeeded();
      await refuseDemoAccount(manager, campaign.id, user.id);
      if ((await findMember(manager, campaign.id, user.id))?.teamId) {
        throw new Refusal(409, 'already-in-team', {
          en: 'You are already in a team of this campaign.',
          fr: 'Vous faites déjà partie d’une équipe de cette campagne.',
        });
      }
      await store.saveRequest(manager, campaign.id, user.id, team);
      const what = {
        en: `${nameAndLogin(user)} asked to enter, in the team "${team}".`,
        fr: `${nameAndLogin(user)} a demandé à s’inscrire, dans l’équipe « ${team} ».`,
      };
      await audit(manager, { user, campaign }, 'change', what, user);
      return user;
    });
  }

  mine(user: User): Promise<MyRegistration[]> {
    return store.requestsOf(this.dataSource.manager, user.id);
  }

  async overview({ id, slug, registrationOpen }: Campaign): Promise<RegistrationOverview> {
    return {
      open: registrationOpen,
      link: `${this.config.publicUrl}/register/${encodeURIComponent(slug)}`,
      requests: await store.pendingRequests(this.dataSource.manager, id),
    };
  }

  setOpen(scope: CampaignScope, open: boolean): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const campaign = await lockCampaign(manager, scope.campaign);
      if (campaign.registrationOpen === open) return;
      await updateCampaign(manager, campaign.id, { registrationOpen: open });
      await audit(manager, scope, 'change', {
        en: open ? 'Opened registration.' : 'Closed registration.',
        fr: open ? 'Ouverture des inscriptions.' : 'Fermeture des inscriptions.',
      });
    });
  }

  approve(scope: CampaignScope, id: string, approval: Approval): Promise<void> {
    const { campaign } = scope;
    return this.dataSource.transaction(async (manager) => {
      await lockMembers(manager, campaign.id);
      const applicant = await this.decide(manager, campaign, id, { state: 'approved', reason: '' });
      const name = approval.team ?? applicant.team;
      const consent = new Consent(approval.confirm ?? false);
      if (await findTeam(manager, campaign, name)) {
        consent.ask({
          en: `The team "${name}" already exists: ${nameAndLogin(applicant)} will see its runs, and can replace them. Nobody has verified this login.`,
          fr: `L’équipe « ${name} » existe déjà : ${nameAndLogin(applicant)} verra ses runs, et pourra les remplacer. Personne n’a vérifié cet identifiant.`,
        });
      }
      const team = await teamNamed(manager, campaign, name);
      await this.members.admit(manager, { campaign, userId: applicant.id }, 'participant', team.id, consent);
      const what = {
        en: `Approved the registration of ${nameAndLogin(applicant)}, in the team "${team.name}".`,
        fr: `Inscription de ${nameAndLogin(applicant)} acceptée, dans l’équipe « ${team.name} ».`,
      };
      await audit(manager, scope, 'change', what, applicant);
      consent.settle();
    });
  }

  decline(scope: CampaignScope, id: string, reason: string): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const applicant = await this.decide(manager, scope.campaign, id, { state: 'declined', reason });
      const what = {
        en: `Declined the registration of ${nameAndLogin(applicant)}. ${reason}`.trim(),
        fr: `Inscription de ${nameAndLogin(applicant)} refusée. ${reason}`.trim(),
      };
      await audit(manager, scope, 'change', what, applicant);
    });
  }

  private async decide(
    manager: EntityManager,
    campaign: Campaign,
    id: string,
    decision: store.Decision,
  ): Promise<store.Applicant> {
    const applicant = found(await store.decideRequest(manager, campaign.id, id, decision));
    const { state, reason } = decision;
    const mail = decisionMail(campaign, applicant.login, state === 'approved', reason, this.config.publicUrl);
    await this.mailer.send(manager, mail);
    return applicant;
  }
}
