import { z } from 'zod';
import { judgingSchema } from '../campaigns/campaigns.dto.js';
import {
  labelSchema,
  localizedSchema,
  questionTypeSchema,
  scaleSchema,
  scoreUnitSchema,
  spanSchema,
  unitSchema,
} from '../kinds/schemas.js';
import { LANGUAGES } from '../evaluation/language.js';
import { STANDINGS } from '../evaluation/ranking.js';
import { NO_ESTIMATE_REASONS } from '../evaluation/sampling/summary.js';
import { MEASURE_ROLES } from '../evaluation/scores.js';
import { instant, namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { waitFields } from '../scores/scores.dto.js';
import { AUDIENCES, STAGES } from './task-results.js';

export const publicQuerySchema = z.strictObject({
  publication: z.coerce.number().int().min(1).optional().describe("A publication's number. By default, the latest."),
  language: z.string().optional(),
});
export type PublicQuery = z.infer<typeof publicQuerySchema>;

export const resultsQuerySchema = publicQuerySchema.extend({
  task: z.string().optional(),
  view: z.enum(['published']).optional().describe('For an organizer: the latest publication, not the live figures.'),
});
export type ResultsQuery = z.infer<typeof resultsQuerySchema>;

export const rankingsQuerySchema = resultsQuerySchema.extend(waitFields.shape);
export type RankingsQuery = z.infer<typeof rankingsQuerySchema>;

const external = z.literal(true).optional().describe('The organizers computed it, outside Palmares.');

const range = {
  unit: scoreUnitSchema,
  measure: z.string(),
  value: z.number().nullable(),
  upper: z.number().nullable(),
};

const scoreSchema = namedObject('Score', {
  ...range,
  subset: z.string(),
  questions: z.number(),
  judgedShare: z.number().nullable(),
  provisional: z.boolean(),
  external,
  sampled: z
    .object({ estimate: z.number(), low: z.number(), high: z.number(), questions: z.number() })
    .optional()
    .describe('From a sample of so many questions: what judging everything would give, with its 95% interval.'),
});

const sample = namedObject('SampleSummary', {
  questions: z.number(),
  total: z.number(),
  model: z.string().nullable(),
  seed: z.string().nullable(),
  withoutModel: z.number().describe('How many runs are estimated without the model, whose labels are uneven.'),
  missing: z
    .array(z.object({ unit: scoreUnitSchema, measure: z.string(), reason: z.enum(NO_ESTIMATE_REASONS) }))
    .describe('The main measures in which some run has no estimate.'),
}).optional();

const measures = z.array(
  namedObject('Measure', {
    name: z.string(),
    title: localizedSchema,
    definition: localizedSchema,
    role: z.enum(MEASURE_ROLES),
    lowerIsBetter: z.literal(true).optional(),
    span: z
      .object({ from: z.number(), to: z.number() })
      .optional()
      .describe('Its lowest and its highest value, if they are not 0 and 1.'),
    external,
    promoted: z.literal(true).optional().describe('It is main only because the rules rank by it.'),
  }),
);

const layout = namedObject('ResultLayout', {
  units: z
    .array(z.object({ unit: unitSchema, credit: z.array(labelSchema), lenientCredit: z.array(labelSchema).nullable() }))
    .describe('The parts of a response that are scored apart. Empty where it is scored whole.'),
  rightLabels: z.array(labelSchema).describe('Those of a response that is wholly right.'),
  types: z.array(questionTypeSchema),
  provisional: localizedSchema.describe('What makes a score provisional.'),
  reference: z
    .object({ subset: z.string(), value: z.number(), title: localizedSchema, definition: localizedSchema })
    .nullable()
    .describe('What a run would score without reading the questions.'),
  hasTables: z.boolean(),
  hasReliability: z.boolean(),
  disputable: z.boolean(),
});

const terms = {
  number: z.number(),
  publishedAt: instant,
  stage: z.enum(STAGES),
  audience: z.enum(AUDIENCES),
  anonymous: z.boolean(),
};

export const publicationSchema = namedObject('Publication', {
  ...terms,
  note: z.string().nullable(),
  tasks: z.array(z.string()).describe('Those that it froze. It carries the others over, on their own terms.'),
});
export type PublicationDto = z.infer<typeof publicationSchema>;

const termsSchema = namedObject('PublicationTerms', {
  ...terms,
  appealsUntil: instant.nullable(),
  appealsOpen: z.boolean(),
});

const standing = z.enum(STANDINGS).describe('Only official runs are ranked.');

const runHeading = {
  id: z.string(),
  name: z.string(),
  team: z.string(),
  own: z.boolean().describe("A run of the caller's team."),
  pseudonym: z.string().nullable().describe('What the others see in place of its name, if teams are anonymous.'),
};

const runFigures = {
  ...runHeading,
  standing,
  standingReason: z.string().nullable().describe('Kept from the other teams when teams are anonymous.'),
  uploadedByOrganizer: z.boolean(),
  uploadReason: z.string().nullable(),
  scores: z.array(scoreSchema),
};

const place = z.object({ standing, rank: z.number().nullable() }).nullable();

const changesSchema = namedObject('PublicationChanges', {
  since: z.number().describe('The publication that is compared with.'),
  verdicts: z.number().describe('How many verdicts changed.'),
  runs: z.array(
    z.object({
      ...runHeading,
      before: place.describe('Null for a run that was added.'),
      after: place.describe('Null for a run that was removed.'),
      scores: z.array(
        z.object({
          unit: scoreUnitSchema,
          measure: z.string(),
          before: z.number().nullable(),
          after: z.number().nullable(),
        }),
      ),
    }),
  ),
});

const taskResultsSchema = namedObject('TaskResults', {
  id: z.string(),
  title: z.string(),
  live: z.boolean().describe('False when the figures are those of the publication.'),
  updating: z
    .boolean()
    .describe('The figures lack recent changes, and may lack runs. Only ever true with `wait=false`.'),
  published: termsSchema.nullable().describe("Beside live figures, the task's latest publication."),
  rehearsal: z.boolean().describe('It counts for nothing.'),
  kind: z.string(),
  judging: judgingSchema,
  units: z.array(scoreUnitSchema),
  credit: z.array(labelSchema),
  measures,
  layout,
  sample,
  alwaysYes: z.number().nullable().describe('The value of `layout.reference`.'),
  notices: z.array(z.object({ code: z.string(), question: z.string().nullable(), message: z.string() })),
  runs: z.array(
    namedObject('RunResults', {
      ...runFigures,
      detailed: z.boolean().describe('Whether the caller may open it by question.'),
    }),
  ),
  changes: changesSchema.nullable(),
  withdrawn: z.array(z.object({ id: z.string(), reason: z.string() })),
  ruleChanges: z
    .array(z.object({ changedAt: instant, rule: z.string(), message: z.string() }))
    .describe('Since the questions were released.'),
  modelUse: z.array(z.string()).describe('Which labels are a model’s, and what they do to these figures.'),
});
export type TaskResultsDto = z.infer<typeof taskResultsSchema>;

const results = {
  publication: publicationSchema.nullable(),
  publications: z.array(publicationSchema).describe('All those that the caller may read, newest first.'),
  tasks: z.array(taskResultsSchema),
};

export const resultsSchema = namedObject('Results', results);
export type ResultsDto = z.infer<typeof resultsSchema>;

export const publicResultsSchema = namedObject('PublicResults', {
  title: z.string(),
  language: z.enum(LANGUAGES),
  timezone: z.string(),
  ...results,
});
export type PublicResults = z.infer<typeof publicResultsSchema>;

const appeal = z.enum(['possible', 'waiting', 'decided']).optional();

const responseSchema = namedObject('JudgedResponse', {
  rank: z.number(),
  text: z.string().nullable().describe('The response, in the words of its kind.'),
  nil: z.boolean(),
  document: z.string().nullable(),
  answer: z.string().nullable(),
  passage: z.string().nullable(),
  extras: z.record(z.string(), z.string()).nullish().describe('The further columns of its kind.'),
  verdicts: z.array(
    z.object({
      unit: unitSchema,
      label: labelSchema.nullable(),
      repeats: z.boolean().describe('It names the same thing as an earlier response.'),
      shared: z.boolean().optional().describe("It is the first unit's verdict, which serves this unit too."),
      appeal: appeal.describe(
        "On a run of the caller's team, during an appeal window. One appeal serves all its runs.",
      ),
    }),
  ),
  parts: z
    .array(
      namedObject('JudgedPart', {
        id: z.string(),
        scale: z.string(),
        statement: z.string().nullable(),
        document: z.string().nullable(),
        span: spanSchema.nullable().describe('Where the statement stands in the response’s text.'),
        minor: z.boolean().describe('It counts in fewer measures than the others.'),
        label: z.string().nullable(),
        evidence: z.string().nullable().describe('The words of the response that earn it.'),
        appeal,
      }),
    )
    .optional()
    .describe('Where judges grade a response part by part.'),
  judged: z
    .object({ label: z.string(), appeal })
    .optional()
    .describe("During an appeal window, where judges fill in a form about a response of the caller's team."),
});

export const runDetailSchema = namedObject('RunDetail', {
  ...runFigures,
  live: z.boolean(),
  published: termsSchema.nullable(),
  kind: z.string(),
  judging: judgingSchema,
  layout,
  measures,
  sample,
  scales: z.array(scaleSchema).describe('Those of its verdicts. The task may have others since the publication.'),
  questions: z.array(
    z.object({
      id: z.string(),
      type: questionTypeSchema,
      text: z.string(),
      subsets: z.array(z.string()).describe('Its type, and those of its tags that have scores.'),
      scores: z.array(z.object(range)),
      responses: z.array(responseSchema),
    }),
  ),
});
export type RunDetail = z.infer<typeof runDetailSchema>;

const chosenTasks = z.array(z.string()).max(100).optional().describe('By default, every closed task.');

const note = z.string().trim().normalize('NFC').max(5000).optional();

export const previewRequestSchema = namedStrictObject('PublicationPreviewRequest', {
  tasks: chosenTasks,
  audience: z.enum(AUDIENCES).optional(),
  anonymous: z.boolean().optional(),
  note,
});
export type PreviewRequest = z.infer<typeof previewRequestSchema>;

export const previewSchema = z
  .array(
    taskResultsSchema
      .pick({
        id: true,
        title: true,
        measures: true,
        sample: true,
        rehearsal: true,
        changes: true,
        withdrawn: true,
        ruleChanges: true,
        modelUse: true,
      })
      .extend({
        runs: z.number(),
        missingVerdicts: z
          .boolean()
          .describe('Publishing needs `despiteMissingVerdicts`, for one of the next two causes.'),
        unjudged: z.boolean().describe('Scores are ranges, or provisional.'),
        unscoredRuns: z.array(z.string()).describe('The names of those that have no score in an external measure.'),
        openAppeals: z.number(),
        note: z.string().nullable().describe("As the readers will get it, like the withdrawals' reasons."),
        version: z.string().describe('For `previewed`.'),
      }),
  )
  .meta({ id: 'PublicationPreview' });
export type Preview = z.infer<typeof previewSchema>;

export const newPublicationSchema = namedStrictObject('NewPublication', {
  tasks: chosenTasks,
  audience: z.enum(AUDIENCES).default('participants').describe('A rehearsal is never made public.'),
  anonymous: z.boolean().default(false),
  stage: z.enum(STAGES).default('final'),
  appealsUntil: instant.optional().describe('The end of the appeal window, which preliminary results must have.'),
  note,
  previewed: z
    .array(z.string())
    .max(100)
    .optional()
    .describe("The `version` of each task's preview. Refused if a task has changed since."),
  despiteMissingVerdicts: z.boolean().optional(),
  despiteOpenAppeals: z.boolean().optional().describe('Go final while appeals wait, or can still be filed.'),
});
export type NewPublication = z.infer<typeof newPublicationSchema>;
