import { Get, Param, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow, ROLES } from '../../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../../campaigns/scope.js';
import type { ExplainedJudgment } from '../../evaluation/explanation.js';
import type { Language } from '../../evaluation/language.js';
import { runLabel } from '../../outputs/workbook/series.js';
import { explainerOf } from '../../kinds/explain.js';
import { Lang } from '../../platform/http/language.js';
import { Returns } from '../../platform/http/returns.js';
import { ApiController } from '../../platform/http/routes.js';
import { found } from '../../platform/refusal.js';
import { RunComponents } from '../../runs/run-components.service.js';
import { Results } from '../results.service.js';
import { openedTask, openRun, type VisibleTask } from '../visible-results.js';
import * as dto from './analysis.dto.js';
import { Statistics } from './statistics.service.js';

async function statisticsOf(task: VisibleTask): Promise<dto.StatisticsDto> {
  const { significance, ...rest } = await task.statistics();
  return { ...significance, ...rest };
}

@CampaignController('Results', 'results')
export class AnalysisController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly results: Results,
    private readonly statistics: Statistics,
    private readonly components: RunComponents,
  ) {}

  @Get('statistics')
  @Allow(...ROLES)
  @Returns("A task's confidence intervals, tests between its runs, and each run's profile", dto.statisticsSchema)
  async ofTask(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.taskQuerySchema }) query: dto.TaskQuery,
  ): Promise<dto.StatisticsDto> {
    return statisticsOf(await this.results.taskVisibleTo(scope, query));
  }

  @Get('matrix')
  @Allow('organizer', 'participant')
  @Returns('The scores, question by question, of the runs that I may open', dto.matrixSchema)
  async matrix(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.taskQuerySchema }) query: dto.TaskQuery,
  ): Promise<dto.MatrixDto> {
    const { questions, runs } = await (await this.results.taskVisibleTo(scope, query)).detail('scores');
    return {
      questions: questions.map(({ question }) => question),
      runs: [...runs].map(([id, { byQuestion }]) => ({ id, byQuestion })),
    };
  }

  @Get('comparison')
  @Allow('organizer', 'participant')
  @Returns('The paired test between two runs that I may open', dto.significanceSchema)
  async comparison(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.comparisonQuerySchema }) { a, b, ...query }: dto.ComparisonQuery,
  ): Promise<dto.SignificanceDto> {
    const task = await this.results.taskVisibleTo(scope, query);
    const detail = await task.detail('scores');
    for (const id of [a, b]) found(detail.runs.get(id));
    return this.statistics.ofPairs(detail, task.shown.layout, [[a, b]]);
  }

  @Get('variants')
  @Allow('organizer', 'participant')
  @Returns('Each variant that I may open, against the run that it varies', dto.variantsSchema)
  async variants(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.taskQuerySchema }) query: dto.TaskQuery,
  ): Promise<dto.VariantsDto> {
    const task = await this.results.taskVisibleTo(scope, query);
    const detail = await task.detail('scores');
    const teams: dto.VariantsDto = [];
    // One table a team, so that its adjusted p is the same for the team and for an organizer.
    for (const variants of await this.components.variantsByTeam(this.dataSource.manager, [...detail.runs.keys()])) {
      const pairs = variants.map(({ run, of }) => [run, of] as const);
      teams.push({ variants, ...(await this.statistics.ofPairs(detail, task.shown.layout, pairs)) });
    }
    return teams;
  }

  @Get('runs/:run/judgments')
  @Allow('organizer', 'participant')
  @Returns("The labels and decisions behind a run's verdicts on one question", dto.responseJudgmentsSchema)
  async judgments(
    @Scope() scope: CampaignScope,
    @Param('run') id: string,
    @Query({ schema: dto.judgmentsQuerySchema }) { question, ...query }: dto.JudgmentsQuery,
    @Lang() language: Language,
  ): Promise<dto.ResponseJudgments> {
    const { task, detail, content } = await openRun(await this.results.visibleTo(scope, query, language), id);
    const judged = found(detail.questions.find((one) => one.question.id === question));
    const explain = explainerOf(await openedTask(task, detail, question), judged, content.judged.later);
    const nameOf = await this.results.judgeNamer(scope.campaign, task.organizes);
    const named = (all: ExplainedJudgment[]): ExplainedJudgment[] =>
      all.map((judgment) => ({ ...judgment, judge: nameOf(judgment.judge) }));
    const verdicts = explain(content.judged).map(({ verdict, against, judgments, borrowedFrom, ...explained }) => ({
      ...explained,
      ...verdict,
      against: against.map((other) => runLabel(task.shown, other)),
      judgments: named(judgments),
      borrowedFrom: borrowedFrom.map((other) => ({ ...other, judgments: named(other.judgments) })),
    }));
    return { verdicts, key: task.organizes ? judged.question.answers : null };
  }
}

@ApiController('Results', 'public/:campaign')
export class PublicAnalysisController {
  constructor(private readonly results: Results) {}

  @Get('statistics')
  @Allow('public')
  @Returns('The intervals and tests of a task that was made public', dto.statisticsSchema)
  async ofTask(
    @Param('campaign') campaign: string,
    @Query({ schema: dto.publicTaskQuerySchema }) query: dto.PublicTaskQuery,
    @Lang() language: Language,
  ): Promise<dto.StatisticsDto> {
    const { tasks } = await this.results.visibleToPublic(campaign, query.publication, language);
    return statisticsOf(found(tasks.find(({ shown }) => shown.id === query.task)));
  }
}
