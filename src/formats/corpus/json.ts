import { parseKeepingDigits, parseObject } from '../json.js';
import type { Line } from '../lines.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { type Report, Unreadable } from '../report.js';
import { isRecord } from '../values.js';
import { wrapperKeyOf } from './detect.js';
import { checkLength, documentOf, type FoundDocument } from './fields.js';

export async function* jsonDocuments(objects: AsyncIterable<Line>, report: Report): AsyncGenerator<FoundDocument> {
  for await (const line of objects) {
    const object = line.text.trim() === '' ? null : parseObject(line, report);
    const digitsOf = (key: string): string => String((parseKeepingDigits(line.text) as Record<string, unknown>)[key]);
    const document = object && documentOf(object, line.number, report, digitsOf);
    if (document) yield document;
  }
}

/** SQuAD and PIAF give paragraphs no id: `12-3` is the third paragraph of the twelfth article. */
export async function* squadDocuments(articles: AsyncIterable<Line>, report: Report): AsyncGenerator<FoundDocument> {
  let number = 0;
  for await (const line of articles) {
    number += 1;
    const article = parseObject(line, report);
    if (article === null) continue;
    const { title, paragraphs } = article;
    if (!Array.isArray(paragraphs)) {
      report(TABLE_PROBLEMS['missing-value']('paragraphs'), line.number, `data[${number - 1}]`);
      continue;
    }
    for (const [index, paragraph] of (paragraphs as unknown[]).entries()) {
      const text = isRecord(paragraph) ? paragraph.context : null;
      if (typeof text !== 'string') {
        report(TABLE_PROBLEMS['missing-value']('context'), line.number, `data[${number - 1}].paragraphs[${index}]`);
        continue;
      }
      const heading = typeof title === 'string' || typeof title === 'number' ? String(title) : null;
      yield { id: `${number}-${index + 1}`, title: heading, text, extra: {}, line: line.number };
    }
  }
}

/**
 * Cuts out the objects of an array, those of the list that an object wraps, or objects that follow one another, each
 * with the line where it starts. Throws `Unreadable`.
 */
export async function* splitObjects(lines: AsyncIterable<Line>, head: string): AsyncGenerator<Line> {
  const listKey = wrapperKeyOf(head);
  const level = listKey !== null ? 2 : Number(head.trimStart().startsWith('['));
  let depth = 0;
  let key: string | null = null;
  let object: Line | null = null;
  let last = 1;
  for await (const { number, text } of lines) {
    let start = 0;
    last = number;
    for (let at = 0; at < text.length; at++) {
      const character = text.charAt(at);
      if (object === null && depth === level && key === listKey) {
        if (character === '{') [start, object] = [at, { number, text: '' }];
        else if (!/[\s,\]]/.test(character)) throw new Unreadable(FILE_PROBLEMS['invalid-json-array'](), number);
      }
      if (character === '"') {
        const end = endOfString(text, at);
        if (listKey !== null && depth === 1) key = text.slice(at + 1, end);
        at = end;
      } else if (character === '{' || character === '[') depth += 1;
      else if ((character === '}' || character === ']') && --depth === level && object !== null) {
        yield { number: object.number, text: object.text + text.slice(start, at + 1) };
        object = null;
      }
    }
    if (object !== null) checkLength((object.text += `${text.slice(start)}\n`), object.number);
  }
  if (depth !== 0) throw new Unreadable(FILE_PROBLEMS['invalid-json-array'](), object?.number ?? last);
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}
