import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { signInNeeded } from '../accounts/authentication.guard.js';
import type { User } from '../accounts/user.entity.js';
import { Users } from '../accounts/users.service.js';
import { audit } from '../platform/audit.js';
import { Config } from '../platform/config.js';
import { Consent } from '../platform/consent.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { isStorable } from '../platform/http/validation.js';
import { Mailer } from '../platform/mailer.service.js';
import { RateLimiter } from '../platform/rate-limiter.service.js';
import { found, notFound, Refusal } from '../platform/refusal.js';
import type { Campaign } from './campaign.entity.js';
import { refuseDemoAccount } from './demo-limits.js';
import { lockMembers, Members } from './members.service.js';
import { decisionMail, nameAndLogin } from './people-wording.js';
import { People } from './people.service.js';
import type { Approval, MyRegistration, NewRegistration, RegistrationAdmin } from './registrations.dto.js';
import type { CampaignScope } from './scope.js';

type Request = Omit<RegistrationAdmin['requests'][number], 'requestedAt'> & { requestedAt: Date };
type OpenCampaign = Pick<Campaign, 'id' | 'title' | 'description'>;
interface Applicant {
  userId: string;
  name: string;
  login: string;
  team: string;
}

/** A request gives no access, creates no team, and never tells its author whether that team exists. */
@Injectable()
export class Registrations {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly users: Users,
    private readonly people: People,
    private readonly members: Members,
    private readonly mailer: Mailer,
    private readonly limiter: RateLimiter,
  ) {}

  async openCampaign(slug: string): Promise<OpenCampaign> {
    if (!isStorable(slug)) throw notFound();
    const sql = 'SELECT id, title, description FROM campaigns WHERE slug = $1 AND registration_open AND NOT archived';
    return found((await rows<OpenCampaign>(this.dataSource.manager, sql, [slug]))[0]);
  }

  /** Asking again replaces the earlier request. */
  async request(slug: string, { team, account }: NewRegistration, caller: User | null, address: string): Promise<User> {
    await this.limiter.hit({ key: `register ${address}`, hits: 30, minutes: 60 });
    const campaign = await this.openCampaign(slug);
    return this.dataSource.transaction(async (manager) => {
      const user = account ? await this.users.create(manager, account) : caller;
      if (!user) throw signInNeeded();
      await refuseDemoAccount(manager, campaign.id, user.id);
      const sql = 'SELECT FROM memberships WHERE campaign_id = $1 AND user_id = $2 AND team_id IS NOT NULL';
      if ((await rows(manager, sql, [campaign.id, user.id])).length > 0) {
        throw new Refusal(409, 'already-in-team', {
          en: 'You are already in a team of this campaign.',
          fr: 'Vous faites déjà partie d’une équipe de cette campagne.',
        });
      }
      // A new id, so that an organizer never approves another team than the one on their screen.
      await rows(
        manager,
        `INSERT INTO registrations (campaign_id, user_id, team) VALUES ($1, $2, $3)
         ON CONFLICT (campaign_id, user_id) DO UPDATE
           SET id = excluded.id, team = excluded.team, state = 'pending', reason = '', requested_at = now()`,
        [campaign.id, user.id, team],
      );
      await audit(
        manager,
        { user, campaign },
        'change',
        {
          en: `${nameAndLogin(user)} asked to enter, in the team "${team}".`,
          fr: `${nameAndLogin(user)} a demandé à s’inscrire, dans l’équipe « ${team} ».`,
        },
        user,
      );
      return user;
    });
  }

  mine(user: User): Promise<MyRegistration[]> {
    return rows(
      this.dataSource.manager,
      `SELECT c.slug AS campaign, c.title, r.team, r.state, r.reason
       FROM registrations r JOIN campaigns c ON c.id = r.campaign_id WHERE r.user_id = $1 ORDER BY r.requested_at DESC`,
      [user.id],
    );
  }

  async desk({ id, slug }: Campaign): Promise<RegistrationAdmin> {
    const { manager } = this.dataSource;
    const sql = 'SELECT registration_open AS open FROM campaigns WHERE id = $1';
    const { open } = await oneRow<{ open: boolean }>(manager, sql, [id]);
    const requests = await rows<Request>(
      manager,
      `SELECT r.id, u.name, u.login, r.team, r.requested_at AS "requestedAt",
         EXISTS (SELECT FROM teams WHERE campaign_id = $1 AND NOT baseline AND fold_case(name) = fold_case(r.team)) AS "teamExists"
       FROM registrations r JOIN users u ON u.id = r.user_id
       WHERE r.campaign_id = $1 AND r.state = 'pending' ORDER BY r.requested_at`,
      [id],
    );
    return {
      open,
      link: `${this.config.publicUrl}/register/${encodeURIComponent(slug)}`,
      requests: requests.map((request) => ({ ...request, requestedAt: iso(request.requestedAt) })),
    };
  }

  setOpen(scope: CampaignScope, open: boolean): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const sql = 'UPDATE campaigns SET registration_open = $2 WHERE id = $1 AND registration_open <> $2 RETURNING id';
      if ((await rows(manager, sql, [scope.campaign.id, open])).length === 0) return;
      await audit(manager, scope, 'change', {
        en: open ? 'Opened registration.' : 'Closed registration.',
        fr: open ? 'Ouverture des inscriptions.' : 'Fermeture des inscriptions.',
      });
    });
  }

  approve(scope: CampaignScope, id: string, approval: Approval): Promise<void> {
    const { campaign } = scope;
    return this.dataSource.transaction(async (manager) => {
      await lockMembers(manager, campaign);
      const applicant = await this.decide(manager, campaign, id, 'approved', '');
      const name = approval.team ?? applicant.team;
      const consent = new Consent(approval.confirm ?? false);
      const sql = 'SELECT FROM teams WHERE campaign_id = $1 AND NOT baseline AND fold_case(name) = fold_case($2)';
      if ((await rows(manager, sql, [campaign.id, name])).length > 0) {
        consent.ask({
          en: `The team "${name}" already exists: ${nameAndLogin(applicant)} will see its runs, and can replace them. Nobody has verified this login.`,
          fr: `L’équipe « ${name} » existe déjà : ${nameAndLogin(applicant)} verra ses runs, et pourra les remplacer. Personne n’a vérifié cet identifiant.`,
        });
      }
      const team = await this.people.teamNamed(manager, campaign, name);
      await this.members.admit(manager, { campaign, userId: applicant.userId }, 'participant', team.id, consent);
      await audit(
        manager,
        scope,
        'change',
        {
          en: `Approved the registration of ${nameAndLogin(applicant)}, in the team "${team.name}".`,
          fr: `Inscription de ${nameAndLogin(applicant)} acceptée, dans l’équipe « ${team.name} ».`,
        },
        { ...applicant, id: applicant.userId },
      );
      consent.settle();
    });
  }

  decline(scope: CampaignScope, id: string, reason: string): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const applicant = await this.decide(manager, scope.campaign, id, 'declined', reason);
      await audit(
        manager,
        scope,
        'change',
        {
          en: `Declined the registration of ${nameAndLogin(applicant)}. ${reason}`.trim(),
          fr: `Inscription de ${nameAndLogin(applicant)} refusée. ${reason}`.trim(),
        },
        { ...applicant, id: applicant.userId },
      );
    });
  }

  private async decide(
    manager: EntityManager,
    campaign: Campaign,
    id: string,
    state: 'approved' | 'declined',
    reason: string,
  ): Promise<Applicant> {
    const [decided] = await rows<Applicant>(
      manager,
      `UPDATE registrations r SET state = $3, reason = $4 FROM users u
       WHERE u.id = r.user_id AND r.id = $1 AND r.campaign_id = $2 AND r.state = 'pending'
       RETURNING u.id AS "userId", u.name, u.login, r.team`,
      [id, campaign.id, state, reason],
    );
    const applicant = found(decided);
    const mail = decisionMail(campaign, applicant.login, state === 'approved', reason, this.config.publicUrl);
    await this.mailer.send(manager, mail);
    return applicant;
  }
}
