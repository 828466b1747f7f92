import type { Role } from '../../accounts/access.js';
import type { OpenInvitation } from './people.dto.js';

export interface Invitee {
  name: string;
  email: string | null;
  role: Role;
  team: string | null;
  specialist: boolean;
}

/** Teammates reach only their team's members and invitations; organizers give null. */
export type OnlyTeam = { id: string } | null;

export interface Member {
  /** The account's. */
  id: string;
  name: string;
  login: string;
  /** The names and addresses on the invitations that they accepted. */
  invitedAs: string[];
  roles: Role[];
  team: string | null;
  teamId: string | null;
  specialist: boolean;
  sawKey: boolean;
  hasOrganized: boolean;
}

export interface Invitation extends OpenInvitation {
  campaignId: string;
  teamId: string | null;
}

/** Who is in a campaign, or on the way in. */
export interface Roster {
  members: Member[];
  invitations: Invitation[];
}

export const sameText = (a: string | null, b: string | null): boolean => a?.toLowerCase() === b?.toLowerCase();

/** An address tells who someone is. A name only suggests it, and not if the teams differ. */
export function likeness(member: Member, invitee: Invitee): 'address' | 'name' | null {
  const known = [member.name, member.login, ...member.invitedAs];
  if (known.some((text) => sameText(text, invitee.email))) return 'address';
  if (member.team && invitee.team && !sameText(member.team, invitee.team)) return null;
  return known.some((text) => sameText(text, invitee.name)) ? 'name' : null;
}

/** The invitations that already offer this role to this person, the latest first. */
export function earlierInvitations({ invitations }: Roster, invitee: Invitee): Invitation[] {
  const offers = invitations.filter((earlier) => {
    if (earlier.role !== invitee.role) return false;
    if (earlier.email && invitee.email) return earlier.email === invitee.email;
    return sameText(earlier.name, invitee.name) && sameText(earlier.team, invitee.team);
  });
  return offers.sort((a, b) => b.expiresAt.getTime() - a.expiresAt.getTime());
}
