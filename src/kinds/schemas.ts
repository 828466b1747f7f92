import { z } from 'zod';
import { LABELS, QUESTION_TYPES, SCORE_UNITS, UNITS } from '../evaluation/model.js';

export const unitSchema = z.enum(UNITS).meta({ id: 'Unit' });
export const scoreUnitSchema = z.enum(SCORE_UNITS).meta({ id: 'ScoreUnit' });
export const labelSchema = z.enum(LABELS).meta({ id: 'Label' });
export const questionTypeSchema = z.enum(QUESTION_TYPES).meta({ id: 'QuestionType' });
export const localizedSchema = z.object({ en: z.string(), fr: z.string() }).meta({ id: 'Localized' });

export const documentSchema = z
  .object({ id: z.string(), title: z.string().nullable(), text: z.string() })
  .meta({ id: 'Document' });

export const spanSchema = z.object({ start: z.number(), end: z.number().describe('In UTF-16 units, excluded.') });

export const scaleSchema = z
  .object({
    id: z.string(),
    title: localizedSchema,
    categories: z.array(
      z.object({
        value: z.string(),
        title: localizedSchema,
        credited: z.boolean().optional(),
        number: z.number().optional(),
      }),
    ),
  })
  .meta({ id: 'Scale' });

export function shortText(max = 200): z.ZodString {
  return z.string().trim().normalize('NFC').min(1).max(max);
}
