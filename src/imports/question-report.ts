import { z } from 'zod';
import type { Language } from '../evaluation/language.js';
import type { QuestionType } from '../evaluation/model.js';
import { showProblem } from '../formats/problem.js';
import type { Reading } from '../formats/reading.js';
import { readingSchema, showReading } from '../platform/http/reading.js';
import { problemSchema } from '../platform/http/schemas.js';
import type { QuestionUploadOutcome } from './question-upload.service.js';

const named = z.array(z.object({ id: z.string(), text: z.string() }));

export const questionReportSchema = z
  .object({
    counts: z
      .object({ factual: z.number(), list: z.number(), definition: z.number(), yesno: z.number() })
      .describe("The file's questions by type, without the withdrawn ones."),
    added: named,
    changed: named,
    removed: named,
    consequences: z.array(z.string()),
    reading: readingSchema.nullable(),
    problems: z.array(problemSchema).describe('Warnings: a file with an error is refused.'),
  })
  .meta({ id: 'QuestionFileReport' });
export type QuestionReport = z.infer<typeof questionReportSchema>;

export function questionReportOf(
  { questions, changes, problems, reading = null }: QuestionUploadOutcome & { reading?: Reading | null },
  language: Language,
): QuestionReport {
  const count = (type: QuestionType): number =>
    questions.filter((question) => question.type === type && question.withdrawn === null).length;
  return {
    counts: { factual: count('factual'), list: count('list'), definition: count('definition'), yesno: count('yesno') },
    added: changes.added,
    changed: changes.edited.map(({ after }) => after),
    removed: changes.removed,
    consequences: changes.consent.consequences.map((consequence) => consequence[language]),
    reading: showReading(reading, language),
    problems: problems.map((problem) => showProblem(problem, language)),
  };
}
