import type { ScoreUnit } from '../model.js';
import type { EstimableSeries } from './estimate-run.js';
import { FEWEST_DRAWS, marginOf, type SampleSize } from './estimator.js';

/** How precise a measure is, and would be with more questions. It holds no score, and names no run. */
export interface Precision {
  unit: ScoreUnit;
  measure: string;
  /** The sample is too small to tell how much the values vary, so the margins assume the worst. */
  atWorst: boolean;
  /** One for each step: the widest margin among the runs. Null where there would be no estimate. */
  margins: (number | null)[];
}

export interface Outlook {
  /** Sizes of the sample, from the present one to all the questions. */
  steps: number[];
  precisions: Precision[];
}

const FIRST_STEP = 10;
const MOST_STEPS = 6;

type Draws = readonly (readonly string[])[];

/** What the sample holds of a measure's questions after each draw, starting with none. */
function sizesAlong(draws: Draws, questions: readonly string[]): SampleSize[] {
  const own = new Set(questions);
  const sizes = [{ questions: 0, draws: 0, total: own.size }];
  for (const draw of draws) {
    const last = sizes.at(-1) as SampleSize;
    const added = draw.filter((id) => own.has(id)).length;
    sizes.push({ ...last, questions: last.questions + added, draws: last.draws + Math.sign(added) });
  }
  return sizes;
}

/** Counts of draws: the present one, the first that gives an estimate, then ever longer strides, and all. */
function stopsOf(settled: number, count: number, firstEstimate: number): number[] {
  const start = Math.max(settled, firstEstimate);
  const strides: number[] = [];
  for (let more = FIRST_STEP; start + more < count; more *= 2) strides.push(start + more);
  return [...new Set([settled, start, ...strides.slice(-MOST_STEPS), count])];
}

/** `settled` counts the draws of the sample. Each entry of `series` has one measure, once for each run. */
export function outlookOf(draws: Draws, settled: number, series: readonly (readonly EstimableSeries[])[]): Outlook {
  const sizes = series.map(([first]) => sizesAlong(draws, first?.questions ?? []));
  const firstEstimate = sizes[0]?.findIndex((size) => size.draws >= FEWEST_DRAWS) ?? -1;
  const stops = stopsOf(settled, draws.length, firstEstimate);
  const precisions = series.map((runs, at): Precision => {
    const { unit, measure, span } = runs[0] as EstimableSeries;
    const residuals = runs.flatMap(({ fit }) => fit?.residual ?? []);
    const margins = stops.map((stop) => {
      const size = sizes[at]?.[stop] as SampleSize;
      if (size.questions === size.total) return 0;
      if (size.draws < FEWEST_DRAWS) return null;
      const worst = ((span.to - span.from) ** 2 / 4) * (size.questions / size.draws);
      return marginOf(residuals.length > 0 ? Math.max(...residuals) : worst, size);
    });
    return { unit, measure, atWorst: residuals.length === 0, margins };
  });
  return { steps: stops.map((stop) => draws.slice(0, stop).flat().length), precisions };
}
