import { countEach, ratio, sum } from '../collections.js';

/** Cohen's kappa, from two judges' labels on each item. Null without items, or when only one label occurs. */
export function cohenKappa(pairs: readonly (readonly [string, string])[]): number | null {
  const n = pairs.length;
  const first = countEach(pairs.map(([label]) => label));
  const second = countEach(pairs.map(([, label]) => label));
  // Both shares are scaled by n², so that the test for a zero denominator is exact.
  const observed = n * sum(pairs, ([a, b]) => Number(a === b));
  const chance = sum(first, ([label, count]) => count * (second.get(label) ?? 0));
  return ratio(observed - chance, n * n - chance);
}
