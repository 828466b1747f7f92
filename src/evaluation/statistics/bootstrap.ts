import { Random, type Sampling } from './random.js';

export type Interval = [low: number, high: number];

/** Gives each trial's picks in turn, in an array that the next trial overwrites. */
export function resample(size: number, sampling: Sampling, use: (picks: Int32Array, trial: number) => void): void {
  const random = new Random(sampling.seed);
  const picks = new Int32Array(size);
  for (let trial = 0; trial < sampling.trials; trial++) {
    for (let at = 0; at < size; at++) picks[at] = random.draw(size);
    use(picks, trial);
  }
}

function sumOf(column: Float64Array, picks: Int32Array): number {
  let total = 0;
  for (let at = 0; at < picks.length; at++) total += column[picks[at] as number] as number;
  return total;
}

/** Each column's sum in each trial. The same picks serve all the columns, which makes their differences paired. */
export function resampledSums(columns: Iterable<Float64Array>, sampling: Sampling): Map<Float64Array, Float64Array> {
  const sums = [...new Set(columns)].map((column) => [column, new Float64Array(sampling.trials)] as const);
  resample(sums[0]?.[0].length ?? 0, sampling, (picks, trial) => {
    for (const [column, totals] of sums) totals[trial] = sumOf(column, picks);
  });
  return new Map(sums);
}

/** The 2.5th and 97.5th percentiles, interpolated. A trial in which the measure is undefined is left out. */
export function percentileInterval(trials: Float64Array): Interval | null {
  const sorted = trials.filter(Number.isFinite).sort();
  if (sorted.length === 0) return null;
  const at = (share: number): number => {
    const position = share * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(position)] as number, sorted[Math.ceil(position)] as number];
    return below + (above - below) * (position % 1);
  };
  return [at(0.025), at(0.975)];
}

/** The 95% interval of a mean. */
export function bootstrapInterval(values: readonly number[], sampling: Sampling): Interval | null {
  if (values.length < 2) return null;
  const [sums] = resampledSums([Float64Array.from(values)], sampling).values();
  return percentileInterval((sums as Float64Array).map((total) => total / values.length));
}
