import { z } from 'zod';
import { LANGUAGES } from '../evaluation/language.js';
import type { ReleasedQuestion } from './questions.dto.js';

export const releasedFileSchema = z.strictObject({
  format: z.enum(['jsonl', 'tsv']).optional().describe('By default, `jsonl`.'),
  language: z.enum(LANGUAGES).optional(),
});
export type ReleasedFile = z.infer<typeof releasedFileSchema>;

/** Scripts split TSV on tabs and line ends, so a question's own become spaces. */
export function releasedLines(questions: ReleasedQuestion[], format: 'jsonl' | 'tsv'): string[] {
  if (format === 'jsonl') {
    return questions.map(
      ({ id, text, type, expectedCount }) =>
        `${JSON.stringify({ id, text, type, expected_count: expectedCount ?? undefined })}\n`,
    );
  }
  const lines = questions.map(
    ({ id, text, type, expectedCount }) =>
      `${id}\t${text.replace(/[\t\r\n]+/g, ' ')}\t${type}\t${expectedCount ?? ''}\n`,
  );
  return ['id\ttext\ttype\texpected_count\n', ...lines];
}
