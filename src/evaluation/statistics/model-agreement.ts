import { compareCodePoints, groupBy, ratio, sum } from '../collections.js';
import type { Scale } from '../judging.js';
import { cohenKappa } from './coefficients.js';

/** The verdict's category and a model's on one scale, on one item or on so many. */
export interface Compared {
  unit: string;
  verdict: string;
  label: string;
  items?: number;
}

export interface Match {
  items: number;
  accuracy: number | null;
  cohenKappa: number | null;
}

export interface ModelAgreement extends Match {
  model: string;
  unit: string;
}

export function matchOf(compared: readonly Compared[]): Match {
  const counts = compared.map(({ items = 1 }) => items);
  const items = sum(counts, (count) => count);
  const equal = sum(compared, (one) => (one.verdict === one.label ? (one.items ?? 1) : 0));
  const pairs = compared.map(({ verdict, label }) => [verdict, label] as const);
  return { items, accuracy: ratio(equal, items), cohenKappa: cohenKappa(pairs, counts) };
}

/** A row for each model and each scale that it labelled. `verdict` is null on an item that has none. */
export function agreementOfModels(
  labelled: readonly (Omit<Compared, 'verdict'> & { model: string; verdict: string | null })[],
): ModelAgreement[] {
  const byModel = [...groupBy(labelled, ({ model }) => model)].sort(([a], [b]) => compareCodePoints(a, b));
  return byModel.flatMap(([model, own]) =>
    [...groupBy(own, ({ unit }) => unit)]
      .sort(([a], [b]) => compareCodePoints(a, b))
      .map(([unit, onScale]) => {
        const compared = onScale.flatMap(({ verdict, label }) => (verdict === null ? [] : { unit, verdict, label }));
        return { model, unit, ...matchOf(compared) };
      }),
  );
}

/** A mean of grades may fall between two. It then stands for the nearest, or for the higher if it is halfway. */
export function nearestCategory(label: string, { categories }: Scale): string {
  if (categories.some(({ value }) => value === label) || !Number.isFinite(Number(label))) return label;
  const gapTo = (number: number): number => Math.abs(number - Number(label));
  const numbered = categories.flatMap(({ value, number }) => (number === undefined ? [] : { value, number }));
  return numbered.sort((a, b) => gapTo(a.number) - gapTo(b.number) || b.number - a.number)[0]?.value ?? label;
}
