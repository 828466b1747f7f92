import { z } from 'zod';
import { MAX_ID_LENGTH } from '../formats/limits.js';
import { baseSchema } from '../platform/edit-conflict.js';
import { instant } from '../platform/http/schemas.js';
import { shortText } from '../kinds/schemas.js';

export const newReportSchema = z
  .strictObject({ question: shortText(MAX_ID_LENGTH), message: shortText(5000) })
  .meta({ id: 'NewQuestionReport' });
export type NewQuestionReport = z.infer<typeof newReportSchema>;

export const newFlagSchema = z.strictObject({ message: shortText(5000) }).meta({ id: 'NewQuestionFlag' });
export type NewFlag = z.infer<typeof newFlagSchema>;

export const reportAnswerSchema = z
  .strictObject({ reply: shortText(5000).optional(), closed: z.literal(true).optional(), base: baseSchema })
  .meta({ id: 'QuestionReportAnswer' });
export type ReportAnswer = z.infer<typeof reportAnswerSchema>;

export const reportSchema = z
  .object({
    id: z.string(),
    question: z.string(),
    team: z.string().nullable(),
    judge: z.string().nullable().describe('The name of the judge who flagged the question, if no team reported it.'),
    message: z.string(),
    createdAt: instant,
    reply: z.string().nullable(),
    repliedAt: instant.nullable(),
    closed: z.boolean(),
  })
  .meta({ id: 'QuestionReport' });
export type QuestionReport = z.infer<typeof reportSchema>;
