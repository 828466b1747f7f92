import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import type { Language } from '../../evaluation/language.js';
import { notFound, Refusal } from '../refusal.js';

const LOCALES = { en: z.locales.en(), fr: z.locales.fr() };
const MAX_DEPTH = 20;

/** PostgreSQL stores neither U+0000 nor half a surrogate pair. */
export function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return !value.includes('\0') && !/\p{Cs}/u.test(value);
  if (typeof value !== 'object' || value === null) return true;
  return depth < MAX_DEPTH && Object.entries(value).every(([key, v]) => isStorable(key) && isStorable(v, depth + 1));
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  if (!isStorable(input)) {
    throw new Refusal(400, 'invalid-request', {
      en: 'The request holds a character that is not text, or is nested too deeply.',
      fr: 'La requête contient un caractère qui n’est pas du texte, ou elle est trop imbriquée.',
    });
  }
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const explain = (language: Language): string =>
    (schema.safeParse(input, { error: LOCALES[language].localeError }).error?.issues ?? [])
      .slice(0, 5)
      .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
      .join('; ');
  throw new Refusal(400, 'invalid-request', { en: explain('en'), fr: explain('fr') });
}

/** Nest's own pipe would explain a refusal in English only. */
export class ValidationPipe implements PipeTransform {
  transform(value: unknown, metadata: ArgumentMetadata): unknown {
    const schema = metadata.schema as z.ZodType | undefined;
    if (metadata.type === 'param') {
      // A malformed id names nothing, exactly like an unknown one.
      if (!isStorable(value) || schema?.safeParse(value).success === false) throw notFound();
    }
    return schema ? parseInput(schema, value) : value;
  }
}
