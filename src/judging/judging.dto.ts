import { z } from 'zod';
import { labelSchema, questionTypeSchema, unitSchema } from '../campaigns/campaigns.dto.js';
import { shortText } from '../platform/http/schemas.js';
import { keyedQuestionSchema } from '../questions/questions.dto.js';

// Nothing here may name a team, a run or a rank.

export const givenLabel = z.object({
  label: labelSchema,
  class: z.string().nullable(),
  comment: z.string().nullable(),
  referred: z.boolean(),
});

export const item = z.object({
  id: z.string(),
  unit: unitSchema,
  document: z.string().nullable(),
  answer: z.string().nullable(),
  passage: z.string().nullable(),
  passages: z.array(z.string()).describe('The passages that were given with this answer.'),
  passageItems: z.array(z.string()).describe('The ids of the passage items among them.'),
});
export type ShownItem = z.infer<typeof item>;

export const sheet = z.object({
  question: keyedQuestionSchema,
  documents: z.array(
    z.object({ id: z.string(), title: z.string().nullable(), text: z.string() }).meta({ id: 'Document' }),
  ),
});
export type Sheet<Item> = z.infer<typeof sheet> & { items: Item[] };

const judgeItem = item
  .extend({
    mine: givenLabel.nullable(),
    sequence: z.number().describe('My next label on this item needs a higher one.'),
  })
  .meta({ id: 'JudgeItem' });
export const judgeSheetSchema = sheet.extend({ items: z.array(judgeItem) }).meta({ id: 'JudgeSheet' });
export type JudgeSheet = z.infer<typeof judgeSheetSchema>;

export const claimRequestSchema = z
  .object({ skip: z.array(z.string()).max(5000).default([]).describe('Questions that I do not want now.') })
  .meta({ id: 'ClaimRequest' });
export type ClaimRequest = z.infer<typeof claimRequestSchema>;

export const claimSchema = z
  .object({
    state: z
      .enum(['work', 'held', 'done', 'ended', 'excluded', 'practice'])
      .describe(
        '`held`: what is left is with other judges, and may come back. `ended`: the organizer has ended the judging. `excluded`: my labels were set aside. `practice`: I must first go through the practice set.',
      ),
    sheet: judgeSheetSchema.nullable(),
  })
  .meta({ id: 'Claim' });
export type ClaimDto = z.infer<typeof claimSchema>;

export const questionLine = z.object({ id: z.string(), text: z.string(), type: questionTypeSchema });

export const judgeOverviewSchema = z
  .object({
    labelled: z.number(),
    remaining: z.number().describe('The items that could still come to me.'),
    closed: z.boolean().describe('Judging has ended, or my labels were set aside: I can only read them.'),
    secondsPerItem: z.number().nullable().describe('My pace, once the screen has measured some.'),
    questions: z.array(questionLine.extend({ items: z.number(), labelled: z.number() })),
  })
  .meta({ id: 'JudgeOverview' });
export type JudgeOverview = z.infer<typeof judgeOverviewSchema>;

export const newLabel = z
  .object({
    id: z.uuid().toLowerCase().describe('Chosen by the sender: the same label can safely be sent again.'),
    item: z.uuid().toLowerCase(),
    label: labelSchema.nullable().describe('Null takes my label back.'),
    class: shortText(1000).nullish(),
    comment: shortText(2000).nullish(),
    referred: z
      .boolean()
      .optional()
      .describe('For a judge: send the item to the adjudicator, whatever the others say.'),
    milliseconds: z.int().min(0).max(3_600_000).optional().describe('The time spent on it.'),
    sequence: z
      .int()
      .min(0)
      .optional()
      .describe("Of a judge's labels on an item, the highest counts. By default, the time in milliseconds."),
  })
  .meta({ id: 'NewLabel' });
export type NewLabel = z.infer<typeof newLabel>;

export const newLabelsSchema = z.object({ labels: z.array(newLabel).min(1).max(500) }).meta({ id: 'NewLabels' });
export type NewLabels = z.infer<typeof newLabelsSchema>;

export const receipt = z.object({
  id: z.string(),
  counted: z.boolean().describe('If false, it is kept, to no effect.'),
  reason: z
    .enum(['item-gone', 'judging-ended', 'set-aside'])
    .optional()
    .describe(
      'Why it does not count. `item-gone`: the item went to other judges, or needs none. `judging-ended`: it will count when the judging is resumed, if its slot is still free; send it again to know.',
    ),
});

export const savedLabelsSchema = z.object({ saved: z.array(receipt) }).meta({ id: 'SavedLabels' });
export type SavedLabels = z.infer<typeof savedLabelsSchema>;
