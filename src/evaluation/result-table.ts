import type { Localized } from './language.js';

/** A run goes by its id, so that each reader gets the name that they may know. */
export type TableCell = string | number | null | Localized | { run: string };

export const CELL_FORMATS = ['text', 'count', 'score'] as const;

export interface TableColumn {
  title: TableCell;
  format: (typeof CELL_FORMATS)[number];
}

/** Figures that belong to one kind of task. Pages, workbooks and commands show them without knowing the kind. */
export interface ResultTable {
  id: string;
  title: Localized;
  note: Localized;
  columns: TableColumn[];
  rows: TableCell[][];
  /** Makes the rows a tree: each is a child of the nearest one above it that is less deep. */
  depths?: number[];
}

export const isRunCell = (cell: TableCell): cell is { run: string } =>
  typeof cell === 'object' && cell !== null && 'run' in cell;

export function withRunIds(table: ResultTable, idOf: (run: string) => string): ResultTable {
  const changed = (cell: TableCell): TableCell => (isRunCell(cell) ? { run: idOf(cell.run) } : cell);
  const columns = table.columns.map((column) => ({ ...column, title: changed(column.title) }));
  return { ...table, columns, rows: table.rows.map((row) => row.map(changed)) };
}

export function plainCell(
  cell: TableCell,
  language: keyof Localized,
  nameOf: (run: string) => string,
): string | number | null {
  if (typeof cell !== 'object' || cell === null) return cell;
  return isRunCell(cell) ? nameOf(cell.run) : cell[language];
}
