import { Body, Get, Param, Post, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import type { Language } from '../../evaluation/language.js';
import { writeOfflineWorkbook } from '../../outputs/judge-workbook/write.js';
import { startDownload } from '../../platform/http/download.js';
import { Lang } from '../../platform/http/language.js';
import { Returns, ReturnsFile } from '../../platform/http/returns.js';
import { TakesUpload, type Upload, Uploaded } from '../../platform/http/upload.js';
import { ONLY_IF_JUDGED } from '../judging.guards.js';
import { WorkbookJudges } from './offline-judges.service.js';
import {
  type OfflineJudges,
  offlineJudgesSchema,
  type WorkbookReceipt,
  workbookReceiptSchema,
  type WorkbookRequest,
  workbookRequestSchema,
} from './offline.dto.js';
import { WorkbookExport } from './workbook-export.service.js';
import { WorkbookImport } from './workbook-import.service.js';

const UserId = (): ParameterDecorator => Param('user', { schema: z.uuid() });

@TaskController('Judging offline', 'judging/offline')
@UseGuards(ONLY_IF_JUDGED)
export class OfflineController {
  constructor(
    private readonly judges: WorkbookJudges,
    private readonly exports: WorkbookExport,
    private readonly imports: WorkbookImport,
  ) {}

  @Post('workbook')
  @Allow('judge')
  @ReturnsFile('Reserve questions for me, and download them as a workbook')
  exportMine(
    @Scope() scope: TaskScope,
    @Body({ schema: workbookRequestSchema }) request: WorkbookRequest,
    @Res() response: Response,
  ): Promise<void> {
    return this.send(scope, scope, request, response);
  }

  @Post('labels')
  @Allow('judge')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB')
  @Returns('Import the labels of my workbook', workbookReceiptSchema)
  importMine(
    @Scope() scope: TaskScope,
    @Uploaded() { source }: Upload,
    @Lang() language: Language,
  ): Promise<WorkbookReceipt> {
    return this.imports.receive(scope, scope, source, language);
  }

  @Get('judges')
  @Allow('organizer')
  @Returns('The accounts that may judge this task', offlineJudgesSchema)
  list(@Scope() scope: TaskScope): Promise<OfflineJudges> {
    return this.judges.list(scope);
  }

  @Post('judges/:user/workbook')
  @Allow('organizer')
  @ReturnsFile('Reserve questions for a judge, and download them as a workbook')
  async exportFor(
    @Scope() scope: TaskScope,
    @UserId() user: string,
    @Body({ schema: workbookRequestSchema }) request: WorkbookRequest,
    @Res() response: Response,
  ): Promise<void> {
    await this.send(scope, await this.judges.scopeOf(scope, user), request, response);
  }

  @Post('judges/:user/labels')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB')
  @Returns("Import the labels of a judge's workbook", workbookReceiptSchema)
  async importFor(
    @Scope() scope: TaskScope,
    @UserId() user: string,
    @Uploaded() { source }: Upload,
    @Lang() language: Language,
  ): Promise<WorkbookReceipt> {
    return this.imports.receive(scope, await this.judges.scopeOf(scope, user), source, language);
  }

  private async send(caller: TaskScope, judge: TaskScope, request: WorkbookRequest, response: Response): Promise<void> {
    const share = await this.exports.reserve(caller, judge, request);
    startDownload(response, `${judge.campaign.slug}-${judge.task.slug}-${judge.user.login}.xlsx`);
    await writeOfflineWorkbook(share, request.language ?? judge.campaign.language, response);
  }
}
