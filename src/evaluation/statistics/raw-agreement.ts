import { ratio, sum } from '../collections.js';

/** The ordered pairs of equal labels among those of one item. */
export function agreeingPairs(labels: readonly string[]): number {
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
