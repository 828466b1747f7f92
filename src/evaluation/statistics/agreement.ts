import { sum } from '../collections.js';
import type { Scale } from '../judging.js';
import {
  cohenKappa,
  fleissKappa,
  intervalAlpha,
  krippendorffAlpha,
  ordinalAlpha,
  rawAgreement,
} from './coefficients.js';

export interface Agreement<ScaleId extends string = string> {
  unit: ScaleId;
  /** On the full labels, or on credited against not credited if it ends in `_credited`. */
  measure: string;
  value: number | null;
  items: number;
  /** The pair that a Cohen's kappa is about, when there are more than two judges. */
  judges?: [string, string];
}

/** The current labels of an item on one scale, or of `count` items that have the same. */
export interface Labelled {
  unit: string;
  /** By judge. */
  labels: ReadonlyMap<string, string>;
  count?: number;
}

type Category = (label: string) => string;
type Row = Omit<Agreement, 'unit'>;

const POOLED_MEASURES = {
  fleiss_kappa: fleissKappa,
  krippendorff_alpha: krippendorffAlpha,
  raw_agreement: rawAgreement,
};

function cohenRows(items: readonly Labelled[], judges: readonly string[], category: Category): Row[] {
  const places = new Map(judges.map((judge, place) => [judge, place]));
  // Keyed by the pair's place among all pairs, so that one pass serves any number of judges.
  const byPair = new Map<number, { judges: [string, string]; pairs: [string, string][]; counts: number[] }>();
  for (const { labels, count = 1 } of items) {
    for (const [first, a] of labels) {
      for (const [second, b] of labels) {
        if (first >= second) continue;
        const key = (places.get(first) ?? 0) * judges.length + (places.get(second) ?? 0);
        const entry = byPair.get(key) ?? { judges: [first, second], pairs: [], counts: [] };
        byPair.set(key, entry);
        entry.pairs.push([category(a), category(b)]);
        entry.counts.push(count);
      }
    }
  }
  const rowOf = (pairs: [string, string][] = [], counts: number[] = []): Row => ({
    measure: 'cohen_kappa',
    value: cohenKappa(pairs, counts),
    items: sum(counts, (count) => count),
  });
  const entries = [...byPair].sort(([a], [b]) => a - b).map(([, entry]) => entry);
  if (judges.length <= 2) return [rowOf(entries[0]?.pairs, entries[0]?.counts)];
  return entries.map((entry) => ({ ...rowOf(entry.pairs, entry.counts), judges: entry.judges }));
}

function rowsOf(items: readonly Labelled[], judges: readonly string[], category: Category): Row[] {
  const labels = items.map((item) => [...item.labels.values()].map(category));
  const counts = items.map(({ count = 1 }) => count);
  const total = sum(counts, (count) => count);
  return [
    ...cohenRows(items, judges, category),
    ...Object.entries(POOLED_MEASURES).map(([measure, of]) => ({ measure, value: of(labels, counts), items: total })),
  ];
}

type Numbers = ReadonlyMap<string, number>;

/** By category. Null unless the scale is ordered. */
export function numbersOn({ categories }: Scale): Numbers | null {
  const numbered = categories.flatMap(({ value, number }) => (number === undefined ? [] : [[value, number] as const]));
  return numbered.length > 0 && numbered.length === categories.length ? new Map(numbered) : null;
}

export function orderedAlphas(
  items: readonly (readonly string[])[],
  counts: readonly number[],
  numbers: Numbers,
): Record<'ordinal' | 'interval', number | null> {
  const numbered = items.map((labels) => labels.flatMap((label) => numbers.get(label) ?? []));
  return { ordinal: ordinalAlpha(numbered, counts), interval: intervalAlpha(numbered, counts) };
}

function orderedRows(items: readonly Labelled[], numbers: Numbers): Row[] {
  const labels = items.map((item) => [...item.labels.values()]);
  const counts = items.map(({ count = 1 }) => count);
  return Object.entries(orderedAlphas(labels, counts, numbers)).map(([level, value]) => ({
    measure: `krippendorff_alpha_${level}`,
    value,
    items: sum(counts, (count) => count),
  }));
}

/** How far the judges agree, on the items that at least two of them labelled. A scale that credits no label is measured on its full labels only. */
export function measureLabelled<ScaleId extends string>(
  labelled: readonly Labelled[],
  scales: readonly { id: ScaleId; credited: readonly string[]; numbers?: Numbers | null }[],
): Agreement<ScaleId>[] {
  const judges = [...new Set(labelled.flatMap(({ labels }) => [...labels.keys()]))].sort();
  return scales.flatMap(({ id: unit, credited, numbers }) => {
    const onScale = labelled.filter((item) => item.unit === unit);
    if (onScale.length === 0) return [];
    const shared = onScale.filter(({ labels }) => labels.size >= 2);
    const measureOn = (suffix: string, category: Category): Agreement<ScaleId>[] =>
      rowsOf(shared, judges, category).map((row) => ({ unit, ...row, measure: row.measure + suffix }));
    const onCredit = credited.length > 0 ? measureOn('_credited', (label) => String(credited.includes(label))) : [];
    const inOrder = numbers ? orderedRows(shared, numbers).map((row) => ({ unit, ...row })) : [];
    return [...measureOn('', (label) => label), ...inOrder, ...onCredit];
  });
}
