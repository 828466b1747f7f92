import { z } from 'zod';
import { modelChoiceShape } from '../endpoints/endpoints.dto.js';
import { MAX_INTEGER } from '../formats/limits.js';
import { isValidId } from '../formats/table/row.js';
import { localizedSchema, shortText } from '../kinds/schemas.js';
import { instant, namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { SYSTEM_RUN_STATES } from './system-runs.store.js';

/** It leaves room for a variant's suffix. */
export const LONGEST_NAME = 150;

export const startSystemSchema = namedStrictObject('StartSystem', {
  ...modelChoiceShape,
  system: shortText(),
  settings: z.record(shortText(), shortText()).optional().describe('As `--set` gives them.'),
  embeddingModel: shortText().optional().describe('For dense retrieval: another model of the same endpoint.'),
  name: shortText(LONGEST_NAME)
    .refine(isValidId, 'must be on one line')
    .optional()
    .describe('By default, the system’s and the model’s. The baseline run of the same name is replaced.'),
  maxCalls: z.int().min(1).max(MAX_INTEGER).optional(),
  maxTokens: z.int().min(1).max(1e12).optional(),
});
export type StartSystem = z.infer<typeof startSystemSchema>;

const offeredSchema = namedObject('OfferedSystem', {
  name: z.string(),
  summary: localizedSchema,
  settings: z.array(z.object({ name: z.string(), default: z.string(), choices: z.array(z.string()).nullable() })),
});
export type OfferedSystem = z.infer<typeof offeredSchema>;

export const systemRunSchema = namedObject('SystemRun', {
  id: z.string(),
  system: z.string(),
  settings: z.record(z.string(), z.string()).describe('Those that differ from the defaults.'),
  endpoint: z.string(),
  model: z.string(),
  embeddingModel: z.string().nullable(),
  name: z.string(),
  maxCalls: z.number().nullable(),
  maxTokens: z.number().nullable(),
  startedAt: instant,
  state: z.enum(SYSTEM_RUN_STATES).describe('Only `done` gives a run. `incomplete`: some questions got no reply.'),
  outcome: localizedSchema.nullable(),
  done: z.number().describe('Questions answered, over all its runs.'),
  total: z.number().describe('0 until a worker has taken it up.'),
  usage: z.object({
    calls: z.number(),
    cached: z.number(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    guessed: z.boolean().describe('The endpoint did not count all the tokens.'),
  }),
  spending: localizedSchema.describe('The usage and the caps, in words.'),
  runs: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type SystemRunDto = z.infer<typeof systemRunSchema>;

export const systemsSchema = namedObject('Systems', {
  systems: z.array(offeredSchema),
  latest: systemRunSchema.nullable(),
});
export type SystemsDto = z.infer<typeof systemsSchema>;

export const estimateSchema = namedObject('SystemEstimate', {
  calls: z.number().describe('Where calls depend on replies, as many as there could be.'),
  cached: z.number(),
  inputTokens: z.number(),
  mostOutputTokens: z.number(),
});
