import { Get, Param, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow, ROLES } from '../../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../../campaigns/scope.js';
import { funnelOf } from '../../kinds/qa/analysis/funnel.js';
import type { Language } from '../../evaluation/language.js';
import { runLabel } from '../../outputs/workbook/series.js';
import { votesOn } from '../../kinds/index.js';
import { Lang } from '../../platform/http/language.js';
import { Returns } from '../../platform/http/returns.js';
import { ApiController } from '../../platform/http/routes.js';
import { found, notFound } from '../../platform/refusal.js';
import { RunComponents } from '../../runs/run-components.service.js';
import { type ResultsQuery, resultsQuerySchema } from '../results.dto.js';
import { Results } from '../results.service.js';
import { openRun, type VisibleTask } from '../visible-results.js';
import * as dto from './analysis.dto.js';
import { JudgeNames } from './judge-names.service.js';
import { explainResponses } from './response-judgments.js';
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
    private readonly judgeNames: JudgeNames,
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
    const detail = await (await this.results.taskVisibleTo(scope, query)).detail('scores');
    for (const id of [a, b]) found(detail.runs.get(id));
    return this.statistics.ofPairs(detail, [[a, b]]);
  }

  @Get('variants')
  @Allow('organizer', 'participant')
  @Returns('Each variant that I may open, against the run that it varies', dto.variantsSchema)
  async variants(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.taskQuerySchema }) query: dto.TaskQuery,
  ): Promise<dto.VariantsDto> {
    const detail = await (await this.results.taskVisibleTo(scope, query)).detail('scores');
    const teams: dto.VariantsDto = [];
    // One table a team, so that its adjusted p is the same for the team and for an organizer.
    for (const variants of await this.components.variantsByTeam(this.dataSource.manager, [...detail.runs.keys()])) {
      const pairs = variants.map(({ run, of }) => [run, of] as const);
      teams.push({ variants, ...(await this.statistics.ofPairs(detail, pairs)) });
    }
    return teams;
  }

  @Get('runs/:run/funnel')
  @Allow('organizer', 'participant')
  @Returns('Where a run loses its questions', dto.funnelSchema)
  async funnel(
    @Scope() scope: CampaignScope,
    @Param('run') id: string,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
    @Lang() language: Language,
  ): Promise<dto.FunnelDto> {
    const { task, detail, content } = await openRun(await this.results.visibleTo(scope, query, language), id);
    if (task.shown.judging !== 'labels') throw notFound();
    const retrieved = await this.components.documentsOf(this.dataSource.manager, id);
    const funnel = funnelOf(detail.questions, content.judged, detail.setup, retrieved ?? new Map());
    return { ...funnel, hasRanking: retrieved !== null };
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
    const judgments = (await detail.judgments(question)).get(question) ?? [];
    const viewer = { organizes: task.organizes, nameOf: await this.judgeNames.for(scope.campaign, task.organizes) };
    const { live, kind, judging } = task.shown;
    const votes = votesOn(kind, detail.setup, [judged], new Set([id])).map(({ judge, against, what }) => ({
      judge: viewer.nameOf(judge),
      against: against && runLabel(task.shown, against),
      what: what[language],
    }));
    if (judging === 'labels')
      return { ...explainResponses(detail.setup, judged, content.judged, judgments, viewer), live, votes, key: null };
    return {
      question,
      live,
      nilStatus: null,
      responses: [],
      votes,
      key: task.organizes ? judged.question.answers : null,
    };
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
