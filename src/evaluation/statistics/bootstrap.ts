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

/** Each column's sum in each trial. The same picks serve all the columns, which makes their differences paired. */
export function resampledSums(given: Iterable<Float64Array>, sampling: Sampling): Map<Float64Array, Float64Array> {
  const columns = [...new Set(given)];
  const sums = new Map(columns.map((column) => [column, new Float64Array(sampling.trials)]));
  const size = columns[0]?.length ?? 0;
  // Four columns at a time, side by side: one pick then serves four independent additions.
  const blocks = Array.from({ length: Math.ceil(columns.length / 4) }, (_, block) => {
    const four = columns.slice(4 * block, 4 * block + 4);
    const values = Float64Array.from({ length: 4 * size }, (_value, at) => four[at % 4]?.[at >> 2] ?? 0);
    return { values, totals: four.map((column) => sums.get(column) as Float64Array) };
  });
  resample(size, sampling, (picks, trial) => {
    for (const { values, totals } of blocks) {
      const found = sumsOfFour(values, picks);
      totals.forEach((total, place) => (total[trial] = found[place] as number));
    }
  });
  return sums;
}

function sumsOfFour(values: Float64Array, picks: Int32Array): number[] {
  let a = 0,
    b = 0,
    c = 0,
    d = 0;
  for (let at = 0; at < picks.length; at++) {
    const start = (picks[at] as number) << 2;
    a += values[start] as number;
    b += values[start + 1] as number;
    c += values[start + 2] as number;
    d += values[start + 3] as number;
  }
  return [a, b, c, d];
}

/** The value that sorting would put at `place`, found by Hoare's selection. It reorders `values`. */
function select(values: Float64Array, place: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[place] as number;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] as number) < pivot) left++;
      while ((values[right] as number) > pivot) right--;
      if (left > right) break;
      const held = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = held;
    }
    if (right < place) low = left;
    if (place < left) high = right;
  }
  return values[place] as number;
}

/** The 2.5th and 97.5th percentiles, interpolated. A trial in which the measure is undefined is left out. */
export function percentileInterval(trials: Float64Array): Interval | null {
  const values = trials.every(Number.isFinite) ? trials.slice() : trials.filter(Number.isFinite);
  if (values.length === 0) return null;
  const at = (share: number): number => {
    const position = share * (values.length - 1);
    const below = select(values, Math.floor(position));
    const above = select(values, Math.ceil(position));
    return below + (above - below) * (position % 1);
  };
  return [at(0.025), at(0.975)];
}
