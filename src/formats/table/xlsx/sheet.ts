import type { Finding } from '../../messages/catalog.js';
import { READING_PROBLEMS } from '../../messages/reading.js';
import { type ReportProblem, Unreadable } from '../../report.js';
import type { Source } from '../../source.js';
import { countKnownNames, MAX_TITLE_ROWS, nameColumns } from '../columns.js';
import type { GridRow } from '../grid.js';
import type { TableShape } from '../shape.js';
import { addressOf, showCell } from './cell.js';
import { loadWorkbook } from './load.js';
import type { LoadedWorkbook, StoredRow, StoredSheet } from './model.js';

export interface SheetGrid {
  name: string;
  /** From the header on. */
  rows: Iterable<GridRow>;
  hasHeader: boolean;
}

/** A sheet, with what tells whether it holds the table. */
interface Candidate {
  name: string;
  visible: boolean;
  rows: StoredRow[];
  /** The first rows that are not empty. */
  top: GridRow[];
  header: GridRow | undefined;
}

/** Reads the sheet that the user named, or else the only one that has the shape's columns. Throws `Unreadable`. */
export async function readSheet(source: Source, shape: TableShape, report: ReportProblem): Promise<SheetGrid> {
  const workbook = await loadWorkbook(source);
  const sheets = workbook.sheets.map((sheet) => describe(sheet, workbook, shape));
  const wanted = source.hints?.sheet;
  const { name, rows, top, header } = wanted === undefined ? fittingSheet(sheets, shape) : namedSheet(sheets, wanted);
  const start = header?.line ?? 0;
  for (const { line, cells } of top) {
    if (line < start && cells.filter((cell) => cell.trim()).length > 1) {
      report(READING_PROBLEMS['rows-above-header'](start), line);
    }
  }
  const body = rows.filter((row) => row.number >= start);
  const hidden = body.filter((row) => row.hidden);
  if (hidden[0]) report(READING_PROBLEMS['hidden-rows'](hidden.length), hidden[0].number);
  const width = body.reduce((widest, row) => Math.max(widest, Math.max(...row.cells.keys()) + 1), 0);
  return { name, rows: gridOf(body, workbook, width), hasHeader: header !== undefined };
}

function describe(sheet: StoredSheet, workbook: LoadedWorkbook, shape: TableShape): Candidate {
  const rows = rowsWithMerges(sheet);
  const top: GridRow[] = [];
  for (const row of gridOf(rows, workbook, 0)) if (top.push(row) > MAX_TITLE_ROWS) break;
  const header = top.find(({ cells }) => countKnownNames(cells, shape) >= 2);
  return { name: sheet.name, visible: sheet.visible, rows, top, header };
}

/** A merged range gives its value to each of its rows, in its first column. Rows with no value of their own are dropped. */
function rowsWithMerges({ rows, merges }: StoredSheet): StoredRow[] {
  const cellsByRow = new Map(rows.map(({ number, cells }) => [number - 1, cells]));
  for (const { startRow, endRow, startCol, endCol } of merges) {
    for (let row = startRow; row <= endRow; row++) {
      const firstCovered = row === startRow ? startCol + 1 : startCol;
      for (let column = firstCovered; column <= endCol; column++) cellsByRow.get(row)?.delete(column);
    }
  }
  const filled = rows.filter(({ cells }) =>
    [...cells.values()].some((cell) => cell.type !== 'text' || cell.text.trim()),
  );
  for (const { startRow, endRow, startCol } of merges) {
    const cell = cellsByRow.get(startRow)?.get(startCol);
    for (let row = startRow + 1; cell && row <= endRow; row++) cellsByRow.get(row)?.set(startCol, cell);
  }
  return filled;
}

function namedSheet(sheets: Candidate[], wanted: string): Candidate {
  const plain = (name: string): string => name.trim().normalize('NFC').toLowerCase();
  const found = sheets.find(({ name }) => plain(name) === plain(wanted));
  if (found) return found;
  const names = sheets.map(({ name }) => name);
  throw new Unreadable(READING_PROBLEMS['unknown-sheet'](wanted, names));
}

function fittingSheet(sheets: Candidate[], shape: TableShape): Candidate {
  const filled = sheets.filter(({ visible, top }) => visible && top.length > 0);
  const headed = filled.filter(({ header }) => header);
  const fitting = headed.filter(({ header }) => shape.fits?.(nameColumns(header?.cells ?? [], [], shape).columns));
  const candidates = [fitting, headed, filled].find((some) => some.length > 0) ?? sheets.slice(0, 1);
  if (candidates[0] && candidates.length === 1) return candidates[0];
  throw new Unreadable(READING_PROBLEMS['ambiguous-sheet'](candidates.map(({ name }) => name)));
}

/** The first row is padded to `width` cells, so that a value beyond the header is a column with no name, not an error. */
function* gridOf(rows: StoredRow[], workbook: LoadedWorkbook, width: number): Generator<GridRow> {
  let padding = width;
  for (const row of rows) {
    const cells = Array<string>(padding).fill('');
    const numbers = new Map<number, number>();
    const notes = new Map<number, Finding>();
    for (const [column, cell] of row.cells) {
      const { text, number, note } = showCell(cell, addressOf(row.number, column), workbook);
      while (cells.length < column) cells.push('');
      cells[column] = text;
      if (number !== undefined) numbers.set(column, number);
      if (note) notes.set(column, note);
    }
    padding = 0;
    yield { line: row.number, cells, numbers, notes };
  }
}
