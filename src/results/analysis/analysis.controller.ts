import { Get, Param, Query } from '@nestjs/common';
import { Allow, ROLES } from '../../accounts/access.js';
import { CampaignController, type CampaignScope, organizes, Scope } from '../../campaigns/scope.js';
import { keyTexts } from '../../evaluation/answer-groups.js';
import type { ExplainedJudgment } from '../../evaluation/explanation.js';
import type { Language } from '../../evaluation/language.js';
import type { QuestionScore } from '../../evaluation/scores.js';
import { runLabel } from '../../outputs/workbook/series.js';
import { explainerOf } from '../../kinds/explain.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Lang } from '../../platform/http/language.js';
import { Returns } from '../../platform/http/returns.js';
import { ApiController } from '../../platform/http/routes.js';
import { found } from '../../platform/refusal.js';
import { RunComponents } from '../../runs/run-components.service.js';
import { asksForPublication, Results } from '../results.service.js';
import type { RankingStatistics } from '../task-results.js';
import { openedTask } from '../visible-results.js';
import * as dto from './analysis.dto.js';
import { Statistics } from './statistics.service.js';

function describeStatistics({ significance, ...rest }: RankingStatistics): dto.StatisticsDto {
  return { ...significance, ...rest };
}

@CampaignController('Results', 'results')
export class AnalysisController {
  constructor(
    private readonly results: Results,
    private readonly statistics: Statistics,
    private readonly components: RunComponents,
  ) {}

  @Get('statistics')
  @Allow(...ROLES)
  @Returns("A task's confidence intervals, tests between its runs, and each run's profile", dto.statisticsSchema)
  @InBackground()
  async ofTask(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.taskQuerySchema }) query: dto.TaskQuery,
  ): Promise<dto.StatisticsDto> {
    const own = found(scope.tasks.find(({ task }) => task.slug === query.task));
    const isLive = organizes(own) && !asksForPublication(query);
    if (isLive) return describeStatistics(await this.statistics.current('statistics', own.task.id));
    return describeStatistics(await this.results.readTask(scope, query, (task) => task.statistics()));
  }

  @Get('matrix')
  @Allow('organizer', 'participant')
  @Returns('The scores, question by question, of the runs that I may open', dto.matrixSchema)
  @InBackground()
  async matrix(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.matrixQuerySchema }) { unit, measure, runs: named, ...query }: dto.MatrixQuery,
  ): Promise<dto.MatrixDto> {
    const isWanted = (one: QuestionScore): boolean =>
      one.unit === (unit ?? one.unit) && one.measure === (measure ?? one.measure);
    return this.results.readTask(scope, query, async (task) => {
      const detail = await task.detail();
      const runs: dto.MatrixDto['runs'] = [];
      for (const id of detail.only(named?.split(',') ?? detail.runIds).runIds) {
        runs.push({ id, byQuestion: (await detail.byQuestion(id)).filter(isWanted) });
      }
      return { questions: detail.questions.map(({ question }) => question), runs };
    });
  }

  @Get('comparison')
  @Allow('organizer', 'participant')
  @Returns('The paired test between two runs that I may open', dto.significanceSchema)
  @InBackground()
  async comparison(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.comparisonQuerySchema }) { a, b, ...query }: dto.ComparisonQuery,
  ): Promise<dto.SignificanceDto> {
    return this.results.readTask(scope, query, async (task) => {
      const detail = await task.detail();
      for (const id of [a, b]) found(detail.runIds.find((one) => one === id));
      return this.statistics.ofPairs(detail, task.shown, [[a, b]]);
    });
  }

  @Get('variants')
  @Allow('organizer', 'participant')
  @Returns('Each variant that I may open, against the run that it varies', dto.variantsSchema)
  @InBackground()
  async variants(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.taskQuerySchema }) query: dto.TaskQuery,
  ): Promise<dto.VariantsDto> {
    return this.results.readTask(scope, query, async (task, manager) => {
      const detail = await task.detail();
      const teams: dto.VariantsDto = [];
      // One table a team, so that its adjusted p is the same for the team and for an organizer.
      for (const variants of await this.components.variantsByTeam(manager, detail.runIds)) {
        const pairs = variants.map(({ run, of }) => [run, of] as const);
        teams.push({ variants, ...(await this.statistics.ofPairs(detail, task.shown, pairs)) });
      }
      return teams;
    });
  }

  @Get('runs/:run/judgments')
  @Allow('organizer', 'participant')
  @Returns("The labels and decisions behind a run's verdicts on one question", dto.responseJudgmentsSchema)
  @InBackground()
  async judgments(
    @Scope() scope: CampaignScope,
    @Param('run') id: string,
    @Query({ schema: dto.judgmentsQuerySchema }) { question, ...query }: dto.JudgmentsQuery,
    @Lang() language: Language,
  ): Promise<dto.ResponseJudgments> {
    const { task, judged, explanations } = await this.results.readRun(scope, query, language, id, async (opened) => {
      const { detail } = opened;
      const asked = found(detail.questions.find((one) => one.question.id === question));
      const run = found((await detail.judgedOn([asked])).runs[0]);
      const explain = explainerOf(
        openedTask(opened.task, detail, await detail.judgmentsOn([question])),
        asked,
        run.later,
      );
      return { task: opened.task, judged: asked, explanations: explain(run) };
    });
    const nameOf = await this.results.judgeNamer(scope.campaign, task.organizes);
    const named = (all: ExplainedJudgment[]): ExplainedJudgment[] =>
      all.map((judgment) => ({ ...judgment, judge: nameOf(judgment.judge) }));
    const verdicts = explanations.map(({ verdict, against, judgments, borrowedFrom, ...explained }) => ({
      ...explained,
      ...verdict,
      against: against.map((other) => runLabel(task.shown, other)),
      judgments: named(judgments),
      borrowedFrom: borrowedFrom.map((other) => ({ ...other, judgments: named(other.judgments) })),
    }));
    return { verdicts, key: task.organizes ? keyTexts(judged.question) : null };
  }
}

@ApiController('Results', 'public/:campaign')
export class PublicAnalysisController {
  constructor(private readonly results: Results) {}

  @Get('statistics')
  @Allow('public')
  @Returns('The intervals and tests of a task that was made public', dto.statisticsSchema)
  @InBackground()
  async ofTask(
    @Param('campaign') campaign: string,
    @Query({ schema: dto.publicTaskQuerySchema }) query: dto.PublicTaskQuery,
    @Lang() language: Language,
  ): Promise<dto.StatisticsDto> {
    const { tasks } = await this.results.visibleToPublic(campaign, query.publication, language);
    return describeStatistics(await found(tasks.find(({ shown }) => shown.id === query.task)).statistics());
  }
}
