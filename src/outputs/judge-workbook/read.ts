import { type Language, LANGUAGES } from '../../evaluation/language.js';
import type { Problem } from '../../formats/problem.js';
import { Unreadable } from '../../formats/report.js';
import { bufferSource } from '../../formats/source.js';
import { addressOf, showCell } from '../../formats/table/xlsx/cell.js';
import { loadWorkbook } from '../../formats/table/xlsx/load.js';
import type { LoadedWorkbook, StoredRow, StoredSheet } from '../../formats/table/xlsx/model.js';
import { type Finding, OFFLINE_PROBLEMS } from './problems.js';
import { type Field, HEADERS, REFERENCE_PREFIX } from './wording.js';

const READ_FIELDS = ['id', 'label', 'class', 'comment', 'answer', 'passage', 'document'] as const;
type ReadField = (typeof READ_FIELDS)[number];

export interface FilledRow {
  sheet: string;
  row: number;
  /** That of its sheet's headers. */
  language: Language;
  cells: Record<ReadField, string>;
}

export interface FilledWorkbook {
  /** Null if there is a problem. */
  reference: string | null;
  rows: FilledRow[];
  problems: Problem[];
}

export const MAX_WORKBOOK_MB = 256;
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

export function problemAt({ sheet, row, language }: Omit<FilledRow, 'cells'>, field: Field, finding: Finding): Problem {
  return { file: sheet, line: row, column: HEADERS[field][language], ...finding };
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

function readItems(sheet: StoredSheet, workbook: LoadedWorkbook, into: FilledWorkbook): boolean {
  let header: { language: Language; columns: number[] } | undefined;
  for (const line of sheet.rows) {
    const row = line.number;
    if (!header && row > TOP_ROWS) break;
    const texts = textsOf(line, workbook);
    if (header) {
      const { language, columns } = header;
      const cells = Object.fromEntries(READ_FIELDS.map((field, at) => [field, texts.get(columns[at] ?? -1) ?? '']));
      if (Object.values(cells).some(Boolean)) {
        into.rows.push({ sheet: sheet.name, row, language, cells: cells as FilledRow['cells'] });
      }
      continue;
    }
    for (const language of LANGUAGES) {
      const columnOf = (field: Field): number =>
        [...texts].find(([, text]) => bare(text) === bare(HEADERS[field][language]))?.[0] ?? -1;
      if (columnOf('id') < 0 || columnOf('label') < 0) continue;
      header = { language, columns: READ_FIELDS.map(columnOf) };
      for (const field of READ_FIELDS.filter((one) => columnOf(one) < 0)) {
        into.problems.push(problemAt({ sheet: sheet.name, row, language }, field, OFFLINE_PROBLEMS.missingColumn));
      }
    }
  }
  return header !== undefined;
}

function referenceIn(sheet: StoredSheet, workbook: LoadedWorkbook): string[] {
  const texts = sheet.rows
    .filter((row) => row.number <= TOP_ROWS)
    .flatMap((row) => [...textsOf(row, workbook).values()]);
  return texts.flatMap((text) => REFERENCE.exec(text)?.[1] ?? []);
}

/** Sheets and columns are known by their headers, so their names and their order are free. */
export async function readOfflineWorkbook(name: string, bytes: Buffer): Promise<FilledWorkbook> {
  const filled: FilledWorkbook = { reference: null, rows: [], problems: [] };
  const refuse = (finding: Finding): FilledWorkbook => ({ ...filled, problems: [problemOfFile(name, finding)] });
  let workbook: LoadedWorkbook;
  try {
    workbook = await loadWorkbook(bufferSource(name, bytes), MAX_WORKBOOK_MB * 1024 * 1024);
  } catch (failure) {
    if (!(failure instanceof Unreadable)) throw failure;
    const isTooLarge = failure.finding.code === 'workbook-too-large';
    return refuse(isTooLarge ? OFFLINE_PROBLEMS.tooLarge(MAX_WORKBOOK_MB) : OFFLINE_PROBLEMS.unreadable);
  }
  const others = workbook.sheets.filter((sheet) => !readItems(sheet, workbook, filled));
  const [reference] = others.flatMap((sheet) => referenceIn(sheet, workbook));
  if (reference === undefined) return refuse(OFFLINE_PROBLEMS.noReference);
  if (others.length === workbook.sheets.length) return refuse(OFFLINE_PROBLEMS.noItems);
  return { ...filled, reference: filled.problems.length > 0 ? null : reference };
}
