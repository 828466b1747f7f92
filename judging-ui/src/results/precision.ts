import { isRange } from '../../../src/evaluation/ranking';

export const FEW_DECIMALS = 2;
/** As in the workbook. */
export const FULL_DECIMALS = 4;
/** Enough for any two scores that are not tied. */
const MOST_DECIMALS = 10;

interface Bounds {
  value: number | null;
  upper: number | null;
}

/** The fewest decimals with which scores look equal only if they are tied, and a range has two different ends. */
export function decimalsFor(scores: Bounds[], atLeast: number): number {
  const values = scores.flatMap(({ value }) => value ?? []).sort((a, b) => a - b);
  const neighbours = values.slice(1).map((upper, index) => ({ value: values[index] ?? upper, upper }));
  const pairs = [...neighbours, ...scores.filter(isRange)];
  for (let decimals = atLeast; decimals < MOST_DECIMALS; decimals++) {
    const { format } = new Intl.NumberFormat('en', { maximumFractionDigits: decimals, signDisplay: 'negative' });
    const readsTrue = ({ value, upper }: Bounds): boolean =>
      isRange({ value, upper }) === (format(value ?? 0) !== format(upper ?? 0));
    if (pairs.every(readsTrue)) return decimals;
  }
  return MOST_DECIMALS;
}
