import { TIE_TOLERANCE } from '../ranking.js';
import { Random, type Sampling } from './random.js';

const MOST_FOR_EXACT_TEST = 20;

/** The sum under each pattern of signs: a set bit of the index flips that value. */
function signedSums(values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(2 ** values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    const known = 2 ** at;
    for (let pattern = 0; pattern < known; pattern++) {
      sums[known + pattern] = (sums[pattern] as number) - value;
      sums[pattern] = (sums[pattern] as number) + value;
    }
  }
  return sums;
}

/** Meets in the middle. The patterns are symmetric, so both tails are twice the upper one. */
function exactShare(differences: Float64Array, threshold: number): number {
  const half = differences.length >> 1;
  const left = signedSums(differences.subarray(0, half));
  const right = signedSums(differences.subarray(half));
  right.sort();
  let count = 0;
  let first = right.length;
  for (const value of left.sort()) {
    while (first > 0 && value + (right[first - 1] as number) >= threshold) first--;
    count += right.length - first;
  }
  return (2 * count) / 2 ** differences.length;
}

/** Two-sided paired randomisation tests. Each starts from the same seed, so they can share one string of flips. */
export class RandomisationTest {
  private readonly random: Random;
  private flips = new Uint8Array(0);

  constructor(
    private readonly sampling: Sampling,
    private readonly mostForExactTest = MOST_FOR_EXACT_TEST,
  ) {
    this.random = new Random(sampling.seed);
  }

  p(all: ArrayLike<number>): number {
    const differences = Float64Array.from(all).filter((value) => Math.abs(value) > TIE_TOLERANCE);
    const threshold = Math.abs(differences.reduce((total, value) => total + value, 0)) - TIE_TOLERANCE;
    if (threshold <= 0) return 1;
    if (differences.length <= this.mostForExactTest) return exactShare(differences, threshold);
    return (this.countTrials(differences, threshold) + 1) / (this.sampling.trials + 1);
  }

  /** Eight differences at a time, each eight by looking its byte of flips up. */
  private countTrials(differences: Float64Array, threshold: number): number {
    const { length } = differences;
    const totals = new Float64Array(this.sampling.trials);
    const flips = this.flipsFor(length * totals.length);
    for (let start = 0; start < length; start += 8) {
      const sums = signedSums(differences.subarray(start, start + 8));
      const mask = sums.length - 1;
      for (let trial = 0, bit = start; trial < totals.length; trial++, bit += length) {
        const pair = (flips[bit >>> 3] as number) | ((flips[(bit >>> 3) + 1] as number) << 8);
        totals[trial] = (totals[trial] as number) + (sums[(pair >>> (bit & 7)) & mask] as number);
      }
    }
    let count = 0;
    for (let trial = 0; trial < totals.length; trial++) count += Number(Math.abs(totals[trial] as number) >= threshold);
    return count;
  }

  private flipsFor(bits: number): Uint8Array {
    const known = this.flips.length;
    const needed = Math.ceil(bits / 8) + 1;
    if (known >= needed) return this.flips;
    const flips = new Uint8Array(needed);
    flips.set(this.flips);
    for (let at = known; at < needed; at++) {
      let byte = 0;
      for (let bit = 0; bit < 8; bit++) byte |= (this.random.next() >>> 31) << bit;
      flips[at] = byte;
    }
    return (this.flips = flips);
  }
}
