import { buffer } from 'node:stream/consumers';
import { type Cell, type CellValue, dateToSerial, readXlsx, type Sheet } from 'hucre';
import { Budget } from '../../archive/budget.js';
import { bufferArchive } from '../../archive/bytes.js';
import { openZip, type Zip } from '../../archive/zip-reader.js';
import { readElements } from '../../field/xml-document.js';
import { MAX_TABLE_LENGTH, WORKBOOK_LIMITS } from '../../limits.js';
import { writeZip } from '../../zip.js';
import { type LoadedWorkbook, REGIONAL_DATE, type StoredCell, type StoredRow, type StoredSheet } from './model.js';

export interface ParseRequest {
  bytes: Uint8Array;
  maxInflatedBytes: number;
}

export type ParseResult = LoadedWorkbook | 'too-large' | 'invalid' | 'ods' | 'xlsb';

const EXCEL_ROWS = 2 ** 20;
const MAX_PARTS = 10_000;
/** How hucre refuses a sheet whose cells span too wide an area. */
const TOO_MANY_CELLS = /spans \d+ rows/;
/** Notes, tables and drawings are reached only through the relationships of their sheet. */
const UNUSED_PART = /^xl\/(worksheets\/_rels|drawings|charts|pivot\w+|externalLinks)\//;
/** Excel's own limit is 255 characters. */
const MAX_FORMAT_LENGTH = 1000;
/** What hucre calls the formats that a workbook names by number alone, where Excel shows something else. */
const BUILT_IN_FORMATS = new Map([
  ['m/d/yyyy', REGIONAL_DATE],
  ['m/d/yyyy h:mm', REGIONAL_DATE],
  ['mmss.0', 'mm:ss.0'],
]);
const MIDNIGHT = /(?<=^\d{4}-\d\d-\d\d)T00:00:00(\.0+)?Z?$/;

/** Runs in the thread that `loadWorkbook` starts. */
export default async function parseWorkbook({ bytes, maxInflatedBytes }: ParseRequest): Promise<ParseResult> {
  const budget = new Budget({ entries: MAX_PARTS, inflatedBytes: maxInflatedBytes });
  const archive = bufferArchive(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    return await readWorkbook(await openZip(archive, budget));
  } catch (failure) {
    return budget.exhausted || TOO_MANY_CELLS.test(String(failure)) ? 'too-large' : 'invalid';
  }
}

async function readWorkbook(zip: Zip): Promise<ParseResult> {
  if (zip.has('content.xml')) return 'ods';
  if (zip.has('xl/workbook.bin')) return 'xlsb';

  const charts = await chartSheetsOf(zip);
  const parts = await partsWithCells(zip);
  const workbook = await readXlsx(parts, { readStyles: true, sheets: ({ name }) => !charts.includes(name) });
  if (workbook.sheets.length === 0) return 'invalid';
  const date1904 = workbook.dateSystem === '1904';
  const sheets = workbook.sheets.map((sheet) => storedSheet(sheet, date1904));
  return hasTooManyMerges(sheets) || textLengthOf(sheets) > MAX_TABLE_LENGTH ? 'too-large' : { sheets, date1904 };
}

/** The names of the sheets that are a chart. hucre refuses a workbook unless it is told to skip them. */
async function chartSheetsOf(zip: Zip): Promise<string[]> {
  if (!zip.paths.some((path) => path.startsWith('xl/chartsheets/'))) return [];
  const chartIds = new Set<string | undefined>();
  for await (const { attributes } of readElements(zip.file('xl/_rels/workbook.xml.rels'), 'relationship')) {
    if (attributes['Type']?.endsWith('/chartsheet')) chartIds.add(attributes['Id']);
  }
  const names: string[] = [];
  for await (const { attributes } of readElements(zip.file('xl/workbook.xml'), 'sheet')) {
    if (chartIds.has(attributes['r:id'])) names.push(attributes['name'] ?? '');
  }
  return names;
}

/** A zip of the parts that cells need. Inflating them here checks each against the size that it declared. */
function partsWithCells(zip: Zip): Promise<Buffer> {
  const paths = zip.paths.filter((path) => /\.(xml|rels)$/.test(path) && !UNUSED_PART.test(path));
  const entries = paths.map((path) => ({ path, source: zip.file(path) }));
  return buffer(writeZip(entries, { compress: false }));
}

function storedSheet(sheet: Sheet, date1904: boolean): StoredSheet {
  const rows: StoredRow[] = [];
  for (const [row, values] of sheet.rows.entries()) {
    const cells = new Map<number, StoredCell>();
    for (const [column, value] of values.entries()) {
      const cell = storedCell(value, sheet.cells?.get(`${row},${column}`), date1904);
      if (cell) cells.set(column, cell);
    }
    if (cells.size > 0) rows.push({ number: row + 1, hidden: sheet.rowDefs?.get(row)?.hidden ?? false, cells });
  }
  return { name: sheet.name, visible: !sheet.hidden && !sheet.veryHidden, rows, merges: sheet.merges ?? [] };
}

function storedCell(value: CellValue, details: Cell | undefined, date1904: boolean): StoredCell | null {
  if (value === null) return details?.formula === undefined ? null : { type: 'uncalculated' };
  if (details?.type === 'error') return { type: 'error', text: String(value) };
  if (typeof value === 'boolean') return { type: 'text', text: value ? 'TRUE' : 'FALSE' };
  const format = formatOf(details);
  if (typeof value === 'string') {
    // Some programs store a date as ISO text, with a time that its format hides.
    return { type: 'text', text: format?.includes('yy') ? value.replace(MIDNIGHT, '') : value };
  }
  const isDate = value instanceof Date;
  const number = isDate ? dateToSerial(value, date1904) : value;
  if (!Number.isFinite(number)) return { type: 'error', text: '#VALUE!' };
  return { type: 'number', number, format: format ?? (isDate ? REGIONAL_DATE : 'General') };
}

function formatOf(details: Cell | undefined): string | undefined {
  const format = details?.style?.numFmt;
  if (format === undefined || format.length > MAX_FORMAT_LENGTH) return undefined;
  return BUILT_IN_FORMATS.get(format) ?? format;
}

function hasTooManyMerges(sheets: StoredSheet[]): boolean {
  const merges = sheets.flatMap((sheet) => sheet.merges);
  let area = 0;
  for (const { startRow, endRow, startCol, endCol } of merges) {
    if (!(Math.max(startRow, endRow, startCol, endCol) < EXCEL_ROWS)) return true;
    area += (Math.abs(endRow - startRow) + 1) * (Math.abs(endCol - startCol) + 1);
  }
  return merges.length > WORKBOOK_LIMITS.merges || area > WORKBOOK_LIMITS.mergedCells;
}

/** Cells share their texts here, but each gets its own copy on leaving the thread. */
function textLengthOf(sheets: StoredSheet[]): number {
  let length = 0;
  for (const { cells } of sheets.flatMap((sheet) => sheet.rows)) {
    for (const cell of cells.values()) {
      if ('text' in cell) length += cell.text.length;
      if ('format' in cell) length += cell.format.length;
    }
  }
  return length;
}
