import { z } from 'zod';
import { linkSchema, newAccountSchema, sessionSchema } from '../accounts/accounts.dto.js';
import { instant, shortText } from '../platform/http/schemas.js';
import { roleSchema } from './campaigns.dto.js';

export const newInvitationSchema = z
  .object({
    name: shortText(),
    role: roleSchema,
    team: shortText().optional().describe("A participant's team, created if it is new."),
  })
  .meta({ id: 'NewInvitation' });
export type NewInvitation = z.infer<typeof newInvitationSchema>;

export const invitationLinkSchema = z.object({ id: z.string(), link: z.string() }).meta({ id: 'InvitationLink' });
export type InvitationLink = z.infer<typeof invitationLinkSchema>;

const offer = { name: z.string(), role: roleSchema, team: z.string().nullable() };

export const invitationPreviewSchema = z
  .object({ ...offer, campaign: z.string(), title: z.string() })
  .meta({ id: 'InvitationPreview' });
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

export const acceptanceSchema = linkSchema
  .extend({ account: newAccountSchema.optional().describe('Left out, the role goes to whoever is signed in.') })
  .meta({ id: 'Acceptance' });
export type Acceptance = z.infer<typeof acceptanceSchema>;

export const joinedSchema = z.object({ campaign: z.string(), session: sessionSchema }).meta({ id: 'Joined' });
export type Joined = z.infer<typeof joinedSchema>;

export const peopleSchema = z
  .object({
    members: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        login: z.string(),
        roles: z.array(roleSchema),
        team: z.string().nullable(),
      }),
    ),
    invitations: z.array(z.object({ ...offer, id: z.string(), expiresAt: instant })),
    teams: z.array(z.string()),
  })
  .meta({ id: 'People' });
export type PeopleDto = z.infer<typeof peopleSchema>;
