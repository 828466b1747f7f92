import { compareCodePoints, groupBy, memoize } from '../collections.js';
import { type LabelFormula, labelScore } from '../label-scores.js';
import type { Question, ScoreUnit } from '../model.js';
import type { MeasureInfo, QuestionScore } from '../scores.js';
import type { Counters } from './counters.js';
import { LabelCounters } from './label-counters.js';

/** A run's part in a measure, by sampling unit. Its score is the sum of `earned` over the sum of `outOf`. */
export interface RunSample {
  id: string;
  /** Only these are tested against one another. */
  ranked: boolean;
  earned: Float64Array;
  /** One array for all the runs, unless the measure's denominator depends on the run. */
  outOf: Float64Array;
  upper: number;
  /** Where the sample has a formula. */
  counters?: Counters;
}

export interface Sample {
  unit: ScoreUnit;
  measure: string;
  questions: number;
  runs: RunSample[];
  /** A run's score is then this formula of its counters. */
  formula?: LabelFormula;
  lowerIsBetter?: true;
}

export interface SampledRun {
  id: string;
  ranked: boolean;
  byQuestion: readonly QuestionScore[];
}

/** A question and its rewordings, however indirect, are drawn together. */
export function originsOf(questions: readonly Pick<Question, 'id' | 'rewordingOf'>[]): (id: string) => string {
  const parents = new Map(questions.map(({ id, rewordingOf }) => [id, rewordingOf]));
  return (start) => {
    const seen = new Set<string>();
    let id = start;
    for (let next = parents.get(id); next && !seen.has(next); next = parents.get(id)) seen.add((id = next));
    return id;
  };
}

/** One unit and measure. Until all the runs are in, sampling units have slots in the order in which they came. */
class Series {
  private readonly slotOfOrigin = new Map<string, number>();
  private readonly slotOfQuestion = new Map<string, number>();
  private readonly runs: RunSample[] = [];
  private readonly labels = new LabelCounters();
  private formula?: LabelFormula;

  constructor(
    readonly unit: ScoreUnit,
    readonly measure: string,
    private readonly originOf: (id: string) => string,
  ) {}

  add({ id, ranked }: SampledRun, scores: readonly QuestionScore[]): void {
    const slots = scores.map(({ question }) => this.slotOf(question));
    const earned = new Float64Array(this.slotOfOrigin.size);
    const outOf = new Float64Array(this.slotOfOrigin.size);
    let best = 0;
    let total = 0;
    scores.forEach(({ value, upper, weight = 1 }, at) => {
      const slot = slots[at] as number;
      earned[slot] = (earned[slot] as number) + (value ?? 0) * weight;
      outOf[slot] = (outOf[slot] as number) + weight;
      best += (upper ?? 0) * weight;
      total += weight;
    });
    const shared = this.runs[0]?.outOf ?? outOf;
    const isShared = outOf.every((weight, slot) => weight === (shared[slot] ?? 0));
    const upper = this.addLabels(scores, slots) ?? best / total;
    this.runs.push({ id, ranked, earned, outOf: isShared ? shared : outOf, upper });
  }

  /** Gives the run's upper bound, or null if the measure is a mean. */
  private addLabels(scores: readonly QuestionScore[], slots: readonly number[]): number | null {
    this.formula = scores[0]?.labels?.formula;
    if (!this.formula) return null;
    const questions = scores.flatMap(({ labels }) => labels ?? []);
    this.labels.add(questions, slots);
    const atBest = questions.map(({ right, given, atBest: best = given }) => ({ right, given: best }));
    return labelScore(this.formula, atBest);
  }

  /** The draws pick among the units in the order of their ids. */
  sample(): Sample {
    const slots = [...this.slotOfOrigin].sort(([a], [b]) => compareCodePoints(a, b)).map(([, slot]) => slot);
    const inOrder = memoize((column: Float64Array) => new Float64Array(slots.map((slot) => column[slot] ?? 0)));
    const runs = this.runs.map((run) => ({ ...run, earned: inOrder(run.earned), outOf: inOrder(run.outOf) }));
    const { unit, measure, formula } = this;
    const sample = { unit, measure, questions: this.slotOfQuestion.size, runs };
    if (!formula) return sample;
    const counters = this.labels.counters(slots);
    return { ...sample, formula, runs: runs.map((run, at) => ({ ...run, counters: counters[at] })) };
  }

  private slotOf(question: string): number {
    const known = this.slotOfQuestion.get(question);
    if (known !== undefined) return known;
    const origin = this.originOf(question);
    const slot = this.slotOfOrigin.get(origin) ?? this.slotOfOrigin.size;
    this.slotOfOrigin.set(origin, slot);
    this.slotOfQuestion.set(question, slot);
    return slot;
  }
}

/** Takes runs one at a time, and keeps only their numbers. */
export class SampleBuilder {
  private readonly series: Series[] = [];
  private readonly originOf: (id: string) => string;

  constructor(questions: readonly Pick<Question, 'id' | 'rewordingOf'>[]) {
    this.originOf = originsOf(questions);
  }

  add(run: SampledRun): void {
    const scored = run.byQuestion.filter(({ value }) => value !== null);
    for (const [series, scores] of groupBy(scored, (score) => this.seriesOf(score))) series.add(run, scores);
  }

  /** One for each unit and each measure that is given question by question. */
  samples(measures: readonly MeasureInfo[] = []): Sample[] {
    return this.series.map((series) => {
      const { lowerIsBetter } = measures.find(({ name }) => name === series.measure) ?? {};
      return { ...series.sample(), ...(lowerIsBetter && { lowerIsBetter }) };
    });
  }

  private seriesOf({ unit, measure }: QuestionScore): Series {
    const known = this.series.find((series) => series.measure === measure && series.unit === unit);
    if (known) return known;
    const series = new Series(unit, measure, this.originOf);
    this.series.push(series);
    return series;
  }
}

export function samplesOf(
  questions: readonly Pick<Question, 'id' | 'rewordingOf'>[],
  runs: Iterable<SampledRun>,
  measures?: readonly MeasureInfo[],
): Sample[] {
  const builder = new SampleBuilder(questions);
  for (const run of runs) builder.add(run);
  return builder.samples(measures);
}
