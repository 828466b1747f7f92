import { z } from 'zod';
import { MAX_ID_LENGTH } from '../formats/limits.js';
import { baseSchema } from '../platform/edit-conflict.js';
import { namedObject, namedStrictObject, sentTime } from '../platform/http/schemas.js';
import { shortText } from '../kinds/schemas.js';

export const newReportSchema = namedStrictObject('NewQuestionReport', {
  question: shortText(MAX_ID_LENGTH),
  message: shortText(5000),
});
export type NewQuestionReport = z.infer<typeof newReportSchema>;

export const newFlagSchema = namedStrictObject('NewQuestionFlag', { message: shortText(5000) });
export type NewFlag = z.infer<typeof newFlagSchema>;

export const reportAnswerSchema = namedStrictObject('QuestionReportAnswer', {
  reply: shortText(5000).optional(),
  closed: z.literal(true).optional(),
  base: baseSchema,
});
export type ReportAnswer = z.infer<typeof reportAnswerSchema>;

export const reportSchema = namedObject('QuestionReport', {
  id: z.string(),
  question: z.string(),
  team: z.string().nullable(),
  judge: z.string().nullable().describe('The name of the judge who flagged the question, if no team reported it.'),
  message: z.string(),
  createdAt: sentTime,
  reply: z.string().nullable(),
  repliedAt: sentTime.nullable(),
  closed: z.boolean(),
});
export type QuestionReport = z.input<typeof reportSchema>;
