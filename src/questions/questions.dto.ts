import { z } from 'zod';
import { IMPORTANCES } from '../evaluation/model.js';
import { questionTypeSchema } from '../kinds/schemas.js';
import { namedObject } from '../platform/http/schemas.js';

/** Only what is needed to answer. */
export const releasedQuestionSchema = namedObject('ReleasedQuestion', {
  id: z.string(),
  text: z.string(),
  type: questionTypeSchema,
  expectedCount: z.number().nullable(),
});
export type ReleasedQuestion = z.infer<typeof releasedQuestionSchema>;

export const listedQuestionSchema = releasedQuestionSchema
  .extend({
    withdrawn: z.string().optional().describe('Why it no longer counts. Absent while it does.'),
    fields: z
      .record(z.string(), z.string())
      .optional()
      .describe('What its kind of task adds, such as options or a card.'),
  })
  .meta({ id: 'ListedQuestion' });
export type ListedQuestion = z.infer<typeof listedQuestionSchema>;

const sourceSchema = namedObject('QuestionSource', { document: z.string(), answer: z.string(), start: z.number() });

export const keyedQuestionSchema = releasedQuestionSchema
  .extend({
    answers: z.array(z.string()),
    answerGroups: z
      .array(z.array(z.string()))
      .optional()
      .describe('The same answers, where a list’s key has synonyms.'),
    source: sourceSchema.optional(),
  })
  .meta({ id: 'KeyedQuestion' });

export const nuggetSchema = namedObject('Nugget', {
  id: z.string(),
  text: z.string(),
  importance: z.enum(IMPORTANCES),
  weight: z.number().optional().describe('From 0 to 1.'),
});

export const questionSchema = keyedQuestionSchema
  .extend({
    rewordingOf: z.string().nullable(),
    withdrawn: z.string().nullable(),
    tags: z.record(z.string(), z.string()),
    nuggets: z.array(nuggetSchema).optional().describe('The facts that a good long answer holds. Part of the key.'),
  })
  .meta({ id: 'Question' });
