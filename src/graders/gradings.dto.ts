import { z } from 'zod';
import { modelChoiceShape } from '../endpoints/endpoints.dto.js';
import { LONGEST_MODEL_NAME, LONGEST_PROMPT_VERSION } from '../evaluation/model-labels.js';
import { MAX_INTEGER } from '../formats/limits.js';
import { MOST_REPLY_TOKENS } from '../grading/limits.js';
import { LONGEST_REASON } from '../grading/reply.js';
import { localizedSchema, shortText } from '../kinds/schemas.js';
import { SENT } from '../models/wording.js';
import { instant, namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { GRADING_STATES, PURPOSES } from './gradings.store.js';

const purpose = z.enum(PURPOSES).default('pool').describe('The items that judges get, or the leaderboard’s runs.');

export const startGradingSchema = namedStrictObject('StartGrading', {
  ...modelChoiceShape,
  purpose,
  maxCalls: z.int().min(1).max(MAX_INTEGER).optional(),
  maxTokens: z.int().min(1).max(1e12).optional(),
  replyTokens: z.int().min(1).max(MOST_REPLY_TOKENS).optional().describe('A reply that is cut gives no label.'),
});
export type StartGrading = z.infer<typeof startGradingSchema>;

export const stopGradingSchema = namedStrictObject('StopGrading', { purpose });
export type StopGrading = z.infer<typeof stopGradingSchema>;

const gradingSchema = namedObject('Grading', {
  state: z.enum(GRADING_STATES).describe('A leaderboard’s grader goes on at the next upload if `done` or `failed`.'),
  endpoint: z.string(),
  model: z.string(),
  prompt: z.string().describe('The version of the prompt.'),
  startedAt: instant,
  failure: localizedSchema.nullable().describe('Why it failed, or why its last call without a reply did.'),
  items: z.number().describe('Those that had no label at the start.'),
  labelled: z.number(),
  unusable: z.number().describe('Replies that gave no label.'),
  cut: z.number(),
  failed: z.number().describe('Items that got no reply.'),
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  maxCalls: z.number().nullable(),
  maxTokens: z.number().nullable(),
  replyTokens: z.number(),
});
export type GradingDto = z.infer<typeof gradingSchema>;

export const gradingsSchema = namedObject('Gradings', {
  pool: gradingSchema.nullable(),
  board: gradingSchema.nullable(),
});
export type GradingsDto = z.infer<typeof gradingsSchema>;

export const briefingSchema = namedObject('GraderBriefing', {
  instructions: z.string(),
  examples: z.array(z.object({ text: z.string(), reply: z.string(), digest: z.string() })),
  isGuided: z.boolean().describe('It has guidelines or examples.'),
  version: z.string(),
  sent: z.array(z.enum(SENT)).describe('What the prompts can hold.'),
});
export type BriefingDto = z.infer<typeof briefingSchema>;

const version = {
  model: shortText(LONGEST_MODEL_NAME),
  prompt: shortText(LONGEST_PROMPT_VERSION).describe('The briefing’s version.'),
};

export const promptsQuerySchema = z.object({
  ...version,
  from: z.coerce.number().int().min(0).max(MAX_INTEGER).default(0).describe('The `next` of the page before.'),
});
export type PromptsQuery = z.infer<typeof promptsQuerySchema>;

const scale = z.object({
  id: z.string(),
  title: localizedSchema,
  categories: z.array(z.object({ value: z.string(), title: localizedSchema })),
});

export const promptsSchema = namedObject('GraderPrompts', {
  items: z.array(
    z.object({ id: z.string(), prompt: z.object({ text: z.string(), scales: z.array(scale), digest: z.string() }) }),
  ),
  withoutDocument: z.number().describe('Items that are left out, since the task lacks their document.'),
  next: z.number().nullable(),
});
export type Prompts = z.infer<typeof promptsSchema>;

export const givenLabelsSchema = namedStrictObject('GraderLabels', {
  ...version,
  labels: z
    .array(
      z.strictObject({
        item: z.uuid().toLowerCase(),
        label: z.string().max(4000).describe('A category of each scale of the item, separated by `|`.'),
        reason: shortText(LONGEST_REASON).nullish(),
      }),
    )
    .max(500),
});
export type GivenLabels = z.infer<typeof givenLabelsSchema>;

export const savedLabelsSchema = namedObject('SavedGraderLabels', {
  name: z.string().describe('That of the labels. It differs from the model’s if another prompt has taken that.'),
  changed: z.number(),
});
export type SavedLabels = z.infer<typeof savedLabelsSchema>;
