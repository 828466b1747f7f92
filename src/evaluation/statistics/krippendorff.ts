import { countEach, ratio, sum } from '../collections.js';
import { agreeingPairs } from './raw-agreement.js';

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
