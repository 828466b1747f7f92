import type ExcelJS from 'exceljs';
import type { Finding } from '../../messages/catalog.js';
import { READING_PROBLEMS } from '../../messages/reading.js';
import { type Report, Unreadable } from '../../report.js';
import type { Source } from '../../source.js';
import { countKnownNames, MAX_TITLE_ROWS, nameColumns } from '../columns.js';
import type { GridRow } from '../grid.js';
import type { TableShape } from '../table.js';
import { showCell } from './cell.js';
import { type LoadedWorkbook, loadWorkbook } from './load.js';

export interface SheetGrid {
  name: string;
  /** From the header on. */
  rows: Iterable<GridRow>;
  hasHeader: boolean;
}

interface Sheet {
  name: string;
  visible: boolean;
  rows: ExcelJS.Row[];
  /** The first rows that are not empty. */
  top: GridRow[];
  header: GridRow | undefined;
}

/** Reads the sheet that the user named, or else the only one that has the shape's columns. Throws `Unreadable`. */
export async function readSheet(source: Source, shape: TableShape, report: Report): Promise<SheetGrid> {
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
  const width = body.reduce((widest, row) => Math.max(widest, row.cellCount), 0);
  return { name, rows: gridOf(body, workbook, width), hasHeader: header !== undefined };
}

function describe(sheet: ExcelJS.Worksheet, workbook: LoadedWorkbook, shape: TableShape): Sheet {
  const rows: ExcelJS.Row[] = [];
  sheet.eachRow((row) => rows.push(row));
  const top: GridRow[] = [];
  for (const row of gridOf(rows, workbook, 0)) if (top.push(row) > MAX_TITLE_ROWS) break;
  const header = top.find(({ cells }) => countKnownNames(cells, shape) >= 2);
  return { name: sheet.name, visible: sheet.state !== 'hidden' && sheet.state !== 'veryHidden', rows, top, header };
}

function namedSheet(sheets: Sheet[], wanted: string): Sheet {
  const plain = (name: string): string => name.trim().normalize('NFC').toLowerCase();
  const found = sheets.find(({ name }) => plain(name) === plain(wanted));
  if (found) return found;
  throw new Unreadable(
    READING_PROBLEMS['unknown-sheet'](
      wanted,
      sheets.map(({ name }) => name),
    ),
  );
}

function fittingSheet(sheets: Sheet[], shape: TableShape): Sheet {
  const filled = sheets.filter(({ visible, top }) => visible && top.length > 0);
  const headed = filled.filter(({ header }) => header);
  const fitting = headed.filter(({ header }) => shape.fits?.(nameColumns(header?.cells ?? [], [], shape).columns));
  const candidates = [fitting, headed, filled].find((some) => some.length > 0) ?? sheets.slice(0, 1);
  if (candidates[0] && candidates.length === 1) return candidates[0];
  throw new Unreadable(READING_PROBLEMS['ambiguous-sheet'](candidates.map(({ name }) => name)));
}

/** The first row gets `width` cells: in a sheet, a value beyond the header is not a separator too many. */
function* gridOf(rows: ExcelJS.Row[], workbook: LoadedWorkbook, width: number): Generator<GridRow> {
  let padding = width;
  for (const row of rows) {
    const cells = Array<string>(padding).fill('');
    const numbers = new Map<number, number>();
    const notes = new Map<number, Finding>();
    let hasOwnValue = false;
    row.eachCell((cell, column) => {
      // A merged range gives its value to each of its rows, in its first column.
      if (cell.master.col !== cell.col) return;
      const { text, number, note } = showCell(cell.master, workbook);
      while (cells.length < column) cells.push('');
      cells[column - 1] = text;
      if (number !== undefined) numbers.set(column - 1, number);
      if (note) notes.set(column - 1, note);
      hasOwnValue ||= cell.master === cell && text.trim() !== '';
    });
    if (!hasOwnValue) continue;
    padding = 0;
    yield { line: row.number, cells, numbers, notes };
  }
}
