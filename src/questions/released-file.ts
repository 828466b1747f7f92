import { z } from 'zod';
import { LANGUAGES } from '../evaluation/language.js';
import type { ListedQuestion } from './questions.dto.js';

export const releasedFileSchema = z.strictObject({
  format: z.enum(['jsonl', 'tsv']).optional().describe('By default, `jsonl`.'),
  language: z.enum(LANGUAGES).optional(),
});
export type ReleasedFile = z.infer<typeof releasedFileSchema>;

/** Scripts split TSV on tabs and line ends, so a question's own become spaces. */
export function releasedLines(questions: ListedQuestion[], format: 'jsonl' | 'tsv'): string[] {
  if (format === 'jsonl') {
    return questions.map(
      ({ id, text, type, expectedCount, fields }) =>
        `${JSON.stringify({ id, text, type, expected_count: expectedCount ?? undefined, ...fields })}\n`,
    );
  }
  const names = [...new Set(questions.flatMap(({ fields }) => Object.keys(fields ?? {})))];
  const rows = questions.map(({ id, text, type, expectedCount, fields }) => [
    id,
    text,
    type,
    String(expectedCount ?? ''),
    ...names.map((name) => fields?.[name] ?? ''),
  ]);
  return [['id', 'text', 'type', 'expected_count', ...names], ...rows].map(
    (cells) => `${cells.map((cell) => cell.replace(/[\t\r\n]+/g, ' ')).join('\t')}\n`,
  );
}
