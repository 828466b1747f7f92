import { Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import type { ReadingHints } from '../formats/reading.js';
import { readWith } from '../formats/source.js';
import { Lang } from '../platform/http/language.js';
import { hintsIn, readingFields } from '../platform/http/reading.js';
import { Returns } from '../platform/http/returns.js';
import { confirmFields } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { type QuestionFilePreview, questionFilePreviewOf, questionFilePreviewSchema } from './question-file-preview.js';
import { QuestionUpload } from './question-upload.service.js';

const replacementFields = confirmFields.extend(readingFields.shape).extend({
  version: z
    .string()
    .max(100)
    .optional()
    .describe('From the preview. Refuses the file if a question has changed since.'),
});

@TaskController('Questions', 'question-file')
export class QuestionUploadController {
  constructor(private readonly upload: QuestionUpload) {}

  @Post('preview')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', readingFields)
  @Returns('What a question file would change; nothing is saved', questionFilePreviewSchema)
  async preview(
    @Scope() scope: TaskScope,
    @Uploaded() { source, fields }: Upload<ReadingHints>,
    @Lang() language: Language,
  ): Promise<QuestionFilePreview> {
    return questionFilePreviewOf(
      await readWith(source, fields, (file) => this.upload.apply(scope, file, { dryRun: true })),
      language,
    );
  }

  @Post()
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', replacementFields)
  @Returns("Replace the task's questions with those of a file", questionFilePreviewSchema)
  async replace(
    @Scope() scope: TaskScope,
    @Uploaded() { source, fields }: Upload<z.infer<typeof replacementFields>>,
    @Lang() language: Language,
  ): Promise<QuestionFilePreview> {
    const options = { confirm: fields.confirm === 'true', version: fields.version };
    return questionFilePreviewOf(
      await readWith(source, hintsIn(fields), (file) => this.upload.apply(scope, file, options)),
      language,
    );
  }
}
