import { z } from 'zod';
import { forEachForm } from '../../judging/item-types.js';
import { itemSchemaOf } from '../../judging/judging.dto.js';
import { localizedSchema, scoreUnitSchema } from '../../kinds/schemas.js';
import { namedObject } from '../../platform/http/schemas.js';

const scaleId = z.string().max(400).describe('The id of one of the scales of the task: `answer`, `passage`...');
const category = z.string().max(400);
const figure = z.number().nullable();
const range = z.object({ value: z.number(), upper: z.number() });

const lean = {
  questions: z.number(),
  mean: z.number().describe('How much more they gain from the model than the other runs, on the same question.'),
  low: z.number(),
  high: z.number(),
  clear: z.boolean().describe('Chance is an unlikely cause (p < 0.05, adjusted for the number of teams).'),
};

const cardSchema = namedObject('ModelCard', {
  id: z.string(),
  model: z.string(),
  inUse: z.boolean().describe('The rules name it, so some verdicts may rest on its labels.'),
  pool: z.object({ items: z.number(), labelled: z.number() }),
  agreement: z
    .array(
      z.object({
        unit: scaleId,
        items: z.number(),
        accuracy: figure,
        cohenKappa: figure,
        judgesAccuracy: figure.describe('The share of the judges’ labels on these items that are the verdict.'),
        cells: z.array(z.object({ verdict: category, label: category, items: z.number() })),
      }),
    )
    .describe('With the verdicts, on the settled items that it labelled.'),
  questions: z.number().describe('Those that both people and the model have judged. The scores are over these.'),
  scores: z.array(
    z.object({
      unit: scoreUnitSchema,
      measure: z.string(),
      title: localizedSchema,
      tau: figure.describe("Kendall's tau-b."),
      meanError: figure,
      runs: z.array(z.object({ id: z.string(), name: z.string(), team: z.string(), people: range, model: range })),
    }),
  ),
  length: z.object(lean).nullable().describe('Longer answers against shorter ones. Null on too few questions.'),
  teams: z.array(z.object({ team: z.string(), ...lean })),
});
export type ModelCard = z.infer<typeof cardSchema>;

export const reportSchema = namedObject('ModelReport', {
  judges: z
    .array(z.object({ unit: scaleId, items: z.number(), agreement: figure, kappa: figure }))
    .describe('How far they agree with one another. With more than two judges, `kappa` is Krippendorff’s alpha.'),
  models: z.array(cardSchema),
});
export type ModelReport = z.infer<typeof reportSchema>;

export const cellQuerySchema = z.strictObject({
  unit: scaleId,
  verdict: category,
  label: category.describe('The model’s.'),
  page: z.coerce.number().int().min(1).max(1_000_000).optional(),
});
export type CellQuery = z.infer<typeof cellQuerySchema>;

export const cellItemsSchema = namedObject('ModelCellItems', {
  total: z.number(),
  withheld: z.number().describe('Further items of this page, which the caller may be offered for a second look.'),
  page: z.number(),
  pages: z.number(),
  items: z.array(
    forEachForm((form) =>
      itemSchemaOf(form).extend({
        question: z.object({ id: z.string(), text: z.string() }),
        withTexts: form.example.optional().describe('What there is to read, where an item only names its texts.'),
        reason: z.string().nullable().describe('The model’s.'),
      }),
    ),
  ),
});
export type CellItems = z.input<typeof cellItemsSchema>;
