import { z } from 'zod';
import { instant } from '../platform/http/schemas.js';
import { shortText } from '../kinds/schemas.js';

const login = z.string().trim().normalize('NFC').toLowerCase().min(1).max(200);
export const newPassword = z.string().min(10).max(200);

export const credentialsSchema = z.object({ login, password: z.string().min(1).max(200) }).meta({ id: 'Credentials' });
export type Credentials = z.infer<typeof credentialsSchema>;

export const newAccountSchema = z
  .object({ login, name: shortText(), password: newPassword })
  .meta({ id: 'NewAccount' });
export type NewAccount = z.infer<typeof newAccountSchema>;

export const linkSchema = z.object({ token: z.string().min(1).max(200) }).meta({ id: 'Link' });
export type LinkDto = z.infer<typeof linkSchema>;

export const setupSchema = linkSchema.extend({ account: newAccountSchema }).meta({ id: 'Setup' });
export type SetupDto = z.infer<typeof setupSchema>;

export const sessionSchema = z
  .object({
    user: z
      .object({
        id: z.string(),
        login: z.string(),
        name: z.string(),
        isAdmin: z.boolean(),
        isDemo: z.boolean().describe('It belongs to the demo, and can enter no other campaign.'),
        hasPassword: z.boolean(),
        linked: z.boolean().describe('It can sign in through the identity provider.'),
      })
      .nullable(),
    csrfToken: z.string().nullable(),
  })
  .meta({ id: 'Session' });
export type SessionDto = z.infer<typeof sessionSchema>;

export const passwordChangeSchema = z
  .object({ current: z.string().max(200).optional(), password: newPassword })
  .meta({ id: 'PasswordChange' });
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

export const newTokenSchema = z.object({ name: shortText() }).meta({ id: 'NewApiToken' });
export type NewToken = z.infer<typeof newTokenSchema>;

export const tokenSchema = z.object({ id: z.string(), name: z.string(), createdAt: instant }).meta({ id: 'ApiToken' });
export type TokenDto = z.infer<typeof tokenSchema>;

export const createdTokenSchema = tokenSchema.extend({ token: z.string() }).meta({ id: 'CreatedApiToken' });
export type CreatedTokenDto = z.infer<typeof createdTokenSchema>;

export const profileSchema = z.object({ name: shortText() }).meta({ id: 'Profile' });

export const resetRequestSchema = z.object({ login }).meta({ id: 'PasswordResetRequest' });

export const passwordResetSchema = linkSchema.extend({ password: newPassword }).meta({ id: 'PasswordReset' });
export type PasswordReset = z.infer<typeof passwordResetSchema>;

export const accountSchema = z
  .object({ id: z.string(), login: z.string(), name: z.string(), isAdmin: z.boolean() })
  .meta({ id: 'Account' });
export type AccountDto = z.infer<typeof accountSchema>;

export const loginSchema = z
  .object({ id: z.string(), current: z.boolean(), startedAt: instant, address: z.string(), browser: z.string() })
  .meta({ id: 'Login' });
export type LoginDto = z.infer<typeof loginSchema>;

export const erasureSchema = z
  .strictObject({
    password: z.string().max(200).optional().describe('The caller’s own, if they have one.'),
    confirm: z.boolean().optional().describe('Go on despite the consequences that a first try listed.'),
  })
  .meta({ id: 'Erasure' });
export type ErasureRequest = z.infer<typeof erasureSchema>;
