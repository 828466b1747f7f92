import { memoize } from '../../../evaluation/collections.js';
import type { TaskRules } from '../../../evaluation/rules.js';
import { entersUnit, type QaQuestion, type QaResponse, type QaTask } from '../scoring/judged.js';
import { mainSeries, type MainSeries } from './main-scores.js';

/** One question, with each run's responses to it. The runs come in the same order for every question. */
export interface AnsweredQuestion {
  judged: QaQuestion;
  runs: { id: string; responses: readonly QaResponse[] }[];
}

function isSettled({ runs }: AnsweredQuestion): boolean {
  const outcomes = runs.flatMap(({ responses }) => responses.flatMap(({ units }) => Object.values(units)));
  return outcomes.every(({ item, label }) => item === null || label !== null);
}

/** Under sampled judging, only those that are settled: the checks would take the others' responses for wrong ones. */
export function answeredQuestions({ questions, runs }: QaTask, { sample }: TaskRules): AnsweredQuestion[] {
  const all = questions.map((judged) => ({
    judged,
    runs: runs.map(({ id, byQuestion }) => ({ id, responses: byQuestion.get(judged.question.id) ?? [] })),
  }));
  return sample ? all.filter(isSettled) : all;
}

/** Each run's mean on each series, from the questions added so far. */
export class RunMeans {
  private readonly totals = memoize((_: MainSeries) => ({ questions: 0, byRun: [] as number[] }));

  add(series: MainSeries, earnedByRun: readonly number[]): void {
    const total = this.totals(series);
    total.questions += 1;
    total.byRun = earnedByRun.map((earned, place) => (total.byRun[place] ?? 0) + earned);
  }

  questionsIn(series: MainSeries): number {
    return this.totals(series).questions;
  }

  of(series: MainSeries, place: number): number {
    const { questions, byRun } = this.totals(series);
    return (byRun[place] ?? 0) / questions;
  }
}

export interface OfficialScore {
  id: string;
  /** In the order of the runs. */
  place: number;
  official: number;
}

/** The main scores that the checks of reliability compare with their own, gathered question by question. */
export class OfficialScores {
  readonly series: MainSeries[];
  private readonly means = new RunMeans();
  /** By run, one response of each shape that it gives. They tell which units it enters. */
  private readonly samples = new Map<string, Map<string, QaResponse>>();

  constructor(rules: TaskRules) {
    this.series = mainSeries(rules);
  }

  add({ judged, runs }: AnsweredQuestion): void {
    for (const series of this.covering(judged)) {
      const earned = runs.map(({ responses }) => series.earned(judged, responses));
      this.means.add(series, earned);
    }
    for (const { id, responses } of runs) {
      const samples = this.samples.get(id) ?? new Map<string, QaResponse>();
      this.samples.set(id, samples);
      for (const one of responses) {
        const { nil, answer, passage } = one.response;
        samples.set(`${nil} ${Boolean(answer?.trim())} ${Boolean(passage?.trim())}`, one);
      }
    }
  }

  covering(judged: QaQuestion): MainSeries[] {
    return this.series.filter(({ covers }) => covers(judged));
  }

  /** The runs that have a score in it. */
  runsIn(series: MainSeries): OfficialScore[] {
    if (this.means.questionsIn(series) === 0) return [];
    return [...this.samples].flatMap(([id, samples], place) => {
      const enters = entersUnit({ id, byQuestion: new Map([['', [...samples.values()]]]) }, series.unit);
      return enters ? { id, place, official: this.means.of(series, place) } : [];
    });
  }
}
