import { groupBy, ratio, sum } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { QUESTION_TYPES } from '../../evaluation/model.js';
import { numbersOn, orderedAlphas } from '../../evaluation/statistics/agreement.js';
import { cohenKappa, krippendorffAlpha, rawAgreement } from '../../evaluation/statistics/coefficients.js';
import type { LabelPattern } from '../../judging/counts/keys.js';
import type { AgreementGroup, Coefficients } from './dashboard.dto.js';

/** Two judges' labels in one pattern. */
export interface Comparison {
  pattern: LabelPattern;
  first: string;
  second: string;
  row: string;
  column: string;
}

/** Each pair of labels in each pattern. Of two judges, the earlier in `order` gives the row. */
export function comparisonsOf(patterns: readonly LabelPattern[], order: readonly string[]): Comparison[] {
  const places = new Map(order.map((id, place) => [id, place]));
  const placeOf = (judge: string): number => places.get(judge) ?? 0;
  const comparisons: Comparison[] = [];
  for (const pattern of patterns) {
    for (const [first, row] of pattern.labels) {
      for (const [second, column] of pattern.labels) {
        if (placeOf(first) < placeOf(second)) comparisons.push({ pattern, first, second, row, column });
      }
    }
  }
  return comparisons.sort((a, b) => placeOf(a.first) - placeOf(b.first) || placeOf(a.second) - placeOf(b.second));
}

const byPair = (comparisons: readonly Comparison[]): Comparison[][] =>
  [...groupBy(comparisons, ({ first }) => first).values()].flatMap((ofFirst) => [
    ...groupBy(ofFirst, ({ second }) => second).values(),
  ]);

export const patternsOf = (comparisons: readonly Comparison[]): LabelPattern[] => [
  ...new Set(comparisons.map(({ pattern }) => pattern)),
];

export const itemsIn = (counted: readonly { count: number }[]): number => sum(counted, ({ count }) => count);

/** The labels that `count` items have. */
interface Labels {
  labels: string[];
  count: number;
}

function coefficients(pairs: Comparison[][], items: Labels[], category: (label: string) => string): Coefficients {
  const kappas = pairs.flatMap((pair) => {
    const value = cohenKappa(
      pair.map(({ row, column }) => [category(row), category(column)]),
      pair.map(({ pattern }) => pattern.count),
    );
    return value === null ? [] : [{ value, count: itemsIn(patternsOf(pair)) }];
  });
  const weighted = sum(kappas, ({ value, count }) => value * count);
  const categories = items.map(({ labels }) => labels.map(category));
  const counts = items.map(({ count }) => count);
  return {
    kappa: ratio(weighted, itemsIn(kappas)),
    alpha: krippendorffAlpha(categories, counts),
    raw: rawAgreement(categories, counts),
  };
}

function cellsOf(comparisons: readonly Comparison[], { categories }: Scale): AgreementGroup['cells'] {
  const rows = groupBy(comparisons, ({ row }) => row);
  const labels = categories.map(({ value }) => value);
  return labels
    .flatMap((row) => {
      const columns = groupBy(rows.get(row) ?? [], ({ column }) => column);
      return labels.map((column) => ({ row, column, items: itemsIn(patternsOf(columns.get(column) ?? [])) }));
    })
    .filter(({ items }) => items > 0);
}

const UNMEASURED: Coefficients = { kappa: null, alpha: null, raw: null };

const creditedOn = ({ categories }: Scale): string[] =>
  categories.filter(({ credited }) => credited).map(({ value }) => value);

type Subject = Pick<AgreementGroup, 'unit' | 'type' | 'pair'>;

function groupOf(subject: Subject, comparisons: Comparison[], scale: Scale): AgreementGroup {
  const labels = subject.pair
    ? comparisons.map(({ row, column, pattern }) => ({ labels: [row, column], count: pattern.count }))
    : patternsOf(comparisons).map((pattern) => ({ labels: [...pattern.labels.values()], count: pattern.count }));
  const pairs = byPair(comparisons);
  const credited = creditedOn(scale);
  const numbers = numbersOn(scale);
  const counts = labels.map(({ count }) => count);
  return {
    ...subject,
    items: itemsIn(labels),
    full: coefficients(pairs, labels, (label) => label),
    credited:
      credited.length > 0 ? coefficients(pairs, labels, (label) => String(credited.includes(label))) : UNMEASURED,
    ordered:
      numbers &&
      orderedAlphas(
        labels.map((item) => item.labels),
        counts,
        numbers,
      ),
    cells: subject.type ? [] : cellsOf(comparisons, scale),
  };
}

export function agreementGroups(all: readonly Comparison[], scales: readonly Scale[]): AgreementGroup[] {
  return scales.flatMap((scale) => {
    const unit = scale.id;
    const comparisons = all.filter(({ pattern }) => pattern.unit === unit);
    if (comparisons.length === 0) return [];
    const byType = groupBy(comparisons, ({ pattern }) => pattern.type);
    return [
      groupOf({ unit, type: null, pair: null }, comparisons, scale),
      ...QUESTION_TYPES.filter((type) => byType.has(type)).map((type) =>
        groupOf({ unit, type, pair: null }, byType.get(type) ?? [], scale),
      ),
      ...byPair(comparisons)
        .map((pair) => {
          const { first, second } = pair[0] as Comparison;
          return groupOf({ unit, type: null, pair: [first, second] }, pair, scale);
        })
        .sort((a, b) => b.items - a.items),
    ];
  });
}
