import { z } from 'zod';
import { newAccountSchema } from '../accounts/accounts.dto.js';
import { instant } from '../platform/http/schemas.js';
import { shortText } from '../kinds/schemas.js';

export const registrationPageSchema = z
  .object({ title: z.string(), description: z.string().describe('Markdown.') })
  .meta({ id: 'RegistrationPage' });
export type RegistrationPage = z.infer<typeof registrationPageSchema>;

export const newRegistrationSchema = z
  .object({
    team: shortText(),
    account: newAccountSchema.optional().describe('Left out, the request is that of whoever is signed in.'),
  })
  .meta({ id: 'NewRegistration' });
export type NewRegistration = z.infer<typeof newRegistrationSchema>;

export const myRegistrationSchema = z
  .object({
    campaign: z.string(),
    title: z.string(),
    team: z.string(),
    state: z.enum(['pending', 'approved', 'declined']),
    reason: z.string(),
  })
  .meta({ id: 'MyRegistration' });
export type MyRegistration = z.infer<typeof myRegistrationSchema>;

export const registrationAdminSchema = z
  .object({
    open: z.boolean(),
    link: z.string().describe('The public page, which exists while registration is open.'),
    requests: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        login: z.string(),
        team: z.string(),
        teamExists: z.boolean().describe("Approving would show this team's runs to the applicant."),
        requestedAt: instant,
      }),
    ),
  })
  .meta({ id: 'RegistrationDesk' });
export type RegistrationAdmin = z.infer<typeof registrationAdminSchema>;

export const registrationSettingSchema = z.object({ open: z.boolean() }).meta({ id: 'RegistrationSetting' });

export const approvalSchema = z
  .object({ team: shortText().optional().describe('In place of the one asked for.'), confirm: z.boolean().optional() })
  .meta({ id: 'RegistrationApproval' });
export type Approval = z.infer<typeof approvalSchema>;

export const declineSchema = z
  .object({ reason: z.string().trim().max(1000).optional().describe('Shown to the applicant.') })
  .meta({ id: 'RegistrationDecline' });
