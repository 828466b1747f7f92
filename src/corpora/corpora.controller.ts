import { Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { organizes, Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { audit } from '../platform/audit.js';
import { type RangedFile, sendResumable } from '../platform/http/download.js';
import { Returns, ReturnsFile } from '../platform/http/returns.js';
import { namedObject } from '../platform/http/schemas.js';
import { found } from '../platform/refusal.js';
import { CorpusFiles } from './corpus-files.service.js';
import { corpusEmbargo, Licences } from './licences.service.js';

const checksumSchema = namedObject('CorpusChecksum', { size: z.number(), sha256: z.string() });

@TaskController('Corpora', 'corpus')
export class CorporaController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: CorpusFiles,
    private readonly licences: Licences,
  ) {}

  @Get('file')
  @Allow('organizer', 'participant')
  @ReturnsFile('The corpus as JSON Lines, once it is released and its licence is accepted; `Range` resumes it')
  async download(@Scope() scope: TaskScope, @Res() response: Response): Promise<void> {
    const file = await this.fileOf(scope);
    await audit(this.dataSource.manager, scope, 'download', {
      en: 'Downloaded the corpus',
      fr: 'A téléchargé le corpus',
    });
    await sendResumable(response, `${scope.task.slug}-corpus.jsonl`, file);
  }

  @Get('checksum')
  @Allow('organizer', 'participant')
  @Returns('The size in bytes and the SHA-256 of the corpus’s download', checksumSchema)
  checksum(@Scope() scope: TaskScope): Promise<z.infer<typeof checksumSchema>> {
    return this.fileOf(scope);
  }

  private async fileOf(scope: TaskScope): Promise<RangedFile> {
    if (!organizes(scope) && !scope.timeline.corpusReleased) throw corpusEmbargo();
    const corpusId = found(scope.task.corpusId);
    if (!organizes(scope)) await this.licences.requireAccepted(scope);
    return this.files.of(corpusId);
  }
}
