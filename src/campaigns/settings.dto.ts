import { z } from 'zod';
import { LANGUAGES } from '../evaluation/language.js';
import { SLUG } from '../formats/limits.js';
import { baseSchema } from '../platform/edit-conflict.js';
import { localizedSchema, shortText } from '../kinds/schemas.js';
import { namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { kindIdSchema, kindSettingsSchema } from './campaigns.dto.js';
import { DEFAULT_KIND } from '../evaluation/rules.js';
import { EXTERNAL, LEADERBOARD, RULES, SAMPLE, TARGET_MIX } from '../kinds/rules.js';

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
  kind: kindIdSchema.optional().describe(`By default, ${DEFAULT_KIND}.`),
  preset: z.string().max(100).optional().describe('One of the kind’s.'),
};

export const newTaskSchema = namedStrictObject('NewTask', { id: slugSchema, title: shortText(), ...kindChoice });
export type NewTask = z.infer<typeof newTaskSchema>;

export const taskSettingsSchema = namedObject('TaskSettings', {
  targetMix: TARGET_MIX.nullable().describe('How many questions of each type the organizer aims for.'),
  licence: z.string().describe('Markdown. Unless it is empty, a participant must accept it to get the corpus.'),
  measures: z
    .array(z.object({ name: z.string(), title: localizedSchema, definition: localizedSchema }))
    .describe('Those that `rules.measure` may name. Without it, the first one ranks the runs.'),
});
export type TaskSettingsDto = z.infer<typeof taskSettingsSchema>;

const { key, second, secondLook } = RULES.shape.judging.shape;

const rulesEdit = RULES.extend({
  maxAnswers: RULES.shape.maxAnswers.partial(),
  judging: RULES.shape.judging
    .extend({ key: key.nullable(), second: second.nullable(), secondLook: secondLook.nullable() })
    .partial(),
  measure: RULES.shape.measure.nullable(),
  series: RULES.shape.series
    .nullable()
    .describe('Null takes the task out of its series. Only a folder puts it in one.'),
  leaderboard: LEADERBOARD.extend({ grader: LEADERBOARD.shape.grader.nullable() })
    .partial()
    .nullable()
    .describe('Null takes the leaderboard away.'),
  sample: SAMPLE.nullable().describe('Null has every question judged.'),
  external: EXTERNAL.partial().nullable(),
  settings: z
    .record(z.string(), kindSettingsSchema.valueType.nullable())
    .describe('All those of the task’s kind. With `base`, only those that change; null restores a default.'),
}).partial();

export const taskEditSchema = z
  .strictObject({
    title: shortText(),
    description: campaignSettingsSchema.shape.description,
    guidelines: markdown,
    licence: markdown,
    rehearsal: z.boolean(),
    targetMix: TARGET_MIX.partial().nullable().describe('Null, like 0 for every type, sets no target.'),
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
