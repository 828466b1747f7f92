import { z } from 'zod';
import { labelSchema, questionTypeSchema, unitSchema } from '../../campaigns/campaigns.dto.js';
import { shortText } from '../../platform/http/schemas.js';
import { item, sheet } from '../judging.dto.js';

/** All that an example shows before its label. It is a copy, which later changes to the task leave alone. */
const content = z
  .object({
    question: z.string(),
    type: questionTypeSchema,
    known: z.array(z.string()).describe('The known answers.'),
    unit: unitSchema,
    answer: z.string().nullable(),
    passages: z.array(z.string()),
    document: sheet.shape.documents.element.nullable(),
  })
  .meta({ id: 'PracticeContent' });
export type ExampleContent = z.infer<typeof content>;

const lesson = { label: labelSchema, explanation: shortText(2000) };

export const writtenExampleSchema = z
  .strictObject({
    ...lesson,
    question: shortText(1000),
    answer: shortText(1000).nullish().describe('Without one, the passage is what gets the label.'),
    passage: shortText(5000).nullish(),
    document: shortText(50_000).nullish().describe('Its text.'),
  })
  .meta({ id: 'WrittenExample' });
export type WrittenExample = z.infer<typeof writtenExampleSchema>;

export const pickedExampleSchema = z
  .strictObject({ ...lesson, item: z.uuid().toLowerCase() })
  .meta({ id: 'PickedExample' });
export type PickedExample = z.infer<typeof pickedExampleSchema>;

export const candidatesSchema = sheet
  .extend({ items: z.array(item.extend({ verdict: labelSchema.nullable() })) })
  .meta({ id: 'PracticeCandidates' });
export type Candidates = z.infer<typeof candidatesSchema>;

export const practiceSetSchema = z
  .object({
    examples: z.array(
      z.object({
        id: z.string(),
        content,
        label: labelSchema,
        explanation: z.string(),
        fromPool: z.boolean(),
        active: z.boolean().describe('False once its label is no longer the verdict of its pool item.'),
      }),
    ),
    results: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        answers: z.array(z.object({ example: z.string(), label: labelSchema })),
      }),
    ),
    questions: z.array(z.object({ id: z.string(), text: z.string() })).describe('Those that have items to pick.'),
  })
  .meta({ id: 'PracticeSet' });
export type PracticeSet = z.infer<typeof practiceSetSchema>;

export const attemptSchema = z.strictObject({ label: labelSchema }).meta({ id: 'PracticeAttempt' });
export type Attempt = z.infer<typeof attemptSchema>;

export const feedbackSchema = z
  .object({ given: labelSchema, expected: labelSchema, explanation: z.string() })
  .meta({ id: 'PracticeFeedback' });
export type Feedback = z.infer<typeof feedbackSchema>;

export const myPracticeSchema = z
  .object({ examples: z.array(z.object({ id: z.string(), content, feedback: feedbackSchema.nullable() })) })
  .meta({ id: 'MyPractice' });
export type MyPractice = z.infer<typeof myPracticeSchema>;
