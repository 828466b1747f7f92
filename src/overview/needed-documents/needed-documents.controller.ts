import { Body, Delete, Get, Post, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { streamOf } from '../../formats/archive/bytes.js';
import { requireExternal } from '../../judging/documents/document-upload.service.js';
import { sendDownload } from '../../platform/http/download.js';
import { Returns, ReturnsFile } from '../../platform/http/returns.js';
import { waitFields } from '../../scores/scores.dto.js';
import { Scores } from '../../scores/scores.service.js';
import type { WaitQuery } from '../overview.dto.js';
import { updateCounts } from '../update-counts.js';
import * as dto from './needed-documents.dto.js';
import { NeededDocuments } from './needed-documents.service.js';

@TaskController('Corpora', 'corpus')
export class NeededDocumentsController {
  constructor(
    private readonly scores: Scores,
    private readonly documents: NeededDocuments,
  ) {}

  @Get('needed')
  @Allow('organizer')
  @Returns('How many documents of the external corpus the pool needs and lacks', dto.neededSchema)
  async summary(@Scope() scope: TaskScope, @Query({ schema: waitFields }) query: WaitQuery): Promise<dto.NeededDto> {
    const updating = await this.count(scope, query);
    return { ...(await this.documents.summary(scope)), updating };
  }

  @Get('needed/file')
  @Allow('organizer')
  @ReturnsFile('Their ids, one a line')
  async download(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.idListSchema }) { list }: { list: dto.IdList },
    @Res() response: Response,
  ): Promise<void> {
    await this.count(scope);
    await sendDownload(response, `${scope.task.slug}-${list}.txt`, streamOf([await this.documents.file(scope, list)]));
  }

  @Post('missing')
  @Allow('organizer')
  @Returns('Declare that needed documents do not exist: judges get their items, and are told so', dto.declaredSchema)
  async declareMissing(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.declarationSchema }) declaration: dto.Declaration,
  ): Promise<{ declared: number }> {
    await this.count(scope);
    return { declared: await this.documents.declareMissing(scope, declaration) };
  }

  @Delete('missing')
  @Allow('organizer')
  @Returns('Wait again for the documents that were declared missing', dto.awaitedSchema)
  awaitMissing(@Scope() scope: TaskScope): Promise<dto.AwaitedDto> {
    return this.documents.awaitMissing(scope);
  }

  /** Returns whether the counts are still updating. */
  private count({ task }: TaskScope, query: WaitQuery = {}): Promise<boolean> {
    requireExternal(task);
    return updateCounts(this.scores, task, query);
  }
}
