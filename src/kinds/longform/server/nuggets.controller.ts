import type { Readable } from 'node:stream';
import { Body, Get, Param, Post, Put, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../../campaigns/scope.js';
import type { Language } from '../../../evaluation/language.js';
import { showProblem } from '../../../formats/problem.js';
import { audit } from '../../../platform/audit.js';
import { InBackground } from '../../../platform/background/in-background.js';
import { sendDownload } from '../../../platform/http/download.js';
import { Lang } from '../../../platform/http/language.js';
import { hintsIn } from '../../../platform/http/reading.js';
import { Returns, ReturnsFile } from '../../../platform/http/returns.js';
import { TakesUpload, type Upload, Uploaded } from '../../../platform/http/upload.js';
import { questionsOf } from '../../../questions/questions.store.js';
import { Scores } from '../../../scores/scores.service.js';
import { NuggetAccess, requireLongAnswers } from './nugget-access.service.js';
import { NuggetEditor } from './nugget-editor.service.js';
import { nuggetFindings } from './nugget-findings.js';
import { citedDocument, nuggetCounts, nuggetSheet } from './nugget-sheets.js';
import { nuggetWorkbook } from './nugget-workbook.js';
import * as dto from './nuggets.dto.js';

@TaskController('Nuggets', 'nuggets')
export class NuggetsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly access: NuggetAccess,
    private readonly editor: NuggetEditor,
    private readonly scores: Scores,
  ) {}

  @Get()
  @Allow('organizer', 'judge')
  @Returns('The questions that count, and how many nuggets each has', z.array(dto.nuggetCountSchema))
  @InBackground()
  async counts(@Scope() scope: TaskScope): Promise<dto.NuggetCount[]> {
    await this.access.toList(scope);
    return nuggetCounts(this.dataSource.manager, scope.task);
  }

  @Get('questions/:question')
  @Allow('organizer', 'judge')
  @Returns('A question’s nuggets, and its answers without their runs', dto.nuggetSheetSchema)
  @InBackground()
  async sheet(@Scope() scope: TaskScope, @Param('question') id: string): Promise<dto.NuggetSheet> {
    await this.access.toOpen(scope);
    return nuggetSheet(this.dataSource.manager, scope, id);
  }

  @Get('questions/:question/document')
  @Allow('organizer', 'judge')
  @Returns('A document that an answer to the question cites', dto.citedSchema)
  @InBackground()
  async document(
    @Scope() scope: TaskScope,
    @Param('question') question: string,
    @Query({ schema: dto.citedQuerySchema }) { id }: dto.CitedQuery,
  ): Promise<dto.Cited> {
    await this.access.toOpen(scope);
    return citedDocument(this.dataSource.manager, scope.task, question, id);
  }

  @Put('questions/:question')
  @Allow('organizer', 'judge')
  @Returns('Save a question’s nuggets', dto.savedNuggetsSchema)
  @InBackground()
  async save(
    @Scope() scope: TaskScope,
    @Param('question') id: string,
    @Body({ schema: dto.nuggetEditSchema }) edit: dto.NuggetEdit,
  ): Promise<dto.SavedNuggets> {
    await this.access.toOpen(scope);
    return { nuggets: await this.editor.edit(scope, id, edit) };
  }

  @Post('file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB', dto.nuggetFileFields)
  @Returns('Replace the nuggets of the questions that a table names', dto.nuggetFileReportSchema)
  @InBackground()
  async upload(
    @Scope() scope: TaskScope,
    @Uploaded() { source, fields }: Upload<dto.NuggetFileFields>,
    @Lang() language: Language,
  ): Promise<dto.NuggetFileReport> {
    requireLongAnswers(scope);
    const table = { ...source, hints: hintsIn(fields) };
    const { changed, problems } = await this.editor.importTable(scope, table, fields.confirm === 'true');
    return { changed, problems: problems.map((problem) => showProblem(problem, language)) };
  }

  @Get('file')
  @Allow('organizer')
  @ReturnsFile('The table of nuggets, as a workbook that can be uploaded again')
  async download(@Scope() scope: TaskScope, @Res() response: Response): Promise<void> {
    requireLongAnswers(scope);
    await sendDownload(response, `${scope.task.slug}-nuggets.xlsx`, await this.workbook(scope));
  }

  @Get('findings')
  @Allow('organizer')
  @Returns('How many runs give each nugget', dto.nuggetFindingsSchema)
  @InBackground()
  async findings(@Scope() scope: TaskScope): Promise<dto.NuggetFindings> {
    requireLongAnswers(scope);
    return this.scores.read([scope.task.id], (manager) => nuggetFindings(manager, scope.task));
  }

  @InBackground()
  private async workbook(scope: TaskScope): Promise<Readable> {
    const { manager } = this.dataSource;
    await audit(manager, scope, 'download', { en: 'Downloaded the nuggets', fr: 'A téléchargé les pépites' });
    return nuggetWorkbook(scope.task.title, await questionsOf(manager, scope.task));
  }
}
