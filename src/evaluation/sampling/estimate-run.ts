import { groupBy, sum } from '../collections.js';
import type { Question, ScoreUnit } from '../model.js';
import { isRange, TIE_TOLERANCE } from '../ranking.js';
import type { MeasureInfo, QuestionScore, RunScores, Score } from '../scores.js';
import { originsOf } from '../statistics/samples.js';
import { tagSubsets } from '../subsets.js';
import { boundsOf, type Fit, fitOf, type Observed, type Span } from './estimator.js';
import type { MissingEstimate, NoEstimateReason } from './summary.js';

export const seriesKey = ({ unit, measure }: { unit: ScoreUnit; measure: string }): string => `${unit} ${measure}`;

/** What is the same for all the runs. */
export interface SampleFrame {
  sample: ReadonlySet<string>;
  measures: readonly MeasureInfo[];
  originOf: (question: string) => string;
  /** The ids of the questions of each type and tag. */
  subsets: ReadonlyMap<string, ReadonlySet<string>>;
}

export function frameOf(
  questions: readonly Question[],
  sample: ReadonlySet<string>,
  measures: readonly MeasureInfo[],
): SampleFrame {
  const subsets = new Map<string, Set<string>>();
  for (const [type, own] of groupBy(questions, (one) => one.type)) subsets.set(type, new Set(own.map(({ id }) => id)));
  for (const { name, places } of tagSubsets(questions)) {
    subsets.set(name, new Set(places.map((place) => (questions[place] as Question).id)));
  }
  return { sample, measures, originOf: originsOf(questions), subsets };
}

/** A main measure that is a mean, over all its questions. */
export interface EstimableSeries {
  unit: ScoreUnit;
  measure: string;
  questions: string[];
  span: Span;
  /** Null while the sample is too small. */
  fit: Fit | null;
}

/** Its scores have their estimates, and their parts by question say what went into them. */
export interface EstimatedRun extends RunScores {
  series: EstimableSeries[];
  missing: MissingEstimate[];
}

/** From the parts of one run in one measure, once they are marked. */
export function observedIn(parts: readonly QuestionScore[], originOf: SampleFrame['originOf']): Observed {
  const sample = parts.filter(({ inSample }) => inSample);
  return {
    y: sample.map(({ value }) => value ?? 0),
    f: sample.map(({ underModel = 0 }) => underModel),
    draws: sample.map(({ question }) => originOf(question)),
    modelMean: sum(parts, ({ underModel = 0 }) => underModel) / parts.length,
    total: parts.length,
  };
}

function isMeanOf(score: Score, parts: readonly QuestionScore[]): boolean {
  const isPlain = ({ value, weight, labels }: QuestionScore): boolean =>
    value !== null && weight === undefined && labels === undefined;
  if (parts.length !== score.questions || !parts.every(isPlain)) return false;
  return Math.abs(sum(parts, ({ value }) => value ?? 0) / parts.length - (score.value ?? 0)) < TIE_TOLERANCE;
}

/** A measure that takes points away, as K1 does, goes below its usual scale. */
export function spanOf(info: MeasureInfo | undefined, parts: readonly QuestionScore[]): Span {
  const span = info?.span ?? { from: 0, to: 1 };
  const goesBelow = parts.some(({ inSample, value }) => inSample && (value ?? 0) < span.from - TIE_TOLERANCE);
  return goesBelow ? { from: -span.to, to: span.to } : span;
}

function marked(parts: readonly QuestionScore[], model: readonly QuestionScore[], frame: SampleFrame): QuestionScore[] {
  const underModel = new Map(model.map(({ question, value }) => [question, value]));
  return parts.map((part) => {
    const own = { ...part };
    const predicted = underModel.get(part.question);
    if (frame.sample.has(part.question)) own.inSample = true;
    if (predicted) own.underModel = predicted;
    return own;
  });
}

/** `model` has the run's parts under the model's labels, if any. Without `isSettled`, the run gets no estimate. */
export function estimateRun(
  run: RunScores,
  model: readonly QuestionScore[],
  frame: SampleFrame,
  isSettled = true,
): EstimatedRun {
  const partsBySeries = groupBy(run.byQuestion, seriesKey);
  const modelBySeries = groupBy(model, seriesKey);
  const estimates = new Map<Score, Score['sampled']>();
  const series: EstimableSeries[] = [];
  const missing: MissingEstimate[] = [];

  for (const [key, scores] of groupBy(run.scores, seriesKey)) {
    const whole = scores.find(({ subset }) => subset === 'all');
    const info = frame.measures.find(({ name }) => name === whole?.measure);
    // A score that needs no verdict is exact already.
    if (!whole || info?.role !== 'main' || whole.value === null || whole.judgedShare === null) continue;
    const { unit, measure } = whole;
    const lack = (reason: NoEstimateReason): void => void missing.push({ unit, measure, reason });
    const parts = marked(partsBySeries.get(key) ?? [], modelBySeries.get(key) ?? [], frame);
    if (!isMeanOf(whole, parts)) {
      lack('not-a-mean');
      continue;
    }
    if (!isSettled || parts.some((part) => part.inSample && isRange(part))) {
      lack('unsettled');
      continue;
    }

    const span = spanOf(info, parts);
    const fit = fitOf(observedIn(parts, frame.originOf));
    series.push({ unit, measure, questions: parts.map(({ question }) => question), span, fit });
    if (!fit) {
      lack('too-few');
      continue;
    }
    partsBySeries.set(key, parts);
    for (const score of scores) {
      const members = frame.subsets.get(score.subset);
      const own = parts.filter(({ question }) => members?.has(question));
      const ofSubset = score === whole ? fit : isMeanOf(score, own) && fitOf(observedIn(own, frame.originOf));
      if (ofSubset) estimates.set(score, { ...boundsOf(ofSubset, span), questions: ofSubset.questions });
    }
  }
  return {
    id: run.id,
    scores: run.scores.map((score) => (estimates.has(score) ? { ...score, sampled: estimates.get(score) } : score)),
    byQuestion: [...partsBySeries.values()].flat(),
    series,
    missing,
  };
}
