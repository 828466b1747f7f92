import { TIE_TOLERANCE } from '../ranking.js';
import { Random, type Sampling } from './random.js';

const MOST_FOR_EXACT_TEST = 20;
/** Below this chance that any trial reaches the observed difference, the trials are not run. */
const NEGLIGIBLE = 1e-12;
/** The tables of this many words of flips stay in the processor's cache while all the trials use them. */
const WORDS_AT_ONCE = 8;

/** Arrays that all the pairs use in turn. */
interface Workspace {
  /** One for each trial. */
  totals: Float64Array;
  tables: Float64Array;
}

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

/** By Hoeffding's inequality, a bound on the chance that random signs give a sum this far from 0. */
function mostChanceOf(differences: Float64Array, threshold: number): number {
  const squares = differences.reduce((total, value) => total + value * value, 0);
  return 2 * Math.exp(-(threshold * threshold) / (2 * squares));
}

/** The 32 flips that start `shift` bits into a word. */
function flipsAt(flips: Int32Array, word: number, shift: number): number {
  // In two steps, since a shift by 32 is no shift at all.
  return ((flips[word] as number) >>> shift) | (((flips[word + 1] as number) << 1) << (31 - shift));
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const fours = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Each trial's sum, eight differences at a time: a byte of flips looks their sum up in a table. */
function flippedSums(differences: Float64Array, flips: Int32Array, { totals, tables }: Workspace): Float64Array {
  const { length } = differences;
  const trials = totals.fill(0).length;
  const padded = new Float64Array(32 * Math.ceil(length / 32));
  padded.set(differences);
  for (let start = 0; start < length; start += 32 * WORDS_AT_ONCE) {
    const some = padded.subarray(start, start + 32 * WORDS_AT_ONCE);
    for (let at = 0; at < some.length; at += 8) tables.set(signedSums(some.subarray(at, at + 8)), 32 * at);
    const words = some.length >> 5;
    for (let trial = 0; trial < trials; trial++) {
      const bit = trial * length + start;
      const first = Math.floor(bit / 32);
      const shift = bit & 31;
      let total = 0;
      for (let word = 0; word < words; word++) {
        const bits = flipsAt(flips, first + word, shift);
        const table = word << 10;
        const low = (tables[table | (bits & 255)] as number) + (tables[table | 256 | ((bits >>> 8) & 255)] as number);
        const high =
          (tables[table | 512 | ((bits >>> 16) & 255)] as number) + (tables[table | 768 | (bits >>> 24)] as number);
        total += low + high;
      }
      totals[trial] = (totals[trial] as number) + total;
    }
  }
  return totals;
}

/** The same for differences that are all 1 or -1, as between two accuracies: it is enough to count the negative ones. */
function flippedSumsOfOnes(differences: Float64Array, flips: Int32Array, { totals }: Workspace): Float64Array {
  const { length } = differences;
  const last = length >> 5;
  const signs = new Int32Array(last + 1);
  differences.forEach((value, at) => {
    if (value < 0) signs[at >> 5] = (signs[at >> 5] as number) | (1 << (at & 31));
  });
  const lastMask = ~(-1 << (length & 31));
  for (let trial = 0; trial < totals.length; trial++) {
    const bit = trial * length;
    const first = Math.floor(bit / 32);
    const shift = bit & 31;
    let negatives = countBits((flipsAt(flips, first + last, shift) ^ (signs[last] as number)) & lastMask);
    for (let word = 0; word < last; word++) {
      negatives += countBits(flipsAt(flips, first + word, shift) ^ (signs[word] as number));
    }
    totals[trial] = length - 2 * negatives;
  }
  return totals;
}

/** With two to spare, for reading past the last trial. */
const wordsFor = (bits: number): number => Math.ceil(bits / 32) + 2;

function withoutZeros(all: ArrayLike<number>, kept: Float64Array): Float64Array {
  let count = 0;
  for (let at = 0; at < all.length; at++) {
    const value = all[at] as number;
    if (Math.abs(value) > TIE_TOLERANCE) kept[count++] = value;
  }
  return kept.subarray(0, count);
}

/**
 * Two-sided paired randomisation tests. Each starts from the same seed, so they can share one string of flips.
 * A trial takes one flip for each difference that is not 0, so no two pairs can share their sums.
 */
export class RandomisationTest {
  private readonly random: Random;
  private readonly workspace: Workspace;
  /** A thousand tests reuse these two, or the process would keep the memory of all those that it had dropped. */
  private kept = new Float64Array(0);
  private flips = new Int32Array(0);
  private drawnWords = 0;

  constructor(
    readonly sampling: Sampling,
    private readonly mostForExactTest = MOST_FOR_EXACT_TEST,
  ) {
    this.random = new Random(sampling.seed);
    this.workspace = { totals: new Float64Array(sampling.trials), tables: new Float64Array(4 * 256 * WORDS_AT_ONCE) };
  }

  p(all: ArrayLike<number>): number {
    if (this.kept.length < all.length) this.makeRoom(all.length);
    const differences = withoutZeros(all, this.kept);
    const threshold = Math.abs(differences.reduce((total, value) => total + value, 0)) - TIE_TOLERANCE;
    if (threshold <= 0) return 1;
    if (differences.length <= this.mostForExactTest) return exactShare(differences, threshold);
    return (this.countTrials(differences, threshold) + 1) / (this.sampling.trials + 1);
  }

  private countTrials(differences: Float64Array, threshold: number): number {
    const { trials } = this.sampling;
    if (trials * mostChanceOf(differences, threshold) < NEGLIGIBLE) return 0;
    const flips = this.flipsFor(differences.length * trials);
    const areOnes = differences.every((value) => Math.abs(value) === 1);
    const totals = (areOnes ? flippedSumsOfOnes : flippedSums)(differences, flips, this.workspace);
    let count = 0;
    for (let trial = 0; trial < trials; trial++) if (Math.abs(totals[trial] as number) >= threshold) count++;
    return count;
  }

  private makeRoom(size: number): void {
    const drawn = this.flips.subarray(0, this.drawnWords);
    this.kept = new Float64Array(size);
    this.flips = new Int32Array(wordsFor(size * this.sampling.trials));
    this.flips.set(drawn);
  }

  /** 32 to a word, lowest bit first. */
  private flipsFor(bits: number): Int32Array {
    const { flips, drawnWords } = this;
    const needed = wordsFor(bits);
    const draws = new Int32Array(32);
    for (let at = drawnWords; at < needed; at++) {
      this.random.fill(draws, 2);
      let word = 0;
      for (let bit = 0; bit < 32; bit++) word |= (draws[bit] as number) << bit;
      flips[at] = word;
    }
    this.drawnWords = Math.max(drawnWords, needed);
    return flips;
  }
}
