import { groupBy, ratio, sum } from '../../evaluation/collections.js';
import { isCredited } from '../../evaluation/items.js';
import { type Label, LABELS, QUESTION_TYPES, type Unit, UNITS } from '../../evaluation/model.js';
import { cohenKappa } from '../../evaluation/statistics/cohen.js';
import { krippendorffAlpha } from '../../evaluation/statistics/krippendorff.js';
import { rawAgreement } from '../../evaluation/statistics/raw-agreement.js';
import type { AgreementGroup, Coefficients } from './dashboard.dto.js';
import type { TalliedItem } from './tallies.service.js';

/** Two judges' labels on one item. */
export interface Comparison {
  item: TalliedItem;
  first: string;
  second: string;
  row: Label;
  column: Label;
}

/** Each pair of labels on each item. Of two judges, the earlier in `order` gives the row. */
export function comparisonsOf(items: readonly TalliedItem[], order: readonly string[]): Comparison[] {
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

export const itemsOf = (comparisons: readonly Comparison[]): TalliedItem[] => [
  ...new Set(comparisons.map(({ item }) => item)),
];

function coefficients(pairs: Comparison[][], labels: Label[][], category: (label: Label) => string): Coefficients {
  const kappas = pairs.flatMap((pair) => {
    const value = cohenKappa(pair.map(({ row, column }) => [category(row), category(column)]));
    return value === null ? [] : [{ value, items: pair.length }];
  });
  const weight = sum(kappas, ({ items }) => items);
  const categories = labels.map((ofItem) => ofItem.map(category));
  return {
    kappa: ratio(
      sum(kappas, ({ value, items }) => value * items),
      weight,
    ),
    alpha: krippendorffAlpha(categories),
    raw: rawAgreement(categories),
  };
}

function cellsOf(comparisons: readonly Comparison[]): AgreementGroup['cells'] {
  const rows = groupBy(comparisons, ({ row }) => row);
  return LABELS.flatMap((row) => {
    const columns = groupBy(rows.get(row) ?? [], ({ column }) => column);
    return LABELS.map((column) => ({ row, column, items: itemsOf(columns.get(column) ?? []).length }));
  }).filter(({ items }) => items > 0);
}

type Subject = Pick<AgreementGroup, 'unit' | 'type' | 'pair'>;

function groupOf(subject: Subject, comparisons: Comparison[], credit: readonly Label[]): AgreementGroup {
  const labels = subject.pair
    ? comparisons.map(({ row, column }) => [row, column])
    : itemsOf(comparisons).map((item) => [...item.labels.values()]);
  const pairs = byPair(comparisons);
  return {
    ...subject,
    items: labels.length,
    full: coefficients(pairs, labels, (label) => label),
    credited: coefficients(pairs, labels, (label) => (isCredited(label, subject.unit, credit) ? 'yes' : 'no')),
    cells: subject.type ? [] : cellsOf(comparisons),
  };
}

export function agreementGroups(all: readonly Comparison[], credit: readonly Label[]): AgreementGroup[] {
  return UNITS.flatMap((unit: Unit) => {
    const comparisons = all.filter(({ item }) => item.unit === unit);
    if (comparisons.length === 0) return [];
    const byType = groupBy(comparisons, ({ item }) => item.type);
    return [
      groupOf({ unit, type: null, pair: null }, comparisons, credit),
      ...QUESTION_TYPES.filter((type) => byType.has(type)).map((type) =>
        groupOf({ unit, type, pair: null }, byType.get(type) ?? [], credit),
      ),
      ...byPair(comparisons)
        .sort((a, b) => b.length - a.length)
        .map((pair) => {
          const { first, second } = pair[0] as Comparison;
          return groupOf({ unit, type: null, pair: [first, second] }, pair, credit);
        }),
    ];
  });
}
