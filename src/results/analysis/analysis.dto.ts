import { z } from 'zod';
import { labelSchema, localizedSchema, questionTypeSchema, unitSchema } from '../../kinds/schemas.js';
import { FUNNEL_STAGES } from '../../kinds/qa/analysis/funnel.js';
import { JUDGMENT_ROLES } from '../../evaluation/judging.js';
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

const interval = z.array(z.number()).length(2).nullable().describe('The bounds of the 95% confidence interval.');

const significanceTableSchema = namedObject('SignificanceTable', {
  unit: unitSchema,
  measure: z.string(),
  questions: z.number(),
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

const profileSchema = namedObject('RunProfile', {
  run: z.string(),
  unit: unitSchema,
  firstCorrect: z
    .array(z.number())
    .describe('How many questions have their first credited response at rank 1, 2, and so on. Lists are left out.'),
  noneCorrect: z.number().describe('How many of those questions have none.'),
  undecided: z
    .number()
    .describe('Those whose first credited response depends on a verdict to come. They are in no other count.'),
  labels: z
    .object({
      correct: z.number(),
      inexact: z.number(),
      unsupported: z.number(),
      incorrect: z.number(),
      unjudged: z.number(),
    })
    .describe('How many responses have each verdict.'),
});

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

export const funnelSchema = namedObject('Funnel', {
  questions: z.number().describe('Those that have an answer, lists excepted.'),
  awaiting: z.array(z.string()).describe('Left out: a verdict still to come could move them.'),
  hasRanking: z.boolean().describe('Otherwise only the documents that the run cites count as retrieved.'),
  stages: z.array(z.object({ stage: z.enum(FUNNEL_STAGES), reached: z.number(), lost: z.array(z.string()) })),
});
export type FunnelDto = z.infer<typeof funnelSchema>;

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
  profiles: z.array(profileSchema).describe('One for each run and each unit that it entered.'),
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
            unit: unitSchema,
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

const givenLabelSchema = namedObject('GivenLabel', {
  role: z.enum(JUDGMENT_ROLES).describe('"verdict" is a final label that was imported without a judge.'),
  judge: z.string().nullable().describe('A name for organizers, a pseudonym such as "J2" for teams.'),
  label: labelSchema,
  imported: z.boolean(),
  referred: z.boolean().describe('The judge was unsure, and asked for an adjudicator.'),
  class: forOrganizers,
  comment: forOrganizers,
});

const explainedVerdictSchema = namedObject('ExplainedVerdict', {
  unit: unitSchema,
  label: labelSchema.nullable(),
  state: z.enum(['settled', 'awaiting', 'disputed']),
  source: z
    .enum(['agreement', 'adjudicator', 'given', 'rule', 'loose', 'nil'])
    .nullable()
    .describe('"given": imported. "loose": see borrowedFrom. "nil": see the NIL status of the question.'),
  dispute: z.enum(['label', 'class', 'referral']).nullable(),
  labels: z.array(givenLabelSchema).describe("The judges' labels, then the decision that stands over them."),
  borrowedFrom: z
    .array(z.object({ answer: forOrganizers, passage: forOrganizers, labels: z.array(givenLabelSchema) }))
    .describe('The near-identical items whose verdict it takes.'),
});

export const responseJudgmentsSchema = namedObject('ResponseJudgments', {
  question: z.string(),
  live: z.boolean(),
  nilStatus: z.enum(['nil', 'answerable', 'unknown']).nullable().describe('Given if a response is NIL.'),
  responses: z.array(z.object({ rank: z.number(), nil: z.boolean(), verdicts: z.array(explainedVerdictSchema) })),
  votes: z.array(
    z.object({
      judge: z.string().nullable(),
      against: z.string().nullable().describe('The name of the other run.'),
      what: z.string(),
    }),
  ),
  key: z.array(z.string()).nullable().describe('For organizers, where it decides the score.'),
});
export type ResponseJudgments = z.infer<typeof responseJudgmentsSchema>;
