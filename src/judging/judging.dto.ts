import { z } from 'zod';
import type { BaseItem } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import { ITEM_FORMS } from '../kinds/index.js';
import type { ItemForm, ShownDocument } from '../kinds/item-type.js';
import { documentSchema, questionTypeSchema, shortText } from '../kinds/schemas.js';
import { namedObject, problemSchema } from '../platform/http/schemas.js';
import { keyedQuestionSchema } from '../questions/questions.dto.js';
import { forEachForm } from './item-types.js';

// Nothing here may name a team, a run or a rank.

/** One question with its items, each of which has the fields that its form shows. */
export interface QuestionView<Item> {
  form: string;
  question: Question & { fields?: Record<string, string> };
  documents: ShownDocument[];
  items: Item[];
}

export const noteFields = { comment: z.string().nullable(), referred: z.boolean() };

export const itemSchemaOf = (form: ItemForm): z.ZodObject => form.shown.extend({ id: z.string() });

const judgedQuestionSchema = keyedQuestionSchema
  .extend({
    fields: z.record(z.string(), z.string()).optional().describe('The columns that the organizers chose to release.'),
  })
  .meta({ id: 'JudgedQuestion' });

/** `itemOf` gives the schema of a form's items. */
export function viewSchema(name: string, itemOf: (form: ItemForm) => z.ZodType): z.ZodType {
  return forEachForm((form) =>
    z
      .object({
        form: z.literal(form.id),
        question: judgedQuestionSchema,
        documents: z.array(documentSchema),
        items: z.array(itemOf(form)),
      })
      .meta({ id: form.prefix + name }),
  );
}

export const judgeViewSchema = viewSchema('JudgeView', (form) =>
  itemSchemaOf(form)
    .extend({
      mine: form.value.extend(noteFields).nullable(),
      sequence: z.number().describe('My next label on this item needs a higher one.'),
    })
    .meta({ id: `${form.prefix}JudgeItem` }),
);

export interface JudgeItem extends BaseItem {
  id: string;
  /** It also has the fields of its value. */
  mine: { comment: string | null; referred: boolean } | null;
  sequence: number;
}
export type JudgeView = QuestionView<JudgeItem>;

export const claimRequestSchema = namedObject('ClaimRequest', {
  skip: z.array(z.string()).max(5000).default([]).describe('Questions that I do not want now.'),
});
export type ClaimRequest = z.infer<typeof claimRequestSchema>;

export const claimSchema = namedObject('Claim', {
  state: z
    .enum(['work', 'held', 'done', 'ended', 'excluded', 'practice'])
    .describe(
      '`held`: what is left is with other judges, and may come back. `ended`: the organizer has ended the judging. `excluded`: my labels were set aside. `practice`: I must first go through the practice set.',
    ),
  sheet: judgeViewSchema.nullable(),
});
export type ClaimDto = Pick<z.infer<typeof claimSchema>, 'state'> & { sheet: JudgeView | null };

export const questionLine = z.object({ id: z.string(), text: z.string(), type: questionTypeSchema });

export const judgeOverviewSchema = namedObject('JudgeOverview', {
  labelled: z.number(),
  remaining: z.number().describe('The items that could still come to me.'),
  closed: z.boolean().describe('Judging has ended, or my labels were set aside: I can only read them.'),
  secondsPerItem: z.number().nullable().describe('My pace, once the screen has measured some.'),
  questions: z.array(questionLine.extend({ items: z.number(), labelled: z.number() })),
});
export type JudgeOverview = z.infer<typeof judgeOverviewSchema>;

const labelEnvelope = z.object({
  id: z.uuid().toLowerCase().describe('Chosen by the sender: the same label can safely be sent again.'),
  item: z.uuid().toLowerCase(),
  comment: shortText(2000).nullish(),
  referred: z.boolean().optional().describe('For a judge: send the item to the adjudicator, whatever the others say.'),
  milliseconds: z.int().min(0).max(3_600_000).optional().describe('The time spent on it.'),
  sequence: z
    .int()
    .min(0)
    .optional()
    .describe("Of a judge's labels on an item, the highest counts. By default, the time in milliseconds."),
});

/** What any form takes for a judgment. The task's type of item reads its own fields, and refuses a label that lacks them. */
export const givenFields = ITEM_FORMS.reduce((schema, form) => schema.extend(form.given.partial().shape), z.object({}));

const newLabel = labelEnvelope.extend(givenFields.shape).meta({ id: 'NewLabel' });

/** It also has the fields that its form takes. */
export type NewLabel = z.infer<typeof labelEnvelope>;

export const newLabelsSchema = namedObject('NewLabels', { labels: z.array(newLabel).min(1).max(500) });
export type NewLabels = { labels: NewLabel[] };

const receipt = z.object({
  id: z.string(),
  counted: z.boolean().describe('If false, it is kept, to no effect.'),
  reason: z
    .enum(['item-gone', 'judging-ended', 'set-aside'])
    .optional()
    .describe(
      'Why it does not count. `item-gone`: the item went to other judges, or needs none. `judging-ended`: it will count when the judging is resumed, if its slot is still free; send it again to know.',
    ),
});

export const savedLabelsSchema = namedObject('SavedLabels', { saved: z.array(receipt) });
export type SavedLabels = z.infer<typeof savedLabelsSchema>;

export const judgmentFileSchema = namedObject('JudgmentFileReport', {
  judgments: z.number().describe('Those that were new or different.'),
  modelLabels: z.number().optional().describe('The same for models’ labels, if the table has any.'),
  problems: z.array(problemSchema),
});
export type JudgmentFileReport = z.infer<typeof judgmentFileSchema>;
