import { stepOf, tokensOf } from './json-tokens.js';
import { MAX_DOCUMENT_LENGTH, MAX_NESTING, MAX_RECORD_VALUES } from './limits.js';
import { type Line, readFilledLines, readLineBatches } from './lines.js';
import type { Finding } from './messages/catalog.js';
import { CORPUS_PROBLEMS } from './messages/corpus.js';
import { FILE_PROBLEMS } from './messages/file.js';
import { SIZE_PROBLEMS } from './messages/size.js';
import { type ReportProblem, Unreadable } from './report.js';
import type { Source } from './source.js';
import { isRecord, isStorable } from './values.js';

const NUMBER_AFTER_KEY = /"\s*:\s*(-?\d[\d.e+-]*)/gi;
const BRACKET = /[[\]{}]/;

/** Checks the limits before parsing, which cannot be interrupted and takes far more memory than the text. */
export function excessIn(json: string, maxValues = MAX_RECORD_VALUES): Finding | null {
  if (json.length < MAX_RECORD_VALUES) return null;
  let depth = 0;
  let values = 0;
  for (const { mark } of tokensOf(json)) {
    depth += stepOf(mark);
    if (depth > MAX_NESTING + 1) return FILE_PROBLEMS['nested-too-deep'](MAX_NESTING);
    if (',[{'.includes(mark) && ++values > maxValues) return SIZE_PROBLEMS['too-many-values'](maxValues);
  }
  return null;
}

/** Null, with a problem, unless the text is a JSON object that can be stored. */
export function parseObject({ number, text }: Line, report: ReportProblem): Record<string, unknown> | null {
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
  let quoted = '';
  let copied = 0;
  for (const { mark, start, end } of tokensOf(json)) {
    if (!'-0123456789'.includes(mark)) continue;
    quoted += `${json.slice(copied, start)}"${json.slice(start, end)}"`;
    copied = end;
  }
  return JSON.parse(quoted + json.slice(copied));
}

/** Like `parseObject`, with each number as the text that was written. */
export function parseRecord(line: Line, report: ReportProblem): Record<string, unknown> | null {
  const parsed = parseObject(line, report);
  if (parsed === null) return null;
  // A second parse is slow. Most objects need none: they are flat, and their numbers print as they were written.
  const isFlat = Object.values(parsed).every((value) => typeof value !== 'object' || value === null);
  if (!isFlat || [...line.text.matchAll(NUMBER_AFTER_KEY)].some(([, digits]) => String(Number(digits)) !== digits)) {
    return parseKeepingDigits(line.text) as typeof parsed;
  }
  for (const [key, value] of Object.entries(parsed)) if (typeof value === 'number') parsed[key] = String(value);
  return parsed;
}

/** The object on the first line of a file's head, if there is one. */
export function firstObject(head: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(head.trimStart().split('\n', 1)[0] ?? '');
    return isRecord(value) ? value : null;
  } catch {
    return null;
  }
}

/** Where a file's objects are: one a line, one after another, in an array, or in the array under a key of an object. */
export type JsonList = 'lines' | 'sequence' | 'array' | { key: string; isOnlyKey: boolean };

/** Cuts out the texts of a file's objects, each with the line where it starts. Throws `Unreadable`. */
export async function* splitObjects(source: Source, list: JsonList): AsyncGenerator<Line> {
  if (list === 'lines') return yield* readFilledLines(source);
  const wrapper = typeof list === 'object' ? list : null;
  const listDepth = wrapper ? 2 : Number(list === 'array');
  const broken = (line: number): Unreadable => new Unreadable(FILE_PROBLEMS['invalid-json-array'](), line);
  let depth = 0;
  let isInList = wrapper === null;
  let object = null as Line | null;
  let lastLine = 1;
  function* objectsEndingOn({ number, text }: Line): Generator<Line> {
    let objectStart = 0;
    // Inside an object, only brackets matter.
    for (const { mark, start, end } of object && !BRACKET.test(text) ? [] : tokensOf(text)) {
      lastLine = number;
      if (depth === listDepth && isInList) {
        if (mark === '{') object = { number, text: '' };
        else if (mark !== ',' && mark !== ']') throw broken(number);
        objectStart = start;
      } else if (depth <= 0 && mark !== (wrapper ? '{' : '[')) throw broken(number);
      else if (wrapper && depth === 1 && mark === '"') {
        isInList = text.slice(start + 1, end - 1) === wrapper.key;
        if (wrapper.isOnlyKey && !isInList) throw broken(number);
      }
      depth += stepOf(mark);
      if (object && depth === listDepth) {
        yield { number: object.number, text: object.text + text.slice(objectStart, end) };
        object = null;
      }
    }
    if (object === null) return;
    object.text += `${text.slice(objectStart)}\n`;
    if (object.text.length > MAX_DOCUMENT_LENGTH) {
      throw new Unreadable(CORPUS_PROBLEMS['document-too-long'](MAX_DOCUMENT_LENGTH), object.number);
    }
  }
  for await (const lines of readLineBatches(source)) {
    for (const line of lines) for (const found of objectsEndingOn(line)) yield found;
  }
  if (depth !== 0) throw broken(object?.number ?? lastLine);
}
