import { parseKeepingDigits, parseObject, splitArray } from '../json.js';
import type { Line } from '../lines.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { type Report, Unreadable } from '../report.js';
import { isRecord } from '../values.js';
import { countKnownNames } from './columns.js';
import { columnsOf } from './grid.js';
import type { TableRecord } from './records.js';
import type { TableShape } from './table.js';

export interface JsonLayout {
  format: 'json' | 'jsonl';
  objectsIn(lines: AsyncIterable<Line>): AsyncIterable<Line>;
}

const ARRAY = /^\s*\[\s*(?:[{\]["]|$)/;
const KEY_OF_ARRAY = /^\s*\{\s*"[^"\n]*"\s*:\s*(?=\[\s*[{\]])/;

/** Null when the file is not JSON. */
export function jsonLayoutOf(head: string, shape: TableShape): JsonLayout | null {
  const start = head.trimStart();
  if (ARRAY.test(start)) return { format: 'json', objectsIn: splitArray };
  if (!start.startsWith('{')) return null;
  const firstLine = start.slice(0, start.search(/\n|$/));
  const key = KEY_OF_ARRAY.exec(head)?.[0];
  if (key !== undefined && !isRow(firstLine, shape)) {
    return { format: 'json', objectsIn: (lines) => splitArray(unwrap(lines, key.length)) };
  }
  if (firstLine.trim() === '{') return { format: 'json', objectsIn: (lines) => splitArray(wrap(lines)) };
  return { format: 'jsonl', objectsIn: (lines) => lines };
}

function isRow(line: string, shape: TableShape): boolean {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) && countKnownNames(Object.keys(value), shape) >= 2;
  } catch {
    return false;
  }
}

/** Leaves the array of `{"data": [...]}` on its lines. `opening` is the length of what precedes it. */
async function* unwrap(lines: AsyncIterable<Line>, opening: number): AsyncGenerator<Line> {
  let left = opening;
  let last: Line = { number: 1, text: '' };
  for await (const { number, text } of lines) {
    const rest = text.slice(Math.max(left, 0)).trimEnd();
    left -= text.length + 1;
    if (rest === '') continue;
    yield last;
    last = { number, text: rest };
  }
  if (!last.text.endsWith('}')) throw new Unreadable(FILE_PROBLEMS['invalid-json-array'](), last.number);
  yield { number: last.number, text: last.text.slice(0, -1) };
}

/** Makes an array of indented objects that follow one another, as jq prints them. */
async function* wrap(lines: AsyncIterable<Line>): AsyncGenerator<Line> {
  let last = 1;
  yield { number: last, text: '[' };
  for await (const { number, text } of lines) yield { number: (last = number), text: text === '}' ? '},' : text };
  yield { number: last, text: ']' };
}

export async function* fromJson(
  objects: AsyncIterable<Line>,
  shape: TableShape,
  report: Report,
): AsyncGenerator<TableRecord> {
  let names: string[] = [];
  let columns: (string | null)[] = [];
  for await (const object of objects) {
    if (object.text.trim() === '' || parseObject(object, report) === null) continue;
    const parsed = parseKeepingDigits(object.text) as Record<string, unknown>;
    const [keys, values] = [Object.keys(parsed), Object.values(parsed)];
    if (keys.length !== names.length || keys.some((key, at) => key !== names[at])) {
      [names, columns] = [keys, columnsOf(object.number, keys, values, shape)];
    }
    yield { line: object.number, fields: columns.flatMap((column, at) => (column ? [[column, values[at]]] : [])) };
  }
}
