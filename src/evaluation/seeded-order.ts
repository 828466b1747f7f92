import { createHash } from 'node:crypto';
import { compareCodePoints } from './collections.js';

/** A shuffle that depends on the seed and on each key alone: adding or removing one leaves the others in order. */
export function seededOrder<T>(all: readonly T[], seed: string, keyOf: (one: T) => string): T[] {
  return all
    .map((one) => ({
      one,
      draw: createHash('sha256')
        .update(`${seed}\n${keyOf(one)}`)
        .digest('hex'),
    }))
    .sort((a, b) => compareCodePoints(a.draw, b.draw))
    .map(({ one }) => one);
}
