import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type ExcelJS from 'exceljs';
import { cellText, sheetNamer } from './excel-text.js';

/** A string is always written as text, never as a formula or a number. Null leaves the cell empty. */
export type Cell = string | number | null;

export interface Column {
  header: string;
  width: number;
  /** An Excel number format. Without one the column holds text. */
  format?: string;
  wrap?: boolean;
  /** For the reader to fill in: its cells are tinted, even when empty. */
  toFill?: boolean;
  /** A formula that gives the drop-down list of the column's first cell; the others follow as if it were copied down. */
  choices?: string;
}

export interface WorksheetContent {
  /** A legal, distinct name: see `sheetNamer`. */
  name: string;
  columns: readonly Column[];
  /** How many columns stay in view when scrolling sideways. */
  frozenColumns: number;
  rows: Iterable<readonly Cell[]>;
}

/** Excel's limit, less the header. exceljs would write more, and Excel would then drop them. */
const MOST_ROWS = 1_048_575;
const ROWS_BETWEEN_PAUSES = 500;
const LINE_HEIGHT = 15;
const MAX_ROW_HEIGHT = 409;
const A4 = 9;
/** In characters. Any more would be printed too small to read. */
const PAGE_WIDTH = 260;

function styleOf({ format, wrap, toFill }: Column): Partial<ExcelJS.Style> {
  return {
    ...(toFill && { fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFFFF8DB' } } }),
    numFmt: format ?? (wrap ? 'General' : '@'),
    alignment: { vertical: 'top', horizontal: format ? 'right' : 'left', wrapText: wrap ?? false, indent: 1 },
  };
}

/** Words wrap whole, so a line holds fewer characters than the column is wide. */
function linesIn(text: string, width: number): number {
  const room = Math.max(1, 0.9 * width - 2);
  return text.split('\n').reduce((lines, line) => lines + Math.max(1, Math.ceil(line.length / room)), 0);
}

/** LibreOffice does not fit a row to its wrapped text. */
function heightOf(cells: readonly Cell[], columns: readonly Column[]): number {
  const lines = columns.map(({ wrap, width }, at) =>
    wrap && typeof cells[at] === 'string' ? linesIn(cells[at], width) : 1,
  );
  return Math.min(MAX_ROW_HEIGHT, LINE_HEIGHT * Math.max(...lines));
}

function writeHeader(worksheet: ExcelJS.Worksheet, columns: readonly Column[]): void {
  const row = worksheet.addRow(columns.map(({ header }) => cellText(header)));
  // The filter button takes room too.
  row.height = LINE_HEIGHT * Math.max(1, ...columns.map(({ header, width }) => linesIn(header, width - 2)));
  row.eachCell((cell, column) => {
    cell.style = {
      font: { name: 'Calibri', size: 11, bold: true },
      fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFE7ECF4' } },
      alignment: { ...styleOf(columns[column - 1] as Column).alignment, wrapText: true },
    };
  });
  row.commit();
}

function addDropDowns(worksheet: ExcelJS.Worksheet, columns: readonly Column[], lastRow: number): void {
  // Only this member, which exceljs leaves out of its types, takes a whole range.
  const { dataValidations } = worksheet as unknown as {
    dataValidations: { add(range: string, validation: ExcelJS.DataValidation): void };
  };
  columns.forEach(({ choices }, index) => {
    if (choices === undefined || lastRow < 2) return;
    const { letter } = worksheet.getColumn(index + 1);
    const validation = { type: 'list' as const, allowBlank: true, showErrorMessage: true, formulae: [choices] };
    dataValidations.add(`${letter}2:${letter}${lastRow}`, validation);
  });
}

async function writeSheet(workbook: ExcelJS.Workbook, sheet: WorksheetContent, output: Writable): Promise<void> {
  const pages = Math.ceil(sheet.columns.reduce((sum, { width }) => sum + width, 0) / PAGE_WIDTH);
  const worksheet = workbook.addWorksheet(sheet.name, {
    views: [{ state: 'frozen', xSplit: sheet.frozenColumns, ySplit: 1 }],
    pageSetup: {
      orientation: 'landscape',
      fitToPage: true,
      fitToWidth: pages,
      fitToHeight: 0,
      paperSize: A4,
      printTitlesRow: '1:1',
      ...(pages > 1 && { printTitlesColumn: 'A:C' }),
    },
    headerFooter: { oddFooter: '&L&A&R&P' },
  });
  const styles = sheet.columns.map(styleOf);
  worksheet.columns = sheet.columns.map(({ width }) => ({ width }));
  writeHeader(worksheet, sheet.columns);
  const toFill = sheet.columns.flatMap((column, index) => (column.toFill ? index : []));
  let count = 1;
  for (const cells of sheet.rows) {
    const row = worksheet.addRow(cells.map((cell) => (typeof cell === 'string' ? cellText(cell) : cell)));
    // exceljs recognises a style by identity; sharing the objects spares it from serialising one for each cell.
    row.eachCell((cell, column) => (cell.style = styles[column - 1] ?? {}));
    for (const column of toFill) row.getCell(column + 1).style = styles[column] ?? {};
    const height = heightOf(cells, sheet.columns);
    if (height > LINE_HEIGHT) row.height = height;
    row.commit();
    count += 1;
    if (count % ROWS_BETWEEN_PAUSES !== 0) continue;
    await nextTurn();
    if (output.destroyed) return;
  }
  worksheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: count, column: sheet.columns.length } };
  addDropDowns(worksheet, sheet.columns, count);
  worksheet.commit();
}

/** A sheet that is too long goes on in further ones. Each must be read to its end before the next is asked for. */
function* partsOf(
  sheet: WorksheetContent,
  mostRows: number,
  nameFor: (wanted: string) => string,
): Generator<WorksheetContent> {
  const rows = sheet.rows[Symbol.iterator]();
  let next = rows.next();
  function* part(): Generator<readonly Cell[]> {
    for (let count = 0; count < mostRows && !next.done; count++, next = rows.next()) yield next.value;
  }
  yield { ...sheet, rows: part() };
  while (!next.done) yield { ...sheet, name: nameFor(sheet.name), rows: part() };
}

/** Streams a workbook and ends `output`. Rejects if the output fails or closes early. */
export async function writeSheets(
  title: string,
  sheets: readonly WorksheetContent[],
  output: Writable,
  mostRows = MOST_ROWS,
): Promise<void> {
  const nameFor = sheetNamer();
  for (const { name } of sheets) nameFor(name);
  const write = async (): Promise<void> => {
    // Loaded on first use: it would add almost half a second to every start.
    const { default: excel } = await import('exceljs');
    // Without shared strings, exceljs writes text as the cached result of a formula.
    const workbook = new excel.stream.xlsx.WorkbookWriter({
      stream: output,
      useStyles: true,
      useSharedStrings: true,
    });
    workbook.title = cellText(title);
    workbook.creator = workbook.lastModifiedBy = 'Palmares';
    // Each sheet's frozen panes refer to the workbook's first view.
    workbook.views = [
      { x: 0, y: 0, width: 28_000, height: 16_000, firstSheet: 0, activeTab: 0, visibility: 'visible' },
    ];
    for (const sheet of sheets) {
      for (const part of partsOf(sheet, mostRows, nameFor)) {
        await writeSheet(workbook, part, output);
        if (output.destroyed) return;
      }
    }
    await workbook.commit();
  };
  await Promise.all([finished(output, { readable: false }), write()]);
}
