import { Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import type { QuestionType } from '../evaluation/model.js';
import { showProblem } from '../formats/problem.js';
import type { Reading, ReadingHints } from '../formats/reading.js';
import { readWith } from '../formats/source.js';
import { Lang } from '../platform/http/language.js';
import { hintsIn, readingFields, readingSchema, showReading } from '../platform/http/reading.js';
import { Returns } from '../platform/http/returns.js';
import { type ConfirmFields, confirmFields, problemSchema } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { QuestionUpload, type QuestionUploadOutcome } from './question-upload.service.js';

const named = z.array(z.object({ id: z.string(), text: z.string() }));

const reportSchema = z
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
type Report = z.infer<typeof reportSchema>;

function reportOf(
  { questions, changes, problems, reading }: QuestionUploadOutcome & { reading: Reading | null },
  language: Language,
): Report {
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

@TaskController('Questions', 'question-file')
export class QuestionUploadController {
  constructor(private readonly upload: QuestionUpload) {}

  @Post('preview')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', readingFields)
  @Returns('What a question file would change; nothing is saved', reportSchema)
  async preview(
    @Scope() scope: TaskScope,
    @Uploaded() { source, fields }: Upload<ReadingHints>,
    @Lang() language: Language,
  ): Promise<Report> {
    return reportOf(
      await readWith(source, fields, (file) => this.upload.apply(scope, file, { dryRun: true })),
      language,
    );
  }

  @Post()
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', confirmFields.extend(readingFields.shape))
  @Returns("Replace the task's questions with those of a file", reportSchema)
  async replace(
    @Scope() scope: TaskScope,
    @Uploaded() { source, fields }: Upload<ConfirmFields & ReadingHints>,
    @Lang() language: Language,
  ): Promise<Report> {
    const confirm = fields.confirm === 'true';
    return reportOf(
      await readWith(source, hintsIn(fields), (file) => this.upload.apply(scope, file, { confirm })),
      language,
    );
  }
}
