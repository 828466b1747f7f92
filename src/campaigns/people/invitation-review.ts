import type { Finding } from '../../formats/messages/catalog.js';
import { PEOPLE_PROBLEMS } from '../../formats/messages/people.js';
import { fold } from '../../formats/table/columns.js';
import { describePosition, nameAndLogin } from './people-wording.js';
import { earlierInvitations, type Invitee, likeness, type Roster, sameText } from './roster.js';

export interface Review {
  /** Why this invitation is not needed. It is then made only once confirmed, and a list leaves it out. */
  needless: Finding | null;
  /** What its sender should know. */
  warnings: Finding[];
}

/** Compares an invitation with who is already there. `teams` are the names that are in use. */
export function reviewInvitation(invitee: Invitee, roster: Roster, teams: readonly string[]): Review {
  const review: Review = { needless: null, warnings: [] };
  const earlier = earlierInvitations(roster, invitee).find(({ expired }) => !expired);
  if (earlier) {
    const who = nameAndLogin({ name: earlier.name, login: earlier.email ?? earlier.name });
    review.needless = PEOPLE_PROBLEMS['already-invited'](who, describePosition({ ...earlier, roles: [earlier.role] }));
  }

  const byAddress = roster.members.find((member) => likeness(member, invitee) === 'address');
  const member = byAddress ?? roster.members.find((one) => likeness(one, invitee) === 'name');
  if (member) {
    const finding = PEOPLE_PROBLEMS['already-member'](nameAndLogin(member), describePosition(member));
    if (byAddress?.roles.includes(invitee.role)) review.needless = finding;
    else review.warnings.push(finding);
  }

  const { team } = invitee;
  if (team && isNewTeam(team, teams)) {
    const similar = teams.find((name) => fold(name) === fold(team));
    if (similar) review.warnings.push(PEOPLE_PROBLEMS['similar-team'](team, similar));
  }
  return review;
}

export function isNewTeam(team: string, teams: readonly string[]): boolean {
  return !teams.some((name) => sameText(name, team));
}
