import { Body, Delete, Get, Post, Put, Query } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { type StartedJob, startedJobSchema } from '../accounts/jobs.controller.js';
import { fromUploadSchema } from '../accounts/uploads.controller.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { confirmSchema, slugSchema } from '../campaigns/settings.dto.js';
import { LONGEST_CORPUS_NAME } from '../formats/campaign/external-corpus.js';
import { shortText } from '../kinds/schemas.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { Uploads } from '../platform/files/uploads.service.js';
import { encodingFields } from '../platform/http/reading.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { type ConfirmFields, confirmFields, namedObject, namedStrictObject } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { Corpora } from './corpora.service.js';
import { TaskCorpus } from './task-corpus.service.js';

const previewSchema = namedObject('CorpusPreview', {
  version: z.string().nullable().describe('Null when the task has no corpus.'),
  documentCount: z.number().describe('0 when the task has no corpus.'),
  documents: z.array(z.object({ id: z.string(), title: z.string().nullable(), text: z.string() })),
});

const base = z
  .string()
  .describe('The `version` of the preview that you read. If the task now has another corpus, it stays.');
const corpusUploadSchema = fromUploadSchema
  .extend({ base: base.nullish(), ...encodingFields.shape })
  .meta({ id: 'FromUpload' });
const removalSchema = z.object({
  base: base.optional().describe('The `version` of the preview, or the name of the external corpus, that you read.'),
});
const reuseSchema = namedStrictObject('CorpusReuse', {
  task: slugSchema,
  confirm: confirmSchema,
  base: base.nullish(),
});

const externalSchema = namedStrictObject('ExternalCorpus', {
  name: shortText(LONGEST_CORPUS_NAME).describe('Its name or its address, for teams. The server never calls it.'),
  base: z.string().nullish().describe('The name that you read. If the task now has another, it stays.'),
});

@TaskController('Corpora', 'corpus')
export class TaskCorpusController {
  constructor(
    private readonly corpora: Corpora,
    private readonly taskCorpus: TaskCorpus,
    private readonly files: FileStore,
    private readonly uploads: Uploads,
  ) {}

  @Get('preview')
  @Allow('organizer')
  @Returns('The number of documents, and the start of the first few', previewSchema)
  async preview(@Scope() { task: { corpusId } }: TaskScope): Promise<z.infer<typeof previewSchema>> {
    if (corpusId === null) return { version: null, documentCount: 0, documents: [] };
    const { documentCount } = await this.corpora.get(corpusId);
    return { version: corpusId, documentCount, documents: await this.corpora.firstDocuments(corpusId) };
  }

  @Post('file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB', confirmFields.extend(encodingFields.shape))
  @Returns('Replace the corpus with a file or an archive', startedJobSchema, 202)
  async upload(@Scope() scope: TaskScope, @Uploaded() { source, fields }: Upload<ConfirmFields>): Promise<StartedJob> {
    const change = { confirm: fields.confirm === 'true', encoding: source.hints?.encoding };
    return { job: await this.taskCorpus.startImport(scope, () => this.files.stage(source), change) };
  }

  @Post('from-upload')
  @Allow('organizer')
  @Returns('Replace the corpus with a file or an archive that was sent in parts', startedJobSchema, 202)
  async fromUpload(
    @Scope() scope: TaskScope,
    @Body({ schema: corpusUploadSchema }) { upload, ...change }: z.infer<typeof corpusUploadSchema>,
  ): Promise<StartedJob> {
    return { job: await this.taskCorpus.startImport(scope, () => this.uploads.file(scope.user.id, upload), change) };
  }

  @Put()
  @Allow('organizer')
  @ReturnsNothing('Use the corpus of another task of the campaign')
  reuse(@Scope() scope: TaskScope, @Body({ schema: reuseSchema }) body: z.infer<typeof reuseSchema>): Promise<void> {
    return this.taskCorpus.reuse(scope, body.task, body);
  }

  @Put('external')
  @Allow('organizer')
  @ReturnsNothing('Declare that teams get the corpus elsewhere, or give that corpus another name')
  declareExternal(
    @Scope() scope: TaskScope,
    @Body({ schema: externalSchema }) { name, base }: z.infer<typeof externalSchema>,
  ): Promise<void> {
    return this.taskCorpus.declareExternal(scope, name, base);
  }

  @Delete()
  @Allow('organizer')
  @ReturnsNothing('Remove the corpus: only short answers are then judged')
  remove(
    @Scope() scope: TaskScope,
    @Query({ schema: removalSchema }) query: z.infer<typeof removalSchema>,
  ): Promise<void> {
    return this.taskCorpus.remove(scope, query.base);
  }
}
