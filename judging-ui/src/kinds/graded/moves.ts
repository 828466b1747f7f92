import type { Scale } from '../../../../src/evaluation/judging';
import type { Sheet, SheetRow } from './texts';

/** A row of a sheet, by their places. */
export interface Cursor {
  sheet: number;
  row: number;
}

export const FIRST: Cursor = { sheet: 0, row: 0 };

/** The first row that fits, from the cursor on. The rest of its sheet comes before the other sheets. */
export function findRow<Row>(sheets: readonly Sheet<Row>[], fits: (row: Row) => boolean, from = FIRST): Cursor | null {
  const later = sheets[from.sheet]?.rows.findIndex((row, place) => place >= from.row && fits(row)) ?? -1;
  if (later >= 0) return { sheet: from.sheet, row: later };
  for (const step of sheets.keys()) {
    const sheet = (from.sheet + step) % sheets.length;
    const row = sheets[sheet]?.rows.findIndex(fits) ?? -1;
    if (row >= 0) return { sheet, row };
  }
  return null;
}

/** Where an arrow leads. Past a sheet's last row comes the next sheet, unless the cursor `staysOnSheet`. */
export function moved(
  sheets: readonly Sheet<unknown>[],
  from: Cursor,
  { type, by }: { type: 'row' | 'text'; by: 1 | -1 },
  staysOnSheet = false,
): Cursor {
  if (type === 'row' && sheets[from.sheet]?.rows[from.row + by]) return { ...from, row: from.row + by };
  const other = sheets[from.sheet + by];
  if (!other || (type === 'row' && staysOnSheet)) return from;
  return { sheet: from.sheet + by, row: type === 'row' && by < 0 ? other.rows.length - 1 : 0 };
}

/** The rows and the sheets that do not change stay the same objects. */
export function withRows<Row extends SheetRow>(sheets: readonly Sheet<Row>[], changed: readonly Row[]): Sheet<Row>[] {
  const byId = new Map(changed.map((row) => [row.id, row]));
  return sheets.map((sheet) =>
    sheet.rows.some(({ id }) => byId.has(id))
      ? { ...sheet, rows: sheet.rows.map((row) => byId.get(row.id) ?? row) }
      : sheet,
  );
}

/** What a row's letter gives: the best grade, then each lower one at each press, and at last no mark. */
export function nextMark({ categories }: Scale, rest: string, grade: string | undefined): string | null {
  const marks = categories.filter(({ value }) => value !== rest).sort((a, b) => (b.number ?? 0) - (a.number ?? 0));
  return marks[marks.findIndex(({ value }) => value === grade) + 1]?.value ?? null;
}
