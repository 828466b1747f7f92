import { z } from 'zod';
import { instant, namedObject, namedStrictObject, sentTime } from '../platform/http/schemas.js';
import { shortText } from '../kinds/schemas.js';

const login = z.string().trim().normalize('NFC').toLowerCase().min(1).max(200);
export const newPassword = z.string().min(10).max(200);

export const credentialsSchema = namedObject('Credentials', { login, password: z.string().min(1).max(200) });
export type Credentials = z.infer<typeof credentialsSchema>;

export const newAccountSchema = namedObject('NewAccount', { login, name: shortText(), password: newPassword });
export type NewAccount = z.infer<typeof newAccountSchema>;

export const linkSchema = namedObject('Link', { token: z.string().min(1).max(200) });
export type LinkDto = z.infer<typeof linkSchema>;

export const setupSchema = linkSchema.extend({ account: newAccountSchema }).meta({ id: 'Setup' });
export type SetupDto = z.infer<typeof setupSchema>;

export const sessionSchema = namedObject('Session', {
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
});
export type SessionDto = z.infer<typeof sessionSchema>;

export const passwordChangeSchema = namedObject('PasswordChange', {
  current: z.string().max(200).optional(),
  password: newPassword,
});
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

export const newTokenSchema = namedObject('NewApiToken', { name: shortText() });
export type NewToken = z.infer<typeof newTokenSchema>;

export const tokenSchema = namedObject('ApiToken', { id: z.string(), name: z.string(), createdAt: sentTime });
export type TokenDto = z.input<typeof tokenSchema>;

export const createdTokenSchema = tokenSchema.extend({ token: z.string() }).meta({ id: 'CreatedApiToken' });
export type CreatedTokenDto = z.input<typeof createdTokenSchema>;

export const profileSchema = namedObject('Profile', { name: shortText() });

export const resetRequestSchema = namedObject('PasswordResetRequest', { login });

export const passwordResetSchema = linkSchema.extend({ password: newPassword }).meta({ id: 'PasswordReset' });
export type PasswordReset = z.infer<typeof passwordResetSchema>;

export const accountSchema = namedObject('Account', {
  id: z.string(),
  login: z.string(),
  name: z.string(),
  isAdmin: z.boolean(),
});
export type AccountDto = z.infer<typeof accountSchema>;

export const loginSchema = namedObject('Login', {
  id: z.string(),
  current: z.boolean(),
  startedAt: instant,
  address: z.string(),
  browser: z.string(),
});
export type LoginDto = z.infer<typeof loginSchema>;

export const erasureSchema = namedStrictObject('Erasure', {
  password: z.string().max(200).optional().describe('The caller’s own, if they have one.'),
  confirm: z.boolean().optional().describe('Go on despite the consequences that a first try listed.'),
});
export type ErasureRequest = z.infer<typeof erasureSchema>;

export const erasedSchema = namedObject('Erased', { pseudonym: z.string() });
export type Erased = z.infer<typeof erasedSchema>;
