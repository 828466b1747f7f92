import { z } from 'zod';
import { namedObject } from '../../platform/http/schemas.js';

export const providedStatusSchema = namedObject('ProvidedDocuments', {
  ranking: z
    .object({
      fileName: z.string().nullable().describe('Null when the built-in search made it.'),
      createdAt: z.string(),
      questions: z.number().describe('Those that have documents, without the withdrawn ones.'),
      changedQuestions: z.number().describe('Those that were added or reworded since.'),
      corpusChanged: z.boolean(),
    })
    .nullable()
    .describe('Null when there is none, and for teams until the questions are released.'),
});
export type ProvidedStatus = z.infer<typeof providedStatusSchema>;

export const providedFileSchema = z.strictObject({
  format: z.enum(['trec', 'jsonl']).optional().describe('A TREC run by default; JSON Lines have the texts.'),
});
export type ProvidedFile = z.infer<typeof providedFileSchema>;
