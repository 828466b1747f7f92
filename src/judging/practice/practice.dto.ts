import { z } from 'zod';
import type { BaseItem } from '../../evaluation/judging.js';
import { shortText } from '../../kinds/schemas.js';
import { namedObject, namedStrictObject } from '../../platform/http/schemas.js';
import { forEachForm } from '../item-types.js';
import { itemSchemaOf, type QuestionView, viewSchema } from '../judging.dto.js';

/** All that an example shows before its label. It is a copy, which later changes to the task leave alone. */
const content = forEachForm((form) => form.example) as z.ZodType<object>;

const label = z.string().describe('A category of each scale of the item, separated by `|`.');

export const lesson = { label, explanation: shortText(2000) };
export type Lesson = Record<keyof typeof lesson, string>;

export const pickedExampleSchema = namedStrictObject('PickedExample', { ...lesson, item: z.uuid().toLowerCase() });
export type PickedExample = z.infer<typeof pickedExampleSchema>;

export const candidatesSchema = viewSchema('PracticeCandidates', (form) =>
  itemSchemaOf(form).extend({ verdict: form.label.nullable() }),
);
export type Candidates = QuestionView<BaseItem & { id: string; verdict: string | null }>;

export const practiceSetSchema = namedObject('PracticeSet', {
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
});
export type PracticeSet = z.infer<typeof practiceSetSchema>;

export const attemptSchema = namedStrictObject('PracticeAttempt', { label });
export type Attempt = z.infer<typeof attemptSchema>;

export const feedbackSchema = namedObject('PracticeFeedback', {
  given: label,
  expected: label,
  explanation: z.string(),
});
export type Feedback = z.infer<typeof feedbackSchema>;

export const myPracticeSchema = namedObject('MyPractice', {
  examples: z.array(z.object({ id: z.string(), content, feedback: feedbackSchema.nullable() })),
});
export type MyPractice = z.infer<typeof myPracticeSchema>;
