import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Language, Localized } from '../../evaluation/language.js';
import { mayBeSpecialist, readPeople } from '../../formats/people.js';
import { showProblem } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import { audit } from '../../platform/audit.js';
import { Consent } from '../../platform/consent.js';
import { Mailer } from '../../platform/mailer.service.js';
import { found, Refusal, refuseErrors } from '../../platform/refusal.js';
import type { Campaign } from '../campaign.entity.js';
import { InvitationLinks } from './invitation-links.service.js';
import { isNewTeam, reviewInvitation } from './invitation-review.js';
import { insertInvitation, listInvitations, lockInvitation, revokeInvitation } from './invitations.store.js';
import { teamNeeded } from './members.service.js';
import { listMembers, lockMembers } from './members.store.js';
import type { InvitationLink, InvitationList, ListPreview } from './people.dto.js';
import { describePosition, nameAndLogin } from './people-wording.js';
import { earlierInvitations, type Invitee, type OnlyTeam, type Roster, sameText } from './roster.js';
import type { CampaignScope } from '../scope.js';
import { teamNamed, teamNames } from './teams.store.js';

interface Sending {
  only: OnlyTeam;
  confirm: boolean | undefined;
  language: Language;
}

/** What a confirmation does with an invitation that is not needed. */
const IF_NEEDLESS = {
  invite: {
    en: 'A new link will be made, and will end any earlier one. If this is someone else, give a name that tells them apart.',
    fr: 'Un nouveau lien sera créé, et mettra fin à tout lien précédent. S’il s’agit de quelqu’un d’autre, donnez un nom qui les distingue.',
  },
  skip: {
    en: 'These people will be left out, and the others invited.',
    fr: 'Ces personnes seront laissées de côté, et les autres invitées.',
  },
} satisfies Record<string, Localized>;

const SAME_LINK: Localized = {
  en: 'You invited this person a moment ago: this is the same link. If it is for someone else, give a name that tells them apart.',
  fr: 'Vous venez d’inviter cette personne : ce lien est le même. S’il s’agit de quelqu’un d’autre, donnez un nom qui les distingue.',
};

/** A person has one open invitation for a role, however many times they are invited. */
@Injectable()
export class Invitations {
  constructor(
    private readonly dataSource: DataSource,
    private readonly links: InvitationLinks,
    private readonly mailer: Mailer,
  ) {}

  /** What a page needs to show who is there, and to invite more. */
  async roster(campaign: Campaign, only: OnlyTeam): Promise<Roster & { canMail: boolean }> {
    return { ...(await readRoster(this.dataSource.manager, campaign, only)), canMail: this.mailer.enabled };
  }

  async create(scope: CampaignScope, invitee: Invitee, sending: Sending): Promise<InvitationLink> {
    if ((invitee.role === 'participant') !== (invitee.team !== null)) throw teamNeeded();
    if (invitee.specialist && !mayBeSpecialist(invitee.role)) {
      throw new Refusal(400, 'specialist-unexpected', {
        en: 'Only a judge or an adjudicator can be a specialist.',
        fr: 'Seul un juge ou un arbitre peut être spécialiste.',
      });
    }
    const [link] = await this.invite(scope, [invitee], sending, 'invite');
    return found(link);
  }

  createAll(scope: CampaignScope, request: InvitationList, language: Language): Promise<InvitationLink[]> {
    const { people, problems } = readPeople(request.list, request);
    refuseErrors(problems, 'invalid-list', {
      en: 'The list has errors: nobody was invited.',
      fr: 'La liste a des erreurs : personne n’a été invité.',
    });
    return this.invite(scope, people, { only: null, confirm: request.confirm, language }, 'skip');
  }

  async previewAll({ campaign }: CampaignScope, request: InvitationList, language: Language): Promise<ListPreview> {
    const { manager } = this.dataSource;
    const read = readPeople(request.list, request);
    const problems = new ProblemList('list');
    for (const problem of read.problems) problems.add(problem);
    const roster = await readRoster(manager, campaign, null);
    const existingTeams = await teamNames(manager, campaign);
    const teams = [...existingTeams];
    const people = read.people.map((person) => {
      const { needless, warnings } = reviewInvitation(person, roster, teams);
      for (const finding of needless ? [needless] : warnings) problems.report(finding, person.line);
      if (person.team && !needless) teams.push(person.team);
      const newTeam = person.team !== null && isNewTeam(person.team, existingTeams);
      return { ...person, newTeam, leftOut: needless !== null };
    });
    return { people, problems: problems.sorted().map((problem) => showProblem(problem, language)) };
  }

  resend(scope: CampaignScope, id: string, only: OnlyTeam): Promise<InvitationLink> {
    return this.dataSource.transaction(async (manager) => {
      const invitation = found(await lockInvitation(manager, scope.campaign.id, only, id));
      const { name } = invitation;
      const what = { en: `Renewed the invitation of ${name}.`, fr: `Renouvellement de l’invitation pour ${name}.` };
      await audit(manager, scope, 'change', what, { id, name });
      return this.links.issue(manager, scope, invitation);
    });
  }

  revoke(scope: CampaignScope, id: string, only: OnlyTeam): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      await revokeInvitation(manager, scope, found(await lockInvitation(manager, scope.campaign.id, only, id)));
    });
  }

  private invite(
    scope: CampaignScope,
    invitees: readonly Invitee[],
    { only, confirm, language }: Sending,
    ifNeedless: keyof typeof IF_NEEDLESS,
  ): Promise<InvitationLink[]> {
    return this.dataSource.transaction(async (manager) => {
      await lockMembers(manager, scope.campaign.id);
      const roster = await readRoster(manager, scope.campaign, only);
      const teams = await teamNames(manager, scope.campaign);
      const consent = new Consent(confirm ?? false);
      const links: InvitationLink[] = [];
      for (const invitee of invitees) {
        const repeated = await this.repeatedLink(manager, scope, invitee, roster);
        if (repeated) {
          links.push({ ...repeated, warnings: [SAME_LINK[language]] });
          continue;
        }
        const { needless, warnings } = reviewInvitation(invitee, roster, teams);
        if (needless) consent.ask(needless.message);
        if (needless && ifNeedless === 'skip') continue;
        for (const earlier of earlierInvitations(roster, invitee)) await revokeInvitation(manager, scope, earlier);
        const link = await this.insert(manager, scope, invitee);
        links.push({ ...link, warnings: warnings.map(({ message }) => message[language]) });
        if (invitee.team) teams.push(invitee.team);
      }
      consent.tell(IF_NEEDLESS[ifNeedless]);
      consent.settle();
      return links;
    });
  }

  /** A request that comes twice gets the same link twice, and sends one mail. */
  private async repeatedLink(
    manager: EntityManager,
    scope: CampaignScope,
    invitee: Invitee,
    roster: Roster,
  ): Promise<InvitationLink | null> {
    const same = earlierInvitations(roster, invitee).find(
      ({ name, email, team, specialist }) =>
        name === invitee.name &&
        email === invitee.email &&
        sameText(team, invitee.team) &&
        specialist === invitee.specialist,
    );
    return same ? this.links.justIssued(manager, scope, same) : null;
  }

  private async insert(manager: EntityManager, scope: CampaignScope, invitee: Invitee): Promise<InvitationLink> {
    const { name, email, role, specialist } = invitee;
    const team = invitee.team === null ? null : await teamNamed(manager, scope.campaign, invitee.team);
    const { id } = await insertInvitation(manager, scope, invitee, team?.id ?? null);
    const position = describePosition({ roles: [role], team: team?.name ?? null, specialist });
    const who = nameAndLogin({ name, login: email ?? name });
    const what = { en: `Invited ${who}: ${position.en}.`, fr: `Invitation pour ${who} : ${position.fr}.` };
    await audit(manager, scope, 'change', what, { id, name, login: email });
    return this.links.issue(manager, scope, { ...invitee, id, team: team?.name ?? null });
  }
}

async function readRoster(manager: EntityManager, { id }: Campaign, only: OnlyTeam): Promise<Roster> {
  return { members: await listMembers(manager, id, only), invitations: await listInvitations(manager, id, only) };
}
