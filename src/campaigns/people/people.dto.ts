import { z } from 'zod';
import { linkSchema, newAccountSchema, sessionSchema } from '../../accounts/accounts.dto.js';
import { mailAddressSchema } from '../../formats/mail-address.js';
import { MAX_LIST_LENGTH } from '../../formats/people.js';
import { baseSchema } from '../../platform/edit-conflict.js';
import { readingSchema } from '../../platform/http/reading.js';
import { namedObject, namedStrictObject, problemSchema, sentTime } from '../../platform/http/schemas.js';
import { shortText } from '../../kinds/schemas.js';
import { roleSchema } from '../campaigns.dto.js';

const email = mailAddressSchema
  .max(200)
  .toLowerCase()
  .optional()
  .describe('The link is mailed there, if the server sends mail.');

const confirm = z
  .boolean()
  .optional()
  .describe('Invite someone who already has this role, or an open invitation to it, whose link then ends.');

export const newInvitationSchema = namedObject('NewInvitation', {
  name: shortText(),
  email,
  role: roleSchema,
  team: shortText().optional().describe("A participant's team, created if it is new."),
  specialist: z.boolean().optional().describe('For a judge or an adjudicator.'),
  confirm,
});
export type NewInvitation = z.infer<typeof newInvitationSchema>;

export const invitationLinkSchema = namedObject('InvitationLink', {
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  link: z.string(),
  mailed: z.boolean().describe('A mail is on its way; the list of invitations says how it ended.'),
  warnings: z.array(z.string()).describe('Such as a member of the same name, or a team of nearly the same name.'),
});
export type InvitationLink = z.infer<typeof invitationLinkSchema>;

const offer = {
  name: z.string(),
  email: z.string().nullable(),
  role: roleSchema,
  team: z.string().nullable(),
  specialist: z.boolean(),
};

export const invitationPreviewSchema = namedObject('InvitationPreview', {
  ...offer,
  campaign: z.string(),
  title: z.string(),
});
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

export const acceptanceSchema = linkSchema
  .extend({
    account: newAccountSchema.optional().describe('Left out, the role goes to whoever is signed in.'),
    confirm: z.boolean().optional(),
  })
  .meta({ id: 'Acceptance' });
export type Acceptance = z.infer<typeof acceptanceSchema>;

export const joinedSchema = namedObject('Joined', { campaign: z.string(), session: sessionSchema });
export type Joined = z.infer<typeof joinedSchema>;

export const invitationListSchema = namedObject('InvitationList', {
  list: z
    .string()
    .max(MAX_LIST_LENGTH)
    .describe('Addresses, `Name <address>`, or rows of name, address, role and team.'),
  role: roleSchema.describe('For the lines that give none.'),
  team: shortText().optional().describe('For the participants whose line gives none.'),
  confirm: z.boolean().optional().describe('Leave out those who already have their role, or an invitation to it.'),
});
export type InvitationList = z.infer<typeof invitationListSchema>;

export const listPreviewSchema = namedObject('InvitationListPreview', {
  people: z.array(
    z.object({
      line: z.number(),
      ...offer,
      newTeam: z.boolean(),
      leftOut: z.boolean().describe('They already have this role, or an invitation to it.'),
    }),
  ),
  problems: z.array(problemSchema),
});
export type ListPreview = z.infer<typeof listPreviewSchema>;

export const listFileSchema = namedObject('InvitationListFile', {
  list: z.string().describe('Empty if the file has an error.'),
  reading: readingSchema.nullable(),
  problems: z.array(problemSchema),
});
export type ListFile = z.infer<typeof listFileSchema>;

const openInvitationSchema = namedObject('OpenInvitation', {
  ...offer,
  id: z.string(),
  expiresAt: sentTime,
  expired: z.boolean(),
  mail: z.enum(['sending', 'sent', 'failed']).nullable(),
});
export type OpenInvitation = z.input<typeof openInvitationSchema>;

const person = { id: z.string(), name: z.string(), login: z.string() };
const inviting = { invitations: z.array(openInvitationSchema), canMail: z.boolean() };

export const peopleSchema = namedObject('People', {
  members: z.array(
    z.object({
      ...person,
      roles: z.array(roleSchema),
      team: z.string().nullable(),
      specialist: z.boolean(),
      sawKey: z.boolean().describe('They judged or organized before joining a team.'),
    }),
  ),
  teams: z.array(z.string()),
  ...inviting,
});
export type PeopleDto = z.input<typeof peopleSchema>;

export const memberChangeSchema = namedStrictObject('MemberChange', {
  roles: z.array(roleSchema).min(1).optional(),
  team: shortText().nullable().optional().describe('Created if it is new.'),
  specialist: z.boolean().optional(),
  base: baseSchema,
  confirm: z.boolean().optional(),
});
export type MemberChange = z.infer<typeof memberChangeSchema>;

export const teamSchema = namedObject('Team', {
  id: z.string(),
  name: z.string(),
  hasRuns: z.boolean().describe('It can then never be deleted.'),
});
export type TeamDto = z.infer<typeof teamSchema>;
export const teamNameSchema = namedObject('TeamName', { name: shortText(), base: baseSchema });
export type TeamName = z.infer<typeof teamNameSchema>;

export const newTeammateSchema = namedStrictObject('NewTeammate', { name: shortText(), email, confirm });
export type NewTeammate = z.infer<typeof newTeammateSchema>;

export const ownTeamSchema = namedObject('OwnTeam', {
  name: z.string(),
  members: z.array(z.object(person)),
  ...inviting,
});
export type OwnTeam = z.input<typeof ownTeamSchema>;
