import { MAX_NESTING, MAX_RECORD_VALUES } from './limits.js';
import type { Line } from './lines.js';
import type { Finding } from './messages/catalog.js';
import { FILE_PROBLEMS } from './messages/file.js';
import { SIZE_PROBLEMS } from './messages/size.js';
import { type Report, Unreadable } from './report.js';
import { isRecord, isStorable } from './values.js';

const SHORT_JSON = 10_000;

/** Parsing cannot be interrupted, and takes far more memory than the text: this looks first, at no such cost. */
export function excessIn(json: string, maxValues = MAX_RECORD_VALUES): Finding | null {
  if (json.length < SHORT_JSON) return null;
  let [depth, values, inString] = [0, 0, false];
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth -= 1;
    else if (character === ',' || character === '[' || character === '{') {
      if (character !== ',' && ++depth > MAX_NESTING + 1) return FILE_PROBLEMS['nested-too-deep'](MAX_NESTING);
      if (++values > maxValues) return SIZE_PROBLEMS['too-many-values'](maxValues);
    }
  }
  return null;
}

/** Null, with a problem, unless the text is a JSON object that can be stored. */
export function parseObject({ number, text }: Line, report: Report): Record<string, unknown> | null {
  const excess = excessIn(text);
  if (excess) {
    report(excess, number);
    return null;
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (failure) {
    report(FILE_PROBLEMS['invalid-json']((failure as Error).message), number);
    return null;
  }
  if (!isRecord(value)) {
    report(FILE_PROBLEMS['invalid-json'](text.slice(0, 40)), number);
    return null;
  }
  let storable = true;
  for (const [key, field] of Object.entries(value)) {
    const fault = faultIn(key, 0) ?? faultIn(field, 1);
    if (fault !== null) report(fault, number, key);
    storable &&= fault === null;
  }
  return storable ? value : null;
}

function faultIn(value: unknown, depth: number): Finding | null {
  if (typeof value === 'string') return isStorable(value) ? null : FILE_PROBLEMS['invalid-character']();
  if (typeof value !== 'object' || value === null) return null;
  if (depth > MAX_NESTING) return FILE_PROBLEMS['nested-too-deep'](MAX_NESTING);
  for (const [key, inner] of Object.entries(value)) {
    const fault = faultIn(key, depth) ?? faultIn(inner, depth + 1);
    if (fault !== null) return fault;
  }
  return null;
}

/** Parses valid JSON with each number as the text that was written, so that 1.50 and long ids lose no digit. */
export function parseKeepingDigits(json: string): unknown {
  let inString = false;
  const quoted = json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' ? token : `"${token}"`;
  });
  return JSON.parse(quoted);
}

/** What may come next between the objects of an array, and where it leads. */
const ARRAY_GRAMMAR: Record<string, Record<string, string>> = {
  start: { '[': 'first' },
  first: { '{': 'after', ']': 'end' },
  after: { ',': 'next', ']': 'end' },
  next: { '{': 'after', ']': 'end' },
};

/** Cuts a JSON array into the texts of its objects, each with the line where it starts. */
export async function* splitArray(lines: AsyncIterable<Line>): AsyncGenerator<Line> {
  let state: string | undefined = 'start';
  let depth = 0;
  let object: Line = { number: 1, text: '' };
  for await (const { number, text } of lines) {
    let start = 0;
    let inString = false;
    for (let index = 0; index < text.length; index++) {
      const character = text.charAt(index);
      if (depth === 0) {
        if (character.trim() === '') continue;
        state = ARRAY_GRAMMAR[state]?.[character];
        if (state === undefined) throw new Unreadable(FILE_PROBLEMS['invalid-json-array'](), number);
        if (character === '{') [depth, start, object] = [1, index, { number, text: '' }];
      } else if (character === '"') inString = !inString;
      else if (inString) index += character === '\\' ? 1 : 0;
      else if (character === '{') depth += 1;
      else if (character === '}' && --depth === 0) {
        yield { number: object.number, text: object.text + text.slice(start, index + 1) };
      }
    }
    if (depth > 0) object.text += `${text.slice(start)}\n`;
  }
  if (state !== 'end') throw new Unreadable(FILE_PROBLEMS['invalid-json-array'](), object.number);
}
