import { z } from 'zod';

/** The signs that RFC 5322 allows before the @. zod's default refuses most of them, such as the & of r&d@lab.fr. */
const WORD = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
const DOMAIN = '(?:[A-Za-z0-9][A-Za-z0-9-]*\\.)+[A-Za-z][A-Za-z0-9-]*[A-Za-z0-9]';

const ADDRESS = new RegExp(`^${WORD}(?:\\.${WORD})*@${DOMAIN}$`);

export function isMailAddress(text: string): boolean {
  return ADDRESS.test(text);
}

export const mailAddressSchema = z.string().refine(isMailAddress, 'Invalid email address').meta({ format: 'email' });
