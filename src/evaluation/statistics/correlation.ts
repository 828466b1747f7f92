import { ratio, sum } from '../collections.js';
import { TIE_TOLERANCE } from '../ranking.js';

const signOf = (difference: number): number => (Math.abs(difference) > TIE_TOLERANCE ? Math.sign(difference) : 0);

/** Kendall's tau-b between two scorings of the same runs. */
export function kendallTau(scores: readonly (readonly [number, number])[]): number | null {
  let balance = 0;
  let untiedInFirst = 0;
  let untiedInSecond = 0;
  for (const [index, [a, b]] of scores.entries()) {
    for (const [otherA, otherB] of scores.slice(index + 1)) {
      const first = signOf(a - otherA);
      const second = signOf(b - otherB);
      balance += first * second;
      untiedInFirst += Math.abs(first);
      untiedInSecond += Math.abs(second);
    }
  }
  return ratio(balance, Math.sqrt(untiedInFirst * untiedInSecond));
}

/** Pearson's r. Null with fewer than three points, or when a side does not vary. */
export function pearson(points: readonly (readonly [number, number])[]): number | null {
  if (points.length < 3) return null;
  const meanX = sum(points, ([x]) => x) / points.length;
  const meanY = sum(points, ([, y]) => y) / points.length;
  const spreadX = Math.sqrt(sum(points, ([x]) => (x - meanX) ** 2));
  const spreadY = Math.sqrt(sum(points, ([, y]) => (y - meanY) ** 2));
  if (spreadX <= TIE_TOLERANCE || spreadY <= TIE_TOLERANCE) return null;
  return sum(points, ([x, y]) => (x - meanX) * (y - meanY)) / (spreadX * spreadY);
}
