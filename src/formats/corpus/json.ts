import { excessIn, firstObject, type JsonList, parseKeepingDigits, parseObject } from '../json.js';
import type { Line } from '../lines.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import type { ReportProblem } from '../report.js';
import { isRecord } from '../values.js';
import { wrapperKeyOf } from './detect.js';
import { documentOf, type FoundDocument, keyOf, storedId } from './fields.js';

/** Null where it takes the whole reader to tell, or to say what is wrong. */
function idIn({ text }: Line): string | null {
  const object = excessIn(text) ? null : firstObject(text);
  const id = object?.[keyOf('id', Object.keys(object)) ?? 'id'];
  return typeof id === 'string' ? storedId(id) : null;
}

/** A crawl of the Web has texts that cannot be stored. They are no fault in a document that is not `wanted`. */
export async function* jsonDocuments(
  objects: AsyncIterable<Line>,
  report: ReportProblem,
  wanted?: ReadonlySet<string>,
): AsyncGenerator<FoundDocument> {
  for await (const line of objects) {
    const id = wanted ? idIn(line) : null;
    if (id !== null && !wanted?.has(id)) {
      yield { id, title: null, text: '', extra: {}, line: line.number };
      continue;
    }
    const object = parseObject(line, report);
    const digitsOf = (key: string): string => String((parseKeepingDigits(line.text) as Record<string, unknown>)[key]);
    const document = object && documentOf(object, line.number, report, digitsOf);
    if (document) yield document;
  }
}

/** SQuAD and PIAF give paragraphs no id: `12-3` is the third paragraph of the twelfth article. */
export async function* squadDocuments(
  articles: AsyncIterable<Line>,
  report: ReportProblem,
): AsyncGenerator<FoundDocument> {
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

/** Where the documents or the articles are, from the file's head. */
export function listIn(head: string): JsonList {
  const key = wrapperKeyOf(head);
  if (key !== null) return { key, isOnlyKey: false };
  return head.trimStart().startsWith('[') ? 'array' : 'sequence';
}
