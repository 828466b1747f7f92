import { sum } from '../collections.js';
import { criticalT, twoSidedP } from './student.js';

// The regression estimator of survey sampling. docs/sampled-judging.md gives its steps.

/** A question and its rewordings count as one. */
export const FEWEST_DRAWS = 30;

/** One run in one measure, or the difference of two. The lists have an entry for each question of the sample. */
export interface Observed {
  /** Under the verdicts. */
  y: readonly number[];
  /** Under the model's labels, and 0 without a model. */
  f: readonly number[];
  /** The questions that were drawn together have the same name here. */
  draws: readonly string[];
  /** The mean of `f` over all the questions. */
  modelMean: number;
  total: number;
}

export interface SampleSize {
  questions: number;
  draws: number;
  total: number;
}

export interface Fit extends SampleSize {
  estimate: number;
  /** λ: how far the model is followed, from 0 to 1. */
  trust: number;
  /** The variance of what the model does not explain. */
  residual: number;
  /** The variance of `y`. */
  spread: number;
}

export interface Span {
  from: number;
  to: number;
}

/** Below this, a variance is a rounding error. */
const NO_VARIANCE = 1e-12;

const held = (value: number, { from, to }: Span): number => Math.min(to, Math.max(from, value));
const mean = (values: readonly number[]): number => sum(values, Number) / values.length;

function centred(values: readonly number[]): number[] {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

/** Rewordings tend to fare alike, so their deviations are added before they are squared. */
function varianceOf(values: readonly number[], draws: readonly string[], fitted: number): number {
  const byDraw = new Map<string, number>();
  for (const [at, deviation] of centred(values).entries()) {
    const draw = draws[at] as string;
    byDraw.set(draw, (byDraw.get(draw) ?? 0) + deviation);
  }
  const squares = sum(byDraw.values(), (deviation) => deviation ** 2);
  return (squares / (byDraw.size - fitted)) * (byDraw.size / values.length);
}

function trustIn({ y, f }: Observed): number {
  const ofPeople = centred(y);
  const ofModel = centred(f);
  const variance = sum(ofModel, (deviation) => deviation ** 2);
  const covariance = sum(ofModel.keys(), (at) => (ofModel[at] as number) * (ofPeople[at] as number));
  return variance < NO_VARIANCE ? 0 : held(covariance / variance, { from: 0, to: 1 });
}

/** Null when the sample is too small. */
export function fitOf(observed: Observed): Fit | null {
  const { y, f, draws, modelMean, total } = observed;
  const size = { questions: y.length, draws: new Set(draws).size, total };
  if (size.draws < FEWEST_DRAWS) return null;
  const trust = trustIn(observed);
  const unexplained = y.map((value, at) => value - trust * (f[at] as number));
  return {
    ...size,
    estimate: mean(unexplained) + trust * modelMean,
    trust,
    residual: varianceOf(unexplained, draws, 2),
    spread: varianceOf(y, draws, 1),
  };
}

function squaredError(residual: number, { questions, draws, total }: SampleSize): number {
  // 1/n without rewordings. It keeps the interval honest when a small sample shows no error of the model.
  const floor = questions / draws ** 2;
  return ((1 - questions / total) * (residual + floor)) / questions;
}

/** Half the width of the 95% interval for the score that judging everything would give. */
export function marginOf(residual: number, size: SampleSize): number {
  return criticalT(size.draws - 2) * Math.sqrt(squaredError(residual, size));
}

export function boundsOf(fit: Fit, span: Span): { estimate: number; low: number; high: number } {
  const margin = marginOf(fit.residual, fit);
  const { estimate } = fit;
  return { estimate: held(estimate, span), low: held(estimate - margin, span), high: held(estimate + margin, span) };
}

/** Both must be on the same questions. */
export function differenceOf(a: Observed, b: Observed): Observed {
  const less = (own: readonly number[], other: readonly number[]): number[] =>
    own.map((value, at) => value - (other[at] as number));
  return { ...a, y: less(a.y, b.y), f: less(a.f, b.f), modelMean: a.modelMean - b.modelMean };
}

/** Whether a difference would hold on questions in general, which is less sure than on the task's own. */
export function testOf(fit: Fit): { interval: [number, number]; p: number } {
  const error = Math.sqrt(squaredError(fit.residual, fit) + fit.spread / fit.total);
  const margin = criticalT(fit.draws - 2) * error;
  const p = fit.estimate === 0 ? 1 : twoSidedP(fit.estimate / error, fit.draws - 2);
  return { interval: [fit.estimate - margin, fit.estimate + margin], p };
}
