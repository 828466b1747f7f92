import { countEach, ratio, sum } from '../collections.js';

/** The ordered pairs of equal labels among those of one item. */
function agreeingPairs(labels: readonly string[]): number {
  let pairs = -labels.length;
  for (const first of labels) for (const second of labels) if (first === second) pairs++;
  return pairs;
}

/** The mean, over the items with two labels or more, of the share of pairs of labels that are equal. */
export function rawAgreement(items: readonly (readonly string[])[]): number | null {
  const usable = items.filter((labels) => labels.length >= 2);
  const total = sum(usable, (labels) => agreeingPairs(labels) / (labels.length * (labels.length - 1)));
  return ratio(total, usable.length);
}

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

/** Fleiss' kappa. Null unless every item has the same number of labels, two or more, and two labels occur. */
export function fleissKappa(items: readonly (readonly string[])[]): number | null {
  const observed = rawAgreement(items);
  if (observed === null || items.some((labels) => labels.length !== items[0]?.length)) return null;
  const all = items.flat();
  const chance = sum(countEach(all).values(), (count) => (count / all.length) ** 2);
  return ratio(observed - chance, 1 - chance);
}

/** Krippendorff's alpha for nominal labels, over the items that have two or more. Null when only one label occurs. */
export function krippendorffAlpha(items: readonly (readonly string[])[]): number | null {
  const usable = items.filter((labels) => labels.length >= 2);
  const all = usable.flat();
  const n = all.length;
  const observed = sum(usable, (labels) => labels.length - agreeingPairs(labels) / (labels.length - 1));
  const expected = n * n - sum(countEach(all).values(), (count) => count * count);
  const disagreement = ratio((n - 1) * observed, expected);
  return disagreement === null ? null : 1 - disagreement;
}
