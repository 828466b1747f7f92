import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../../campaigns/campaign.entity.js';
import { Task } from '../../campaigns/task.entity.js';
import { timelineOf } from '../../campaigns/timeline.js';
import type { Reliability } from '../../evaluation/analysis/reliability.js';
import type { KindLayout } from '../../evaluation/result-layout.js';
import type { MeasureInfo } from '../../evaluation/scores.js';
import type { Pairing, Significance } from '../../evaluation/statistics/significance.js';
import { storedAgreement } from '../../judging/counts/stored-agreement.js';
import { databaseNow } from '../../platform/database/sql.js';
import type { ReportProgress } from '../../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../../platform/jobs/job-queue.service.js';
import { SharedJobs } from '../../platform/jobs/shared-jobs.service.js';
import { found } from '../../platform/refusal.js';
import { Scores } from '../../scores/scores.service.js';
import { type ScoreState, storedScoresOf } from '../../scores/task-scores.store.js';
import type { Detail } from '../detail.js';
import { LiveTask } from '../live-task.js';
import type { Analysis, RankingStatistics } from '../task-results.js';
import { type AnalysisName, analysisSince, storeAnalysis } from './analyses.store.js';
import { Calculator } from './calculator.js';

interface Analyses {
  statistics: RankingStatistics;
  diagnostics: Reliability;
}

interface Measured {
  layout: KindLayout;
  measures: readonly MeasureInfo[];
}

const JOBS: Record<AnalysisName, JobKind<{ taskId: string }>> = {
  statistics: { name: 'compute-statistics' },
  diagnostics: { name: 'compute-diagnostics' },
};

/** Diagnostics read each judge's labels, and statistics only the verdicts. */
function versionFor(name: AnalysisName, state: ScoreState): number {
  return name === 'statistics' ? state.scoresVersion : state.version;
}

/** The long computations on live scores. Each is done once for a version of them, and stored. */
@Injectable()
export class Statistics implements OnModuleDestroy {
  private readonly calculator = new Calculator();
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
    private readonly sharedJobs: SharedJobs,
    jobs: JobQueue,
  ) {
    for (const name of ['statistics', 'diagnostics'] as const) {
      jobs.handle(JOBS[name], { run: ({ taskId }, report) => this.runJob(name, taskId, report) });
    }
  }

  onModuleDestroy(): Promise<void> {
    return this.calculator.stop();
  }

  /** Of the scores as they are now. A job computes it if need be, so this must not be called while reading them. */
  async current<Name extends AnalysisName>(name: Name, taskId: string): Promise<Analyses[Name]> {
    const { manager } = this.dataSource;
    await this.scores.update(taskId);
    const wanted = found(await storedScoresOf(manager, taskId));
    for (;;) {
      const state = found(await storedScoresOf(manager, taskId));
      // Scores that were made anew count their versions from the start.
      const version = versionFor(name, state.id === wanted.id ? wanted : state);
      const stored = await analysisSince<Analyses[Name]>(manager, taskId, name, version);
      if (stored) return stored.result;
      await this.sharedJobs.run(JOBS[name], { taskId });
    }
  }

  /** Of exactly these scores. It is computed here if it is not stored. */
  async of<Name extends AnalysisName>(name: Name, live: LiveTask, report?: ReportProgress): Promise<Analyses[Name]> {
    const version = versionFor(name, live.state);
    const stored = await analysisSince<Analyses[Name]>(this.dataSource.manager, live.taskId, name, version);
    if (stored?.version === version) return stored.result;

    const compute = async (): Promise<unknown> => {
      const result = await this.calculator[name](live, report);
      await storeAnalysis(this.dataSource.manager, live.state.id, name, version, result);
      return result;
    };
    const key = `${name} ${live.state.id} ${version}`;
    const result = this.underWay.get(key) ?? compute().finally(() => this.underWay.delete(key));
    this.underWay.set(key, result);
    return result as Promise<Analyses[Name]>;
  }

  async analyse(live: LiveTask): Promise<Analysis> {
    return { ...(await this.of('statistics', live)), agreement: await this.agreement(live) };
  }

  /** The same in a transaction that has updated the scores. It may be undone, so nothing is stored. */
  async analyseWithin(live: LiveTask): Promise<Analysis> {
    const stored = await analysisSince<RankingStatistics>(
      live.manager,
      live.taskId,
      'statistics',
      live.state.scoresVersion,
    );
    const statistics = stored?.result ?? (await this.calculator.statistics(live));
    return { ...statistics, agreement: await this.agreement(live) };
  }

  ofPairs(detail: Detail, { layout, measures }: Measured, pairs: Pairing): Promise<Significance> {
    return this.calculator.significance(detail.only(pairs.flat()), layout, new Set(), pairs, measures);
  }

  private agreement({ manager, taskId, ranking, setup }: LiveTask): Promise<Analysis['agreement']> {
    return storedAgreement(manager, { id: taskId, kind: ranking.kind, rules: setup.rules });
  }

  private async runJob(name: AnalysisName, taskId: string, report: ReportProgress): Promise<void> {
    await this.scores.read([taskId], async (manager) => {
      const task = found(await manager.findOneBy(Task, { id: taskId }));
      const campaign = await manager.findOneByOrFail(Campaign, { id: task.campaignId });
      const timeline = timelineOf(task, await databaseNow(manager));
      await this.of(name, await LiveTask.load(manager, { campaign, task, timeline }), report);
    });
  }
}
