import type ExcelJS from 'exceljs';
import yauzl from 'yauzl';
import { loadExcel } from '../load-excel.js';
import { type Language, LANGUAGES } from '../../../evaluation/language.js';
import type { Problem } from '../../problem.js';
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
/** The library lists every cell of these ranges, which a spreadsheet may stretch to whole columns. */
const IGNORED_NODES = ['dataValidations', 'mergeCells', 'conditionalFormatting', 'cols', 'drawing', 'extLst'];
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

function textOf(value: ExcelJS.CellValue): string {
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? '';
  if (typeof value !== 'object') return String(value);
  if ('richText' in value) return value.richText.map(({ text }) => text).join('');
  if ('error' in value) return value.error;
  return textOf('hyperlink' in value ? value.text : value.result);
}

function textsOf(row: ExcelJS.Row): string[] {
  return Array.from(row.values as ExcelJS.CellValue[], (value) =>
    textOf(value)
      .replace(/(?![\t\n])[\p{Cc}\p{Cs}]/gu, '')
      .normalize('NFC')
      .trim(),
  );
}

/** Every entry is inflated once, which fails at the first byte past its declared size. */
async function fitsLimit(bytes: Buffer): Promise<boolean> {
  const zip = await yauzl.fromBufferPromise(bytes);
  let left = MAX_WORKBOOK_MB * 1024 * 1024;
  for await (const entry of zip.eachEntry()) {
    if (entry.uncompressedSize > left) return false;
    for await (const chunk of await zip.openReadStreamPromise(entry)) left -= (chunk as Buffer).length;
  }
  return true;
}

function readItems(sheet: ExcelJS.Worksheet, into: FilledWorkbook): boolean {
  let header: { language: Language; columns: number[] } | undefined;
  sheet.eachRow((line, row) => {
    if (!header && row > TOP_ROWS) return;
    const texts = textsOf(line);
    if (header) {
      const { language, columns } = header;
      const cells = Object.fromEntries(READ_FIELDS.map((field, at) => [field, texts[columns[at] ?? -1] ?? '']));
      if (Object.values(cells).some(Boolean)) {
        into.rows.push({ sheet: sheet.name, row, language, cells: cells as FilledRow['cells'] });
      }
      return;
    }
    for (const language of LANGUAGES) {
      const columnOf = (field: Field): number => texts.map(bare).indexOf(bare(HEADERS[field][language]));
      if (columnOf('id') < 0 || columnOf('label') < 0) continue;
      header = { language, columns: READ_FIELDS.map(columnOf) };
      for (const field of READ_FIELDS.filter((one) => columnOf(one) < 0)) {
        into.problems.push(problemAt({ sheet: sheet.name, row, language }, field, OFFLINE_PROBLEMS.missingColumn));
      }
    }
  });
  return header !== undefined;
}

function referenceIn(sheet: ExcelJS.Worksheet): string[] {
  const texts = (sheet.getRows(1, TOP_ROWS) ?? []).flatMap(textsOf);
  return texts.flatMap((text) => REFERENCE.exec(text)?.[1] ?? []);
}

/** Sheets and columns are known by their headers, so their names and their order are free. */
export async function readOfflineWorkbook(name: string, bytes: Buffer): Promise<FilledWorkbook> {
  const filled: FilledWorkbook = { reference: null, rows: [], problems: [] };
  const refuse = (finding: Finding): FilledWorkbook => ({ ...filled, problems: [problemOfFile(name, finding)] });
  const workbook = new (await loadExcel()).Workbook();
  try {
    if (!(await fitsLimit(bytes))) return refuse(OFFLINE_PROBLEMS.tooLarge(MAX_WORKBOOK_MB));
    await workbook.xlsx.load(bytes as unknown as ExcelJS.Buffer, { ignoreNodes: IGNORED_NODES });
  } catch {
    return refuse(OFFLINE_PROBLEMS.unreadable);
  }
  const { worksheets } = workbook;
  if (worksheets.length === 0) return refuse(OFFLINE_PROBLEMS.unreadable);
  const others = worksheets.filter((sheet) => !readItems(sheet, filled));
  const [reference] = others.flatMap(referenceIn);
  if (reference === undefined) return refuse(OFFLINE_PROBLEMS.noReference);
  if (others.length === worksheets.length) return refuse(OFFLINE_PROBLEMS.noItems);
  return { ...filled, reference: filled.problems.length > 0 ? null : reference };
}
