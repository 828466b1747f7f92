import { parseKeepingDigits, parseObject, splitObjects } from '../json.js';
import type { Line } from '../lines.js';
import type { ReportProblem } from '../report.js';
import { isRecord } from '../values.js';
import { countKnownNames } from './columns.js';
import { columnsOf } from './grid.js';
import type { TableRecord, TableShape } from './shape.js';

export interface JsonLayout {
  format: 'json' | 'jsonl';
  objectsIn(lines: AsyncIterable<Line>): AsyncIterable<Line>;
}

const ARRAY = /^\s*\[\s*(?:[{\]["]|$)/;
const KEY_OF_ARRAY = /^\s*\{\s*"([^"\n]*)"\s*:\s*(?=\[\s*[{\]])/;

/** Null when the file is not JSON. */
export function jsonLayoutOf(head: string, shape: TableShape): JsonLayout | null {
  const start = head.trimStart();
  if (ARRAY.test(start)) return { format: 'json', objectsIn: (lines) => splitObjects(lines, 'array') };
  if (!start.startsWith('{')) return null;
  const firstLine = start.slice(0, start.search(/\n|$/));
  const key = KEY_OF_ARRAY.exec(head)?.[1];
  if (key !== undefined && !isRow(firstLine, shape)) {
    return { format: 'json', objectsIn: (lines) => splitObjects(lines, { key, isOnlyKey: true }) };
  }
  // Indented objects that follow one another, as jq prints them.
  if (firstLine.trim() === '{') return { format: 'json', objectsIn: (lines) => splitObjects(lines, 'sequence') };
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

export async function* fromJson(
  objects: AsyncIterable<Line>,
  shape: TableShape,
  report: ReportProblem,
): AsyncGenerator<TableRecord> {
  let names: string[] = [];
  let columns: (string | null)[] = [];
  for await (const object of objects) {
    if (object.text.trim() === '' || parseObject(object, report) === null) continue;
    const parsed = parseKeepingDigits(object.text) as Record<string, unknown>;
    const keys = Object.keys(parsed);
    const values = Object.values(parsed);
    if (keys.length !== names.length || keys.some((key, at) => key !== names[at])) {
      names = keys;
      columns = columnsOf(object.number, keys, values, shape);
    }
    yield { line: object.number, fields: columns.flatMap((column, at) => (column ? [[column, values[at]]] : [])) };
  }
}
