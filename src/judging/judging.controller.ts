import { Body, Delete, Get, Param, Post, UseGuards } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { lockTask } from '../campaigns/tasks.service.js';
import type { Language } from '../evaluation/language.js';
import { type Problem, showProblem } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import { kindOf } from '../kinds/index.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { Spool } from '../platform/files/spool.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { refuseErrors } from '../platform/refusal.js';
import { type NewFlag, newFlagSchema } from '../questions/reports.dto.js';
import { QuestionReports } from '../questions/reports.service.js';
import { JudgeWork } from './judge-work.service.js';
import * as dto from './judging.dto.js';
import { ONLY_IF_JUDGED } from './judging.guards.js';
import { readJudgmentFile } from './judgment-file.js';
import { appendJudgments, tableContextOf } from './judgment-import.js';
import { Labels } from './labels.service.js';
import { describeImport, importModelLabels } from './models/import-labels.js';

@TaskController('Judging', 'judging')
export class JudgingController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly work: JudgeWork,
    private readonly labels: Labels,
    private readonly reports: QuestionReports,
  ) {}

  @Get()
  @Allow('judge')
  @Returns('My questions and my progress', dto.judgeOverviewSchema)
  overview(@Scope() scope: TaskScope): Promise<dto.JudgeOverview> {
    return this.work.overview(scope);
  }

  @Post('claim')
  @UseGuards(ONLY_IF_JUDGED)
  @Allow('judge')
  @Returns('Take the next question, or get back the one that I hold', dto.claimSchema)
  claim(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.claimRequestSchema }) { skip }: dto.ClaimRequest,
  ): Promise<dto.ClaimDto> {
    return this.work.claim(scope, skip);
  }

  @Get('questions/:question')
  @UseGuards(ONLY_IF_JUDGED)
  @Allow('judge')
  @Returns('One of my questions, with my labels', dto.judgeViewSchema)
  view(@Scope() scope: TaskScope, @Param('question') question: string): Promise<dto.JudgeView> {
    return this.work.view(scope, question);
  }

  @Post('labels')
  @UseGuards(ONLY_IF_JUDGED)
  @Allow('judge')
  @Returns('Record my labels', dto.savedLabelsSchema)
  save(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.newLabelsSchema }) { labels }: dto.NewLabels,
  ): Promise<dto.SavedLabels> {
    return this.labels.saveAsJudge(scope, labels);
  }

  @Post('file')
  @UseGuards(ONLY_IF_JUDGED)
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB')
  @Returns('Import a table of judgments that were made elsewhere', dto.judgmentFileSchema)
  @InBackground()
  async import(
    @Scope() scope: TaskScope,
    @Uploaded() { source }: Upload,
    @Lang() language: Language,
  ): Promise<dto.JudgmentFileReport> {
    const spool = new Spool();
    const { problems, ...counts } = await this.importFile(scope, source, spool).finally(() => spool.close());
    return { ...counts, problems: problems.map((problem) => showProblem(problem, language)) };
  }

  private async importFile(
    scope: TaskScope,
    source: Source,
    spool: Spool,
  ): Promise<{ judgments: number; modelLabels?: number; problems: Problem[] }> {
    const context = await tableContextOf(this.dataSource.manager, scope);
    const { problems, judgments: given } = await readJudgmentFile(kindOf(scope.task.kind), source, context, spool);
    refuseErrors(problems, 'invalid-judgments', {
      en: 'The file of judgments has errors; nothing was changed.',
      fr: 'Le fichier de jugements contient des erreurs ; rien n’a été modifié.',
    });
    return this.dataSource.transaction(async (transaction) => {
      const task = await lockTask(transaction, scope.task.id, 'read');
      const count = await appendJudgments(transaction, { campaign: scope.campaign, task }, given, () => true);
      await audit(transaction, scope, 'change', {
        en: `Judgments imported: ${count}`,
        fr: `Jugements importés : ${count}`,
      });
      if (given.counts.modelLabels === 0) return { judgments: count, problems };
      const imported = await importModelLabels(transaction, { campaign: scope.campaign, task }, given, () => true);
      await audit(transaction, scope, 'change', describeImport(imported));
      return { judgments: count, modelLabels: imported.labels, problems };
    });
  }

  @Post('questions/:question/lease')
  @UseGuards(ONLY_IF_JUDGED)
  @Allow('judge')
  @ReturnsNothing('Keep a question that I am still reading')
  hold(@Scope() scope: TaskScope, @Param('question') question: string): Promise<void> {
    return this.work.hold(scope, question);
  }

  @Delete('questions/:question/lease')
  @Allow('judge')
  @ReturnsNothing('Leave what I have not labelled of a question to the other judges')
  leave(@Scope() scope: TaskScope, @Param('question') question: string): Promise<void> {
    return this.work.leave(scope, question);
  }

  @Post('questions/:question/flag')
  @Allow('judge')
  @ReturnsNothing('Tell the organizers that something is wrong with one of my questions')
  async flag(
    @Scope() scope: TaskScope,
    @Param('question') id: string,
    @Body({ schema: newFlagSchema }) { message }: NewFlag,
  ): Promise<void> {
    const { question } = await this.work.view(scope, id);
    await this.reports.flag(scope, question.id, message);
  }
}
