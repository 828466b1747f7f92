import { z } from 'zod';
import { instant, namedObject, sentTime } from '../platform/http/schemas.js';

export const licenceSchema = namedObject('Licence', {
  text: z.string().describe('Markdown; empty when there is nothing to accept.'),
  sha256: z.string(),
  acceptedAt: instant.nullable().describe('When the caller accepted this very text.'),
});
export type LicenceDto = z.infer<typeof licenceSchema>;

export const newAcceptanceSchema = z.strictObject({ sha256: z.hash('sha256').describe('Of the text that was read.') });
export type NewAcceptance = z.infer<typeof newAcceptanceSchema>;

export const licenceAcceptanceSchema = namedObject('LicenceAcceptance', {
  name: z.string(),
  login: z.string(),
  team: z.string().nullable(),
  sha256: z.string(),
  current: z.boolean().describe('False when the text has changed since.'),
  acceptedAt: sentTime,
});
export type LicenceAcceptance = z.input<typeof licenceAcceptanceSchema>;
