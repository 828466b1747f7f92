import { z } from 'zod';
import { LANGUAGES } from '../evaluation/language.js';
import { LABELS, UNITS } from '../evaluation/model.js';
import { MATCHING_RULES, PASSAGE_CHECKS, RESOLVE_RULES, SPECIALIST_DUTIES } from '../evaluation/rules.js';
import { MAX_INTEGER, SLUG } from '../formats/limits.js';
import { baseSchema } from '../platform/edit-conflict.js';
import { shortText } from '../kinds/schemas.js';
import { namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { kindIdSchema, kindSettingsSchema } from './campaigns.dto.js';

const count = z.int().min(1).max(MAX_INTEGER);
const amount = z.int().min(0).max(MAX_INTEGER);
const markdown = z.string().max(200_000).describe('Markdown.');

export const slugSchema = z.string().regex(SLUG);
export const confirmSchema = z.boolean().optional().describe('Go on despite the consequences that a first try listed.');

export const campaignSettingsSchema = z.strictObject({
  title: shortText(),
  description: z.string().trim().max(20_000).describe('Markdown.'),
  language: z.enum(LANGUAGES).describe('Of the questions and the corpus.'),
  timezone: shortText(64),
});

export const campaignEditSchema = campaignSettingsSchema
  .partial()
  .extend({ base: baseSchema })
  .meta({ id: 'CampaignEdit' });
export type CampaignEdit = z.infer<typeof campaignEditSchema>;

export const kindChoice = {
  kind: kindIdSchema.optional().describe('By default, qa.'),
  preset: z.string().max(100).optional().describe('One of the kind’s.'),
};

export const newTaskSchema = namedStrictObject('NewTask', { id: slugSchema, title: shortText(), ...kindChoice });
export type NewTask = z.infer<typeof newTaskSchema>;

const targetMix = z.strictObject({ factual: amount, list: amount, definition: amount, yesno: amount });

export const taskSettingsSchema = namedObject('TaskSettings', {
  targetMix: targetMix.nullable().describe('How many questions of each type the organizer aims for.'),
  licence: z.string().describe('Markdown. Unless it is empty, a participant must accept it to get the corpus.'),
});
export type TaskSettingsDto = z.infer<typeof taskSettingsSchema>;

const judgingEdit = z
  .strictObject({
    judges: count,
    specialists: amount,
    specialistsFor: z.enum(SPECIALIST_DUTIES),
    resolve: z.enum(RESOLVE_RULES),
    matching: z.enum(MATCHING_RULES),
  })
  .partial();

const rulesEdit = z
  .strictObject({
    units: z.array(z.enum(UNITS)).min(1),
    runsPerTeam: count,
    maxAnswers: z.strictObject({ factual: count, definition: count, yesno: count, list: count }).partial(),
    maxPassage: count,
    passageCheck: z.enum(PASSAGE_CHECKS),
    credit: z.array(z.enum(LABELS)).min(1),
    judging: judgingEdit,
    settings: z
      .record(z.string(), kindSettingsSchema.valueType.nullable())
      .describe('All those of the task’s kind. With `base`, only those that change; null restores a default.'),
  })
  .partial();

export const taskEditSchema = z
  .strictObject({
    title: shortText(),
    guidelines: markdown,
    licence: markdown,
    rehearsal: z.boolean(),
    targetMix: targetMix.partial().nullable().describe('Null, like 0 for every type, sets no target.'),
    rules: rulesEdit,
    base: baseSchema,
    confirm: confirmSchema,
  })
  .partial()
  .meta({ id: 'TaskEdit', description: 'What is left out stays as it is.' });
export type TaskEdit = z.infer<typeof taskEditSchema>;

export const savedSchema = namedObject('SavedSettings', {
  consequences: z.array(z.string()).describe('What the change did to runs and scores.'),
});
export type Saved = z.infer<typeof savedSchema>;
