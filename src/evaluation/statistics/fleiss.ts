import { countEach, ratio, sum } from '../collections.js';
import { rawAgreement } from './raw-agreement.js';

/** Fleiss' kappa. Null unless every item has the same number of labels, two or more, and two labels occur. */
export function fleissKappa(items: readonly (readonly string[])[]): number | null {
  const observed = rawAgreement(items);
  if (observed === null || items.some((labels) => labels.length !== items[0]?.length)) return null;
  const all = items.flat();
  const chance = sum(countEach(all).values(), (count) => (count / all.length) ** 2);
  return ratio(observed - chance, 1 - chance);
}
