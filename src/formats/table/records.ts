import { parseKeepingDigits, parseObject, splitArray } from '../json.js';
import { type Line, readLines } from '../lines.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { type Report, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import { isStorable } from '../values.js';
import { type GridRow, isQuotedTsv, splitPlain, splitQuoted } from './delimited.js';
import type { TableShape } from './table.js';

/** What every format of table comes down to: values under the names that the file gives them. */
export interface TableRecord {
  line: number;
  fields: [name: string, value: unknown][];
  /** A header only declares its names. */
  isHeader?: true;
}

/** Tells the format from the first line that is not blank. Throws `Unreadable`. */
export async function* readRecords(source: Source, shape: TableShape, report: Report): AsyncGenerator<TableRecord> {
  const head = await headOf(source);
  const dialect = shape.dialects?.find((one) => one.recognises(head));
  if (dialect) return yield* dialect.read(source, report);
  const first = await firstLineOf(source);
  const lines = readLines(source, report);
  if (/^\s*\{/.test(first)) yield* fromJson(lines, report);
  else if (/^\s*\[/.test(first)) yield* fromJson(splitArray(lines), report);
  else {
    const delimiter = delimiterOf(first);
    const quoted = delimiter !== '\t' || (await isQuotedTsv(source, first));
    yield* fromGrid(quoted ? splitQuoted(lines, delimiter) : splitPlain(lines), report);
  }
}

async function headOf(source: Source): Promise<string> {
  let head = '';
  try {
    for await (const { text } of readLines(source, () => undefined)) if ((head += `${text}\n`).length >= 65536) break;
  } catch (failure) {
    if (!(failure instanceof Unreadable)) throw failure;
  }
  return head.slice(0, 65536);
}

async function firstLineOf(source: Source): Promise<string> {
  for await (const { text } of readLines(source, () => undefined)) if (text.trim() !== '') return text;
  return '';
}

function delimiterOf(header: string): string {
  const names = header.replace(/"[^"]*"/g, 'name').trim();
  if (names.includes('\t') || !/[,;]/.test(names)) return '\t';
  return names.split(';').length > names.split(',').length ? ';' : ',';
}

async function* fromJson(objects: AsyncIterable<Line>, report: Report): AsyncGenerator<TableRecord> {
  for await (const object of objects) {
    if (object.text.trim() === '' || parseObject(object, report) === null) continue;
    yield { line: object.number, fields: Object.entries(parseKeepingDigits(object.text) as object) };
  }
}

async function* fromGrid(rows: AsyncIterable<GridRow>, report: Report): AsyncGenerator<TableRecord> {
  let header: string[] | null = null;
  let width = 0;
  const unnamed = new Set<number>();
  for await (const { line, cells } of rows) {
    const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (filled === 0) continue;
    const unstorable = cells.findIndex((cell) => !isStorable(cell));
    if (unstorable >= 0) report(FILE_PROBLEMS['invalid-character'](), line, header?.[unstorable]);

    if (header === null) {
      [header, width] = [cells.map((cell) => cell.trim()), filled];
      yield { line, fields: header.filter((name) => name !== '').map((name) => [name, null]), isHeader: true };
    } else if (filled > header.length) {
      report(TABLE_PROBLEMS['too-many-cells'](filled, width), line);
    } else if (unstorable < 0) {
      const fields: TableRecord['fields'] = [];
      for (const [index, cell] of cells.entries()) {
        const name = header[index];
        if (name) fields.push([name, cell]);
        else if (cell.trim() !== '' && !unnamed.has(index)) {
          unnamed.add(index);
          report(TABLE_PROBLEMS['unnamed-column'](index + 1), line);
        }
      }
      yield { line, fields };
    }
  }
}
