import { z } from 'zod';
import { confirmSchema } from '../../../campaigns/settings.dto.js';
import { IMPORTANCES } from '../../../evaluation/model.js';
import { MAX_ID_LENGTH, MAX_NUGGET_LENGTH, MAX_NUGGETS } from '../../../formats/limits.js';
import { readingFields } from '../../../platform/http/reading.js';
import { confirmFields, namedObject, namedStrictObject, problemSchema } from '../../../platform/http/schemas.js';
import { nuggetSchema } from '../../../questions/questions.dto.js';
import { shortText } from '../../schemas.js';
import { draftIds } from './nugget-drafts.dto.js';

const named = z.object({ id: z.string(), text: z.string() });

export const nuggetCountSchema = named.extend({ nuggets: z.number(), vital: z.number() }).meta({ id: 'NuggetCount' });
export type NuggetCount = z.infer<typeof nuggetCountSchema>;

export const nuggetSheetSchema = namedObject('NuggetSheet', {
  question: named,
  nuggets: z.array(nuggetSchema),
  labels: z
    .array(z.object({ nugget: z.string(), count: z.number() }))
    .describe('How many labels a rewording or a deletion of each nugget would set aside.'),
  answers: z
    .array(z.array(z.object({ text: z.string(), citations: z.array(z.string()) })))
    .describe('The sentences of each distinct answer, in an order that says nothing of the runs.'),
});
export type NuggetSheet = z.infer<typeof nuggetSheetSchema>;

export const citedQuerySchema = z.strictObject({ id: shortText(MAX_ID_LENGTH) });
export type CitedQuery = z.infer<typeof citedQuerySchema>;

export const citedSchema = namedObject('CitedDocument', {
  versions: z
    .array(z.object({ title: z.string().nullable(), text: z.string(), source: z.enum(['corpus', 'run']) }))
    .describe('The corpus’s, or else each that a run brought. None while the document is not there.'),
});
export type Cited = z.infer<typeof citedSchema>;

const writtenNugget = z.strictObject({
  id: z.string().max(MAX_ID_LENGTH),
  // zod counts UTF-16 units, and files count characters.
  text: shortText(2 * MAX_NUGGET_LENGTH).refine((text) => [...text].length <= MAX_NUGGET_LENGTH, {
    message: `At most ${MAX_NUGGET_LENGTH} characters`,
  }),
  importance: z.enum(IMPORTANCES),
  weight: z.number().min(0).max(1).optional(),
});

export const nuggetEditSchema = namedStrictObject('NuggetEdit', {
  base: z
    .array(writtenNugget)
    .max(MAX_NUGGETS)
    .describe('The nuggets that you read. What others changed since is kept.'),
  nuggets: z
    .array(writtenNugget.partial({ id: true }))
    .max(MAX_NUGGETS)
    .describe('In order. A new one has no id.'),
  accepted: draftIds.optional().describe('The ids of the model’s drafts that these nuggets were made from.'),
  confirm: confirmSchema,
});
export type NuggetEdit = z.infer<typeof nuggetEditSchema>;

export const savedNuggetsSchema = namedObject('SavedNuggets', { nuggets: z.array(nuggetSchema) });
export type SavedNuggets = z.infer<typeof savedNuggetsSchema>;

export const nuggetFileFields = confirmFields.extend(readingFields.shape);
export type NuggetFileFields = z.infer<typeof nuggetFileFields>;

export const nuggetFileReportSchema = namedObject('NuggetFileReport', {
  changed: z.array(z.string()).describe('The ids of the questions whose nuggets changed.'),
  problems: z.array(problemSchema).describe('Warnings: a file with an error is refused.'),
});
export type NuggetFileReport = z.infer<typeof nuggetFileReportSchema>;

export const nuggetFindingsSchema = namedObject('NuggetFindings', {
  runs: z.number(),
  nuggets: z.array(
    nuggetSchema.extend({
      question: z.string(),
      full: z.number().describe('The runs that give it.'),
      partial: z.number(),
      pending: z.number().describe('The runs whose answer has no verdict on it yet.'),
    }),
  ),
});
export type NuggetFindings = z.infer<typeof nuggetFindingsSchema>;
