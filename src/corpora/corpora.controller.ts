import { Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Allow } from '../accounts/access.js';
import { organizes, Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { sendDownload } from '../platform/http/download.js';
import { ReturnsFile } from '../platform/http/returns.js';
import { found, Refusal } from '../platform/refusal.js';
import { Corpora } from './corpora.service.js';

@TaskController('Corpora', 'corpus')
export class CorporaController {
  constructor(private readonly corpora: Corpora) {}

  @Get('file')
  @Allow('organizer', 'participant')
  @ReturnsFile('The corpus as JSON Lines, once it is released')
  async download(@Scope() scope: TaskScope, @Res() response: Response): Promise<void> {
    if (!organizes(scope) && !scope.timeline.corpusReleased) {
      throw new Refusal(403, 'embargo', {
        en: 'The corpus is not released yet.',
        fr: 'Le corpus n’est pas encore diffusé.',
      });
    }
    const { slug, corpusId } = scope.task;
    await sendDownload(response, `${slug}-corpus.jsonl`, this.corpora.asJsonLines(found(corpusId)));
  }
}
