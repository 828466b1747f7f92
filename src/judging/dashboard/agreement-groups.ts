import { groupBy, ratio, sum } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { QUESTION_TYPES } from '../../evaluation/model.js';
import { cohenKappa, krippendorffAlpha, rawAgreement } from '../../evaluation/statistics/coefficients.js';
import type { AgreementGroup, Coefficients } from './dashboard.dto.js';
import type { RatedItem } from './tallies.service.js';

/** Two judges' labels on one item. */
export interface Comparison {
  item: RatedItem;
  first: string;
  second: string;
  row: string;
  column: string;
}

/** Each pair of labels on each item. Of two judges, the earlier in `order` gives the row. */
export function comparisonsOf(items: readonly RatedItem[], order: readonly string[]): Comparison[] {
  const places = new Map(order.map((id, place) => [id, place]));
  const comparisons: Comparison[] = [];
  for (const item of items) {
    for (const [first, row] of item.labels) {
      for (const [second, column] of item.labels) {
        if ((places.get(first) ?? 0) < (places.get(second) ?? 0))
          comparisons.push({ item, first, second, row, column });
      }
    }
  }
  return comparisons;
}

const byPair = (comparisons: readonly Comparison[]): Comparison[][] =>
  [...groupBy(comparisons, ({ first }) => first).values()].flatMap((ofFirst) => [
    ...groupBy(ofFirst, ({ second }) => second).values(),
  ]);

export const itemsOf = (comparisons: readonly Comparison[]): RatedItem[] => [
  ...new Set(comparisons.map(({ item }) => item)),
];

function coefficients(pairs: Comparison[][], labels: string[][], category: (label: string) => string): Coefficients {
  const kappas = pairs.flatMap((pair) => {
    const value = cohenKappa(pair.map(({ row, column }) => [category(row), category(column)]));
    return value === null ? [] : [{ value, items: pair.length }];
  });
  const weight = sum(kappas, ({ items }) => items);
  const weighted = sum(kappas, ({ value, items }) => value * items);
  const categories = labels.map((ofItem) => ofItem.map(category));
  return { kappa: ratio(weighted, weight), alpha: krippendorffAlpha(categories), raw: rawAgreement(categories) };
}

function cellsOf(comparisons: readonly Comparison[], { categories }: Scale): AgreementGroup['cells'] {
  const rows = groupBy(comparisons, ({ row }) => row);
  const labels = categories.map(({ value }) => value);
  return labels
    .flatMap((row) => {
      const columns = groupBy(rows.get(row) ?? [], ({ column }) => column);
      return labels.map((column) => ({ row, column, items: itemsOf(columns.get(column) ?? []).length }));
    })
    .filter(({ items }) => items > 0);
}

const UNMEASURED: Coefficients = { kappa: null, alpha: null, raw: null };

export const creditedOn = ({ categories }: Scale): string[] =>
  categories.filter(({ credited }) => credited).map(({ value }) => value);

type Subject = Pick<AgreementGroup, 'unit' | 'type' | 'pair'>;

function groupOf(subject: Subject, comparisons: Comparison[], scale: Scale): AgreementGroup {
  const labels = subject.pair
    ? comparisons.map(({ row, column }) => [row, column])
    : itemsOf(comparisons).map((item) => [...item.labels.values()]);
  const pairs = byPair(comparisons);
  const credited = creditedOn(scale);
  return {
    ...subject,
    items: labels.length,
    full: coefficients(pairs, labels, (label) => label),
    credited:
      credited.length > 0 ? coefficients(pairs, labels, (label) => String(credited.includes(label))) : UNMEASURED,
    cells: subject.type ? [] : cellsOf(comparisons, scale),
  };
}

export function agreementGroups(all: readonly Comparison[], scales: readonly Scale[]): AgreementGroup[] {
  return scales.flatMap((scale) => {
    const unit = scale.id;
    const comparisons = all.filter(({ item }) => item.unit === unit);
    if (comparisons.length === 0) return [];
    const byType = groupBy(comparisons, ({ item }) => item.type);
    return [
      groupOf({ unit, type: null, pair: null }, comparisons, scale),
      ...QUESTION_TYPES.filter((type) => byType.has(type)).map((type) =>
        groupOf({ unit, type, pair: null }, byType.get(type) ?? [], scale),
      ),
      ...byPair(comparisons)
        .sort((a, b) => b.length - a.length)
        .map((pair) => {
          const { first, second } = pair[0] as Comparison;
          return groupOf({ unit, type: null, pair: [first, second] }, pair, scale);
        }),
    ];
  });
}
