import { type Language, LANGUAGES } from '../../evaluation/language.js';
import type { Finding } from '../../formats/messages/catalog.js';
import type { Problem } from '../../formats/problem.js';
import { Unreadable } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { addressOf, showCell } from '../../formats/table/xlsx/cell.js';
import { loadWorkbook } from '../../formats/table/xlsx/load.js';
import type { LoadedWorkbook, StoredRow, StoredSheet } from '../../formats/table/xlsx/model.js';
import { ID, LABEL, REFERENCE_PREFIX, type WorkbookColumn, type WorkbookLayout } from './columns.js';
import { OFFLINE_PROBLEMS } from './problems.js';

export interface FilledRow {
  sheet: string;
  row: number;
  /** By the names of the columns, as are the cells. */
  headers: Record<string, string>;
  cells: Record<string, string>;
}

export interface FilledWorkbook {
  /** Null if the file is no judge's workbook. */
  reference: string | null;
  rows: FilledRow[];
  problems: Problem[];
}

const MAX_WORKBOOK_MB = 256;
const TOP_ROWS = 20;
const REFERENCE = new RegExp(`^${REFERENCE_PREFIX}([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$`);

/** Without case, accents, spaces or punctuation, which spreadsheets correct by themselves. */
export const bare = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/x005f|[^\p{L}\p{N}]/gu, '');

export function problemOfFile(file: string, finding: Finding): Problem {
  return { file, line: null, column: null, ...finding };
}

export function problemAt(place: Omit<FilledRow, 'cells'>, column: string, finding: Finding): Problem {
  return { file: place.sheet, line: place.row, column: place.headers[column] ?? null, ...finding };
}

/** By column. A number is taken without its format, so that 1 is the same label as 1.00. */
function textsOf(row: StoredRow, workbook: LoadedWorkbook): Map<number, string> {
  const texts = new Map<number, string>();
  for (const [column, cell] of row.cells) {
    const { text, number } = showCell(cell, addressOf(row.number, column), workbook);
    const printable = String(number ?? text).replace(/(?![\t\n])[\p{Cc}\p{Cs}]/gu, '');
    texts.set(column, printable.normalize('NFC').trim());
  }
  return texts;
}

const topRows = ({ rows }: StoredSheet): StoredRow[] => rows.filter(({ number }) => number <= TOP_ROWS);

/** Where a row of headers has this column, if it does. */
function placeOf(column: WorkbookColumn, texts: Map<number, string>, language: Language): number | undefined {
  const headers = [column.header, column.formerHeader].flatMap((header) => (header ? bare(header[language]) : []));
  return [...texts].find(([, text]) => headers.includes(bare(text)))?.[0];
}

/** Returns whether the sheet is one of items. */
function readItems(
  sheet: StoredSheet,
  workbook: LoadedWorkbook,
  columns: WorkbookColumn[],
  into: FilledWorkbook,
): boolean {
  for (const line of topRows(sheet)) {
    const titles = textsOf(line, workbook);
    const language = LANGUAGES.find((one) => [ID, LABEL].every((column) => placeOf(column, titles, one) !== undefined));
    if (!language) continue;
    const headers = Object.fromEntries(columns.map(({ name, header }) => [name, header[language]]));
    const places = columns.map((column) => ({ name: column.name, place: placeOf(column, titles, language) }));
    for (const { name } of places.filter(({ place }) => place === undefined)) {
      into.problems.push(
        problemAt({ sheet: sheet.name, row: line.number, headers }, name, OFFLINE_PROBLEMS.missingColumn),
      );
    }
    for (const row of sheet.rows.filter(({ number }) => number > line.number)) {
      const texts = textsOf(row, workbook);
      const cells = Object.fromEntries(places.map(({ name, place = -1 }) => [name, texts.get(place) ?? '']));
      if (Object.values(cells).some(Boolean)) into.rows.push({ sheet: sheet.name, row: row.number, headers, cells });
    }
    return true;
  }
  return false;
}

/** Sheets and columns are known by their headers, so their names and their order are free. */
export async function readOfflineWorkbook(source: Source, { columns }: WorkbookLayout): Promise<FilledWorkbook> {
  const filled: FilledWorkbook = { reference: null, rows: [], problems: [] };
  const refuse = (finding: Finding): FilledWorkbook => ({ ...filled, problems: [problemOfFile(source.name, finding)] });
  let workbook: LoadedWorkbook;
  try {
    workbook = await loadWorkbook(source, MAX_WORKBOOK_MB * 1024 * 1024);
  } catch (failure) {
    if (!(failure instanceof Unreadable)) throw failure;
    const isTooLarge = failure.finding.code === 'workbook-too-large';
    return refuse(isTooLarge ? OFFLINE_PROBLEMS.tooLarge(MAX_WORKBOOK_MB) : OFFLINE_PROBLEMS.unreadable);
  }
  const read = columns.filter((column) => column === ID || column.toFill || column.checkedText);
  const others = workbook.sheets.filter((sheet) => !readItems(sheet, workbook, read, filled));
  const topTexts = others.flatMap(topRows).flatMap((row) => [...textsOf(row, workbook).values()]);
  const [reference] = topTexts.flatMap((text) => REFERENCE.exec(text)?.[1] ?? []);
  if (reference === undefined) return refuse(OFFLINE_PROBLEMS.noReference);
  if (others.length === workbook.sheets.length) return refuse(OFFLINE_PROBLEMS.noItems);
  return { ...filled, reference };
}
