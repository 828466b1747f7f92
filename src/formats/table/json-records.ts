import { firstObject, type JsonList, parseRecord, splitObjects } from '../json.js';
import type { ReportProblem } from '../report.js';
import type { Source } from '../source.js';
import { countKnownNames } from './columns.js';
import { columnsOf } from './grid.js';
import type { TableRecord, TableShape } from './shape.js';

const ARRAY = /^\s*\[\s*(?:[{\]["]|$)/;
const KEY_OF_ARRAY = /^\s*\{\s*"([^"\n]*)"\s*:\s*(?=\[\s*[{\]])/;

/** Null when the file is not JSON. */
export function jsonListOf(head: string, shape: TableShape): JsonList | null {
  const start = head.trimStart();
  if (ARRAY.test(start)) return 'array';
  if (!start.startsWith('{')) return null;
  const key = KEY_OF_ARRAY.exec(head)?.[1];
  const startsWithRow = countKnownNames(Object.keys(firstObject(head) ?? {}), shape) >= 2;
  if (key !== undefined && !startsWithRow) return { key, isOnlyKey: true };
  // jq prints indented objects, one after another.
  return start.split('\n', 1)[0]?.trim() === '{' ? 'sequence' : 'lines';
}

export async function* fromJson(
  source: Source,
  list: JsonList,
  shape: TableShape,
  report: ReportProblem,
): AsyncGenerator<TableRecord> {
  let names: string[] = [];
  let columns: (string | null)[] = [];
  for await (const object of splitObjects(source, list)) {
    const parsed = parseRecord(object, report);
    if (parsed === null) continue;
    const keys = Object.keys(parsed);
    const values = Object.values(parsed);
    if (keys.length !== names.length || keys.some((key, at) => key !== names[at])) {
      names = keys;
      columns = columnsOf(object.number, keys, values, shape);
    }
    yield { line: object.number, fields: columns.flatMap((column, at) => (column ? [[column, values[at]]] : [])) };
  }
}
