import { z } from 'zod';
import type { BaseItem } from '../../evaluation/judging.js';
import { shortText } from '../../kinds/schemas.js';
import { forEachForm } from '../item-types.js';
import { itemSchemaOf, type QuestionView, viewSchema } from '../judging.dto.js';

/** All that an example shows before its label. It is a copy, which later changes to the task leave alone. */
const content = forEachForm((form) => form.example) as z.ZodType<object>;

const label = z.string().describe('A category of each scale of the item, separated by `|`.');

export const lesson = { label, explanation: shortText(2000) };
export type Lesson = Record<keyof typeof lesson, string>;

export const pickedExampleSchema = z
  .strictObject({ ...lesson, item: z.uuid().toLowerCase() })
  .meta({ id: 'PickedExample' });
export type PickedExample = z.infer<typeof pickedExampleSchema>;

export const candidatesSchema = viewSchema('PracticeCandidates', (form) =>
  itemSchemaOf(form).extend({ verdict: form.label.nullable() }),
);
export type Candidates = QuestionView<BaseItem & { id: string; verdict: string | null }>;

export const practiceSetSchema = z
  .object({
    examples: z.array(
      z.object({
        id: z.string(),
        content,
        label,
        explanation: z.string(),
        fromPool: z.boolean(),
        active: z.boolean().describe('False once its label is no longer the verdict of its pool item.'),
      }),
    ),
    results: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        answers: z.array(z.object({ example: z.string(), label })),
      }),
    ),
    questions: z.array(z.object({ id: z.string(), text: z.string() })).describe('Those that have items to pick.'),
  })
  .meta({ id: 'PracticeSet' });
export type PracticeSet = z.infer<typeof practiceSetSchema>;

export const attemptSchema = z.strictObject({ label }).meta({ id: 'PracticeAttempt' });
export type Attempt = z.infer<typeof attemptSchema>;

export const feedbackSchema = z
  .object({ given: label, expected: label, explanation: z.string() })
  .meta({ id: 'PracticeFeedback' });
export type Feedback = z.infer<typeof feedbackSchema>;

export const myPracticeSchema = z
  .object({ examples: z.array(z.object({ id: z.string(), content, feedback: feedbackSchema.nullable() })) })
  .meta({ id: 'MyPractice' });
export type MyPractice = z.infer<typeof myPracticeSchema>;
