import { NO_RELIABILITY, type Reliability } from '../../evaluation/analysis/reliability.js';
import { type KindLayout, repeatsStrictScore } from '../../evaluation/result-layout.js';
import { SampledComparisons } from '../../evaluation/sampling/comparisons.js';
import type { MeasureInfo, ScoringInput } from '../../evaluation/scores.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { SampleBuilder } from '../../evaluation/statistics/samples.js';
import type { Pairing, Significance } from '../../evaluation/statistics/significance.js';
import { kindOf } from '../../kinds/index.js';
import type { RunProfile } from '../../kinds/kind-results.js';
import type { ReportProgress } from '../../platform/jobs/job-attempt.js';
import { Thread } from '../../platform/thread.js';
import type { Detail } from '../detail.js';
import type { LiveTask } from '../live-task.js';
import type { RankingStatistics } from '../task-results.js';
import type { Operations } from './statistics.worker.js';

const STEPS = {
  tests: { en: 'Computing intervals and tests', fr: 'Calcul des intervalles et des tests' },
  reliability: { en: 'Checking the judgments', fr: 'Vérification des jugements' },
  profiles: { en: 'Reading the runs', fr: 'Lecture des runs' },
};

/** Questions times runs. After a task of this size, the thread's memory is worth more than the time to start it again. */
const LARGE_TASK = 5000;

const noReport: ReportProgress = () => undefined;

/** Computes from the stored rows. The arithmetic has a thread of its own, so that scores are updated meanwhile. */
export class Calculator {
  private readonly thread = new Thread<Operations>(new URL('./statistics.worker.js', import.meta.url), {
    maxYoungGenerationSizeMb: 8,
  });
  private calls = 0;

  stop(): Promise<void> {
    return this.thread.stop();
  }

  async statistics(live: LiveTask, report = noReport): Promise<RankingStatistics> {
    const { ranking, layout } = live;
    const detail = await live.detail();
    const official = new Set(ranking.runs.flatMap(({ id, standing }) => (standing === 'official' ? id : [])));
    report({ step: STEPS.tests, done: 0, total: null });
    return {
      significance: await this.significance(detail, layout, official, undefined, ranking.measures),
      kindTables: layout.hasTables ? await this.tables(live, detail) : [],
      profiles: await profilesOf(ranking.kind, detail, report),
    };
  }

  /** On the official runs. */
  async diagnostics(live: LiveTask, report = noReport): Promise<Reliability> {
    const { kind, runs } = live.ranking;
    const { results } = kindOf(kind);
    if (!results.reliability) return NO_RELIABILITY;
    const official = runs.filter(({ standing }) => standing === 'official');
    const teams = new Map(official.map(({ id, teamId }) => [id, teamId]));
    const detail = (await live.detail()).only([...teams.keys()]);
    return results.reliability(scoringInputs(detail, report), teams);
  }

  async significance(
    detail: Detail,
    layout: KindLayout,
    ranked: ReadonlySet<string>,
    only?: Pairing,
    measures?: readonly MeasureInfo[],
  ): Promise<Significance> {
    const questions = detail.questions.map(({ question }) => question);
    const builder = new SampleBuilder(questions);
    const estimates = new SampledComparisons(questions, measures);
    for (const id of detail.runIds) {
      const byQuestion = (await detail.byQuestion(id)).filter((one) => !repeatsStrictScore(layout, one));
      const run = { id, ranked: ranked.has(id), byQuestion };
      builder.add(run);
      estimates.add(run);
    }
    const samples = builder.samples(measures);
    const tested = await this.inThread(detail, () =>
      this.thread.call('significanceOf', samples, DEFAULT_SAMPLING, only),
    );
    return estimates.replaceIn(tested, only);
  }

  private async tables(live: LiveTask, detail: Detail): Promise<RankingStatistics['kindTables']> {
    const values = JSON.stringify(await live.values());
    return this.inThread(detail, () => this.thread.call('tablesOf', live.ranking.kind, values, live.setup));
  }

  private async inThread<T>({ questions, runIds }: Detail, call: () => Promise<T>): Promise<T> {
    this.calls += 1;
    try {
      return await call();
    } finally {
      this.calls -= 1;
      if (this.calls === 0 && questions.length * runIds.length >= LARGE_TASK) await this.thread.stop();
    }
  }
}

async function* scoringInputs(detail: Detail, report: ReportProgress): AsyncGenerator<ScoringInput> {
  for await (const { place, question, runs, judgments } of detail.questionByQuestion()) {
    report({ step: STEPS.reliability, done: place, total: detail.questions.length });
    yield { setup: detail.setup, questions: [question], runs, judgments: judgments.filter(({ later }) => !later) };
  }
}

async function profilesOf(kind: string, detail: Detail, report: ReportProgress): Promise<RunProfile[]> {
  const { results } = kindOf(kind);
  if (!results.profiles) return [];
  const { questions, runIds, setup } = detail;
  const profiles: RunProfile[] = [];
  for (const [done, id] of runIds.entries()) {
    report({ step: STEPS.profiles, done, total: runIds.length });
    profiles.push(...results.profiles({ questions, runs: [await detail.judgedRun(id)] }, setup));
  }
  return profiles;
}
