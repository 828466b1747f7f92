import { Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { Allow } from '../accounts/access.js';
import { organizes, Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { audit } from '../platform/audit.js';
import { sendDownload } from '../platform/http/download.js';
import { ReturnsFile } from '../platform/http/returns.js';
import { found, Refusal } from '../platform/refusal.js';
import { Corpora } from './corpora.service.js';
import { Licences } from './licences.service.js';

@TaskController('Corpora', 'corpus')
export class CorporaController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly corpora: Corpora,
    private readonly licences: Licences,
  ) {}

  @Get('file')
  @Allow('organizer', 'participant')
  @ReturnsFile('The corpus as JSON Lines, once it is released and its licence is accepted')
  async download(@Scope() scope: TaskScope, @Res() response: Response): Promise<void> {
    if (!organizes(scope) && !scope.timeline.corpusReleased) {
      throw new Refusal(403, 'embargo', {
        en: 'The corpus is not released yet.',
        fr: 'Le corpus n’est pas encore diffusé.',
      });
    }
    const corpusId = found(scope.task.corpusId);
    if (!organizes(scope)) await this.licences.requireAccepted(scope);
    await audit(this.dataSource.manager, scope, 'download', {
      en: 'Downloaded the corpus',
      fr: 'A téléchargé le corpus',
    });
    await sendDownload(response, `${scope.task.slug}-corpus.jsonl`, this.corpora.asJsonLines(corpusId));
  }
}
