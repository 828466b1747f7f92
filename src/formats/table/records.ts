import { ENCODINGS_TO_TRY } from '../../evaluation/encodings.js';
import { OLD_OFFICE_SIGNATURE, readLines, readSlices, ZIP_SIGNATURE } from '../lines.js';
import { READING_PROBLEMS } from '../messages/reading.js';
import type { Reading } from '../reading.js';
import { type ReportProblem, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import { unpack } from '../unpack.js';
import { readDelimited, textLayoutOf } from './delimited.js';
import { fromGrid, type GridRow } from './grid.js';
import { fromJson, jsonLayoutOf } from './json-records.js';
import type { TableRecord, TableShape } from './shape.js';

export type OpenedTable = {
  reading: Reading;
  /** Unpacked. */
  source: Source;
} & (
  { records: AsyncIterable<TableRecord> } | { rows: AsyncIterable<GridRow> | Iterable<GridRow>; hasHeader: boolean }
);

const HEAD_LENGTH = 1 << 16;

/** Throws `Unreadable`. */
export async function* readRecords(
  source: Source,
  shape: TableShape,
  report: ReportProblem,
): AsyncGenerator<TableRecord> {
  const table = await openTable(source, shape, report);
  try {
    yield* 'records' in table ? table.records : fromGrid(table.rows, shape, report);
  } finally {
    source.onReading?.(table.reading);
  }
}

/** Tells a file's format from its content. Throws `Unreadable`. */
export async function openTable(given: Source, shape: TableShape, report: ReportProblem): Promise<OpenedTable> {
  const reading: Reading = { format: 'xlsx', encoding: null, separator: null, sheet: null };
  const source: Source = {
    ...(await unpack(given)),
    onEncoding: (encoding) => (reading.encoding = encoding),
  };
  const signature = await signatureOf(source);
  if (signature === OLD_OFFICE_SIGNATURE) throw new Unreadable(READING_PROBLEMS['unsupported-workbook']('xls'));
  if (signature === ZIP_SIGNATURE) {
    // Only a workbook needs these libraries.
    const { readSheet } = await import('./xlsx/sheet.js');
    const { name, ...grid } = await readSheet(source, shape, report);
    return { reading: { ...reading, sheet: name }, source, ...grid };
  }

  const head = await headOf(source);
  const dialect = shape.dialects?.find((one) => one.recognises(head));
  if (dialect) {
    reading.format = dialect.name;
    return { reading, source, records: dialect.read(source, report) };
  }
  const json = jsonLayoutOf(head, shape);
  if (json) {
    reading.format = json.format;
    return { reading, source, records: fromJson(json.objectsIn(readLines(source)), shape, report) };
  }
  const layout = textLayoutOf(head, shape, source.hints?.separator);
  reading.format = layout.separator === 'tab' ? 'tsv' : 'csv';
  reading.separator = layout.separator;
  return { reading, source, rows: readDelimited(source, layout, report), hasHeader: layout.headerLine !== null };
}

async function signatureOf(source: Source): Promise<string> {
  for await (const bytes of readSlices(source)) return bytes.toString('latin1', 0, 4);
  return '';
}

/**
 * A fault further down is left to the reading that follows, which reports what comes before it too. A wrong encoding is
 * not: it may hide the header.
 */
async function headOf(source: Source): Promise<string> {
  let head = '';
  try {
    for await (const { text } of readLines(source)) {
      if ((head += `${text}\n`).length >= HEAD_LENGTH) break;
    }
  } catch (failure) {
    if (!(failure instanceof Unreadable) || head === '' || failure.finding.code in ENCODINGS_TO_TRY) throw failure;
  }
  return head.slice(0, HEAD_LENGTH);
}
