import { ratio, sum } from '../collections.js';

// Each coefficient takes the labels of each item. With `counts`, each entry is a pattern of labels that stands for so
// many items. The sums are whole numbers until the end, so neither grouping nor order changes a figure.

type Items = readonly (readonly string[])[];

function add<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** The ordered pairs of equal labels among those of one item. */
function agreeingPairs(labels: readonly string[]): number {
  let pairs = -labels.length;
  for (const first of labels) for (const second of labels) if (first === second) pairs++;
  return pairs;
}

/** Of the items that have two labels or more. */
interface Totals {
  items: number;
  labels: number;
  /** The sum, over the categories, of the square of how often each was given. */
  squares: number;
  /** For each number of labels that an item has, in rising order: the agreeing pairs of such items. */
  pairsBySize: [size: number, pairs: number][];
}

function totalsOf(items: Items, counts?: readonly number[]): Totals {
  const categories = new Map<string, number>();
  const pairsBySize = new Map<number, number>();
  let usable = 0;
  items.forEach((labels, at) => {
    if (labels.length < 2) return;
    const count = counts?.[at] ?? 1;
    usable += count;
    add(pairsBySize, labels.length, count * agreeingPairs(labels));
    for (const label of labels) add(categories, label, count);
  });
  return {
    items: usable,
    labels: sum(categories.values(), (count) => count),
    squares: sum(categories.values(), (count) => count * count),
    pairsBySize: [...pairsBySize].sort(([a], [b]) => a - b),
  };
}

function observedShare({ items, pairsBySize }: Totals): number | null {
  const total = sum(pairsBySize, ([size, pairs]) => pairs / (size * (size - 1)));
  return ratio(total, items);
}

/** The mean, over the items with two labels or more, of the share of pairs of labels that are equal. */
export function rawAgreement(items: Items, counts?: readonly number[]): number | null {
  return observedShare(totalsOf(items, counts));
}

/** Cohen's kappa, from two judges' labels on each item. Null without items, or when only one label occurs. */
export function cohenKappa(pairs: readonly (readonly [string, string])[], counts?: readonly number[]): number | null {
  const first = new Map<string, number>();
  const second = new Map<string, number>();
  let n = 0;
  let equal = 0;
  pairs.forEach(([a, b], at) => {
    const count = counts?.[at] ?? 1;
    n += count;
    if (a === b) equal += count;
    add(first, a, count);
    add(second, b, count);
  });
  // Both shares are scaled by n², so that the test for a zero denominator is exact.
  const chance = sum(first, ([label, count]) => count * (second.get(label) ?? 0));
  return ratio(n * equal - chance, n * n - chance);
}

/** Fleiss' kappa. Null unless every item has the same number of labels, two or more, and two labels occur. */
export function fleissKappa(items: Items, counts?: readonly number[]): number | null {
  const totals = totalsOf(items, counts);
  const observed = observedShare(totals);
  if (observed === null || items.some((labels) => labels.length !== items[0]?.length)) return null;
  const chance = totals.squares / totals.labels ** 2;
  return ratio(observed - chance, 1 - chance);
}

/** Krippendorff's alpha for nominal labels, over the items that have two or more. Null when only one label occurs. */
export function krippendorffAlpha(items: Items, counts?: readonly number[]): number | null {
  const { labels: n, squares, pairsBySize } = totalsOf(items, counts);
  const observed = n - sum(pairsBySize, ([size, pairs]) => pairs / (size - 1));
  const disagreement = ratio((n - 1) * observed, n * n - squares);
  return disagreement === null ? null : 1 - disagreement;
}

type NumberedItems = readonly (readonly number[])[];

const rising = <Value>(byNumber: ReadonlyMap<number, Value>): [number, Value][] =>
  [...byNumber].sort(([a], [b]) => a - b);

/** How often each number was given, on the items that have two or more. */
function frequenciesOf(items: NumberedItems, counts?: readonly number[]): [number: number, times: number][] {
  const frequencies = new Map<number, number>();
  items.forEach((numbers, at) => {
    if (numbers.length > 1) for (const number of numbers) add(frequencies, number, counts?.[at] ?? 1);
  });
  return rising(frequencies);
}

/** Krippendorff's alpha, where two labels differ by the square of the gap between their numbers. */
export function intervalAlpha(items: NumberedItems, counts?: readonly number[]): number | null {
  const gapsBySize = new Map<number, Map<number, number>>();
  items.forEach((numbers, at) => {
    if (numbers.length < 2) return;
    const gaps = gapsBySize.get(numbers.length) ?? new Map<number, number>();
    gapsBySize.set(numbers.length, gaps);
    for (const first of numbers) for (const second of numbers) add(gaps, first - second, counts?.[at] ?? 1);
  });
  const observed = sum(
    rising(gapsBySize),
    ([size, gaps]) => sum(rising(gaps), ([gap, pairs]) => pairs * gap ** 2) / (size - 1),
  );
  const frequencies = frequenciesOf(items, counts);
  const expected = sum(frequencies, ([first, m]) => sum(frequencies, ([second, n]) => m * n * (first - second) ** 2));
  const disagreement = ratio((sum(frequencies, ([, times]) => times) - 1) * observed, expected);
  return disagreement === null ? null : 1 - disagreement;
}

/** The same where only the numbers' order counts: each stands at its mean rank among all the labels. */
export function ordinalAlpha(items: NumberedItems, counts?: readonly number[]): number | null {
  const ranks = new Map<number, number>();
  let below = 0;
  for (const [number, times] of frequenciesOf(items, counts)) {
    ranks.set(number, below + times / 2);
    below += times;
  }
  const ranked = items.map((numbers) => numbers.map((number) => ranks.get(number) ?? 0));
  return intervalAlpha(ranked, counts);
}
