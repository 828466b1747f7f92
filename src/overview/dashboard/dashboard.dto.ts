import { z } from 'zod';
import { VERDICT_STATES } from '../../evaluation/judging.js';
import { questionTypeSchema } from '../../kinds/schemas.js';
import { instant, namedObject } from '../../platform/http/schemas.js';
import { forEachForm } from '../../judging/item-types.js';
import { itemSchemaOf } from '../../judging/judging.dto.js';
import { updating } from '../overview.dto.js';

const scaleId = z.string().describe('The id of one of the scales of the task: `answer`, `passage`...');
const category = z.string().describe('A category of that scale: `correct`, `incorrect`...');

const judgeSchema = namedObject('JudgeProgress', {
  id: z.string(),
  name: z.string(),
  login: z.string().nullable(),
  labels: z.number(),
  held: z.number(),
  mix: z.record(z.string(), z.number()).describe('Without the labels that the caller, as a judge, may not see.'),
  secondsPerItem: z.number().nullable(),
  specialist: z.boolean(),
  imported: z.boolean().describe('Only a name in an imported table.'),
  removed: z.boolean().describe('An account that is no longer a judge of the campaign.'),
  excluded: z.string().nullable().describe('Why their labels were set aside, until they are readmitted.'),
});
export type JudgeProgress = z.infer<typeof judgeSchema>;

const coefficientsSchema = z.object({
  kappa: z.number().nullable().describe("Cohen's. Over several pairs, the mean of theirs, weighted by their items."),
  alpha: z.number().nullable(),
  raw: z.number().nullable(),
});
export type Coefficients = z.infer<typeof coefficientsSchema>;

const agreementGroupSchema = namedObject('AgreementGroup', {
  unit: scaleId,
  type: questionTypeSchema.nullable(),
  pair: z.array(z.string()).nullable().describe("Two judges' ids: those of the rows, then of the columns."),
  items: z.number(),
  full: coefficientsSchema,
  credited: coefficientsSchema,
  ordered: z
    .object({ ordinal: z.number().nullable(), interval: z.number().nullable() })
    .nullable()
    .describe("Krippendorff's alphas, where the scale's categories have numbers."),
  cells: z.array(z.object({ row: category, column: category, items: z.number() })),
});
export type AgreementGroup = z.infer<typeof agreementGroupSchema>;

const forecastSchema = z.object({
  secondsPerLabel: z.number().nullable().describe('Null until enough labels were timed.'),
  hoursLeft: z.number().nullable(),
  labelsPerDay: z.number().nullable().describe('Over the last seven days. Null when they had too few labels.'),
  finishAt: instant.nullable(),
});
export type Forecast = z.infer<typeof forecastSchema>;

const depthSchema = namedObject('DepthOption', {
  depth: z.number().nullable(),
  labelsNeeded: z.number(),
  itemsSaved: z.number(),
  labelsSaved: z.number(),
  hoursSaved: z.number().nullable(),
  widestRange: z.number().describe('How far apart the two ends of an MRR can stay, once this depth is judged.'),
});
export type DepthOption = z.infer<typeof depthSchema>;

const secondSchema = namedObject('SecondJudging', {
  model: z.string(),
  verdicts: z.number().describe('Those that rest on one person and the model.'),
  audit: z.object({
    items: z.number().describe('The audited items whose first label was the model’s, and which have their second.'),
    differing: z.number().describe('Those to which the second person gave another label.'),
    rate: z
      .object({ value: z.number(), low: z.number(), high: z.number() })
      .nullable()
      .describe('With its 95% interval.'),
  }),
});

export const progressSchema = namedObject('JudgingProgress', {
  updating,
  items: z.number(),
  settled: z.number(),
  awaiting: z.number(),
  disputed: z.number(),
  waitingForDocuments: z
    .number()
    .describe('Of those awaiting, the items that no judge gets until their document is there.'),
  labelsNeeded: z.number().describe('An estimate, where a model is the second judge.'),
  lateLabels: z.number().describe('Labels that arrived after an end of the judging, and wait for it to be resumed.'),
  forSpecialists: z
    .object({ toJudge: z.number(), toAdjudicate: z.number() })
    .nullable()
    .describe('The items that only a specialist can take further. Null when the task asks for none.'),
  forecast: forecastSchema,
  depths: z.array(depthSchema),
  second: secondSchema.nullable().describe('Null unless a model is the second judge.'),
  judges: z.array(judgeSchema),
  agreement: z.array(
    z.object({
      unit: scaleId,
      measure: z.string(),
      value: z.number().nullable(),
      items: z.number(),
      judges: z.array(z.string()).optional(),
    }),
  ),
  groups: z.array(agreementGroupSchema).describe('For each unit: overall, by question type, and by pair.'),
});
export type Progress = z.infer<typeof progressSchema>;

export const cellQuerySchema = z.strictObject({
  unit: scaleId,
  row: category,
  column: category,
  first: z.uuid().optional().describe('The judge of the rows.'),
  second: z.uuid().optional().describe('The judge of the columns.'),
  page: z.coerce.number().int().min(1).max(1_000_000).optional(),
});
export type CellQuery = z.infer<typeof cellQuerySchema>;

const cellItemSchema = forEachForm((form) =>
  itemSchemaOf(form).extend({
    question: z.object({ id: z.string(), text: z.string() }),
    withTexts: form.example.optional().describe('What there is to read, where an item only names its texts.'),
    labels: z.array(form.value.extend({ judge: z.string(), label: category, comment: z.string().nullable() })),
    state: z.enum(VERDICT_STATES),
    verdict: z.string().nullable(),
    decision: z.object({ comment: z.string().nullable() }).nullable().describe("The adjudicator's, if any."),
  }),
);

export const cellItemsSchema = namedObject('ConfusionItems', {
  total: z.number(),
  withheld: z.number().describe('Further items, which the caller is a judge of and has not labelled.'),
  page: z.number(),
  pages: z.number(),
  items: z.array(cellItemSchema),
});
export type CellItems = z.input<typeof cellItemsSchema>;
