import { Body, Post } from '@nestjs/common';
import type { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { type StartedJob, startedJobSchema } from '../../accounts/jobs.controller.js';
import { fromUploadSchema } from '../../accounts/uploads.controller.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { FileStore } from '../../platform/files/file-store.service.js';
import { Uploads } from '../../platform/files/uploads.service.js';
import { encodingFields } from '../../platform/http/reading.js';
import { Returns } from '../../platform/http/returns.js';
import { type ConfirmFields, confirmFields } from '../../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../../platform/http/upload.js';
import { DocumentUpload } from './document-upload.service.js';

const documentsUploadSchema = fromUploadSchema.extend(encodingFields.shape).meta({ id: 'DocumentsFromUpload' });

/** These are not the routes of a hosted corpus, so that no stale page can give the cited documents to the teams. */
@TaskController('Corpora', 'corpus/cited')
export class DocumentUploadController {
  constructor(
    private readonly documents: DocumentUpload,
    private readonly files: FileStore,
    private readonly uploads: Uploads,
  ) {}

  @Post('file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB', confirmFields.extend(encodingFields.shape))
  @Returns('Add the documents of an external corpus that the pool cites, from a file', startedJobSchema, 202)
  async upload(@Scope() scope: TaskScope, @Uploaded() { source, fields }: Upload<ConfirmFields>): Promise<StartedJob> {
    const options = { confirm: fields.confirm === 'true', encoding: source.hints?.encoding };
    return { job: await this.documents.start(scope, () => this.files.stage(source), options) };
  }

  @Post('from-upload')
  @Allow('organizer')
  @Returns('The same, from a file that was sent in parts', startedJobSchema, 202)
  async fromUpload(
    @Scope() scope: TaskScope,
    @Body({ schema: documentsUploadSchema }) { upload, ...options }: z.infer<typeof documentsUploadSchema>,
  ): Promise<StartedJob> {
    return { job: await this.documents.start(scope, () => this.uploads.file(scope.user.id, upload), options) };
  }
}
