import { z } from 'zod';
import { localizedSchema, questionTypeSchema, scoreUnitSchema, unitSchema } from '../../kinds/schemas.js';
import { JUDGMENT_ROLES, VERDICT_SOURCES, VERDICT_STATES } from '../../evaluation/judging.js';
import { CELL_FORMATS } from '../../evaluation/result-table.js';
import { namedObject } from '../../platform/http/schemas.js';
import { publicQuerySchema, resultsQuerySchema } from '../results.dto.js';

export const taskQuerySchema = resultsQuerySchema.extend({ task: z.string().min(1) });
export type TaskQuery = z.infer<typeof taskQuerySchema>;

export const publicTaskQuerySchema = publicQuerySchema.extend({ task: z.string() });
export type PublicTaskQuery = z.infer<typeof publicTaskQuerySchema>;

export const judgmentsQuerySchema = resultsQuerySchema.extend({ question: z.string() });
export type JudgmentsQuery = z.infer<typeof judgmentsQuerySchema>;

export const comparisonQuerySchema = taskQuerySchema.extend({ a: z.string(), b: z.string() });
export type ComparisonQuery = z.infer<typeof comparisonQuerySchema>;

export const matrixQuerySchema = taskQuerySchema.extend({
  unit: scoreUnitSchema.optional(),
  measure: z.string().optional(),
  runs: z.string().optional().describe('Ids, separated by commas. By default, all those that the caller may open.'),
});
export type MatrixQuery = z.infer<typeof matrixQuerySchema>;

const interval = z.array(z.number()).length(2).nullable().describe('The bounds of the 95% confidence interval.');

const significanceTableSchema = namedObject('SignificanceTable', {
  unit: scoreUnitSchema,
  measure: z.string(),
  questions: z.number(),
  sampled: z.literal(true).optional().describe('Its values are estimates from a sample.'),
  runs: z
    .array(
      z.object({
        id: z.string(),
        value: z.number(),
        upper: z.number(),
        interval,
        groups: z.array(z.string()).describe('Official runs that share a letter cannot be told apart.'),
      }),
    )
    .describe('Best first.'),
  pairs: z
    .array(
      z.object({
        a: z.string(),
        b: z.string(),
        difference: z.number(),
        interval,
        p: z.number(),
        adjusted: z.number(),
        rangesOverlap: z.boolean(),
        distinct: z.boolean(),
      }),
    )
    .describe('The difference is the score of a less that of b.'),
});

const profileSchema = z.looseObject({ run: z.string(), unit: unitSchema }).meta({ id: 'RunProfile' });

const significance = { trials: z.number(), seed: z.number(), tables: z.array(significanceTableSchema) };

export const significanceSchema = namedObject('Significance', significance);
export type SignificanceDto = z.infer<typeof significanceSchema>;

export const variantsSchema = z
  .array(
    z.object({
      variants: z.array(z.object({ run: z.string(), of: z.string(), difference: z.string() })),
      ...significance,
    }),
  )
  .describe('One entry for each team.')
  .meta({ id: 'Variants' });
export type VariantsDto = z.infer<typeof variantsSchema>;

const cell = z
  .union([z.string(), z.number(), localizedSchema, z.object({ run: z.string() })])
  .nullable()
  .meta({ id: 'TableCell' });

const kindTableSchema = namedObject('KindTable', {
  id: z.string(),
  title: localizedSchema,
  note: localizedSchema,
  columns: z.array(z.object({ title: cell, format: z.enum(CELL_FORMATS) })),
  rows: z.array(z.array(cell)),
  depths: z
    .array(z.number())
    .optional()
    .describe('Makes the rows a tree: each is a child of the nearest one above it that is less deep.'),
});

export const statisticsSchema = namedObject('ResultStatistics', {
  ...significance,
  profiles: z.array(profileSchema).describe('Counts on each run’s responses, in fields of the task’s own kind.'),
  kindTables: z.array(kindTableSchema).describe('The figures of the task’s own kind.'),
});
export type StatisticsDto = z.infer<typeof statisticsSchema>;

export const matrixSchema = namedObject('ResultMatrix', {
  questions: z.array(z.object({ id: z.string(), type: questionTypeSchema, text: z.string() })),
  runs: z
    .array(
      z.object({
        id: z.string(),
        byQuestion: z.array(
          z.object({
            question: z.string(),
            unit: scoreUnitSchema,
            measure: z.string(),
            value: z.number().nullable(),
            upper: z.number().nullable(),
          }),
        ),
      }),
    )
    .describe('Those that the caller may open.'),
});
export type MatrixDto = z.infer<typeof matrixSchema>;

const forOrganizers = z.string().nullable().describe('For organizers only.');

const judgmentsSchema = z.array(
  namedObject('ExplainedJudgment', {
    role: z.enum(JUDGMENT_ROLES).describe('"verdict" is a final label that was imported without a judge.'),
    judge: z.string().nullable().describe('A name for organizers, a pseudonym such as "J2" for teams.'),
    label: z.string().nullable().describe('Null where judgments are averaged.'),
    says: localizedSchema,
    imported: z.boolean(),
    referred: z.boolean().describe('The judge was unsure, and asked for an adjudicator.'),
    seconded: z.boolean().optional().describe('With the same label from a model, it makes the verdict.'),
    detail: localizedSchema.nullable().describe('For organizers only.'),
    comment: forOrganizers,
  }),
);

const explainedVerdictSchema = namedObject('ExplainedVerdict', {
  rank: z.number().nullable().describe('Null when it is about all that the run gave for the question.'),
  unit: unitSchema.nullable(),
  part: z.object({ id: z.string(), scale: z.string() }).optional().describe('Where a response is graded part by part.'),
  against: z.array(z.string()).describe('The names of the other runs that the judges saw with it.'),
  label: z.string().nullable(),
  state: z.enum(VERDICT_STATES),
  source: z
    .enum(VERDICT_SOURCES)
    .nullable()
    .describe('"given": imported. "loose": see borrowedFrom. "model": one judge and a model agree.'),
  reason: localizedSchema.nullable().describe('Where it comes from, if it needs no judge.'),
  judgments: judgmentsSchema.describe("The judges' own, then the decision that stands over them."),
  borrowedFrom: z
    .array(z.object({ text: forOrganizers, judgments: judgmentsSchema }))
    .describe('The near-identical items whose verdict it takes.'),
});

export const responseJudgmentsSchema = namedObject('ResponseJudgments', {
  verdicts: z.array(explainedVerdictSchema),
  key: z.array(z.string()).nullable().describe('For organizers only.'),
});
export type ResponseJudgments = z.infer<typeof responseJudgmentsSchema>;
