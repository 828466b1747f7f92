import type { Schemas } from '../../base/api/client';

export type Part = Schemas['JudgedPart'];
export type Worth = 'best' | 'between' | 'worst' | 'unjudged';

/** Where a part's verdict stands on its scale. */
export function worthOf({ scale, label }: Part, scales: readonly Schemas['Scale'][]): Worth {
  if (label === null) return 'unjudged';
  const categories = scales.find(({ id }) => id === scale)?.categories ?? [];
  const numbers = categories.flatMap(({ number }) => number ?? []);
  // A mean of several grades is its own number.
  const own = categories.find(({ value }) => value === label)?.number ?? Number(label);
  if (own === Math.max(...numbers)) return 'best';
  return own === Math.min(...numbers) ? 'worst' : 'between';
}
