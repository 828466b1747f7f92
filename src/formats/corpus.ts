import { type CorpusDocument, NIL } from '../evaluation/model.js';
import { parseKeepingDigits, parseObject } from './json.js';
import { MAX_ID_LENGTH } from './limits.js';
import { type Line, readLines } from './lines.js';
import type { Finding } from './messages/catalog.js';
import { CORPUS_PROBLEMS } from './messages/records.js';
import { TABLE_PROBLEMS } from './messages/table.js';
import type { Problem } from './problem.js';
import { type Report, reportTo, reportUnreadable, Unreadable } from './report.js';
import type { Source } from './source.js';
import { isValidId } from './table/row.js';

/** Streams a JSON Lines corpus, holding only the ids in memory. A document with a problem is not yielded. */
export async function* readCorpus(
  source: Source,
  report: (problem: Problem) => void,
): AsyncIterable<CorpusDocument & { line: number }> {
  const reportAt = reportTo(source.name, report);
  const lineOf = new Map<string, number>();
  let empty = true;
  try {
    for await (const line of readLines(source, reportAt)) {
      if (line.text.trim() === '') continue;
      if (empty && !/^\s*\{\s*\S/.test(line.text)) {
        throw new Unreadable(CORPUS_PROBLEMS['corpus-not-json-lines'](), line.number);
      }
      empty = false;
      const document = documentOf(line, reportAt);
      if (document === null) continue;
      const firstLine = lineOf.get(document.id);
      if (firstLine === undefined) {
        lineOf.set(document.id, line.number);
        yield { ...document, line: line.number };
      } else reportAt(TABLE_PROBLEMS['duplicate-id'](document.id, firstLine), line.number, 'id');
    }
    if (empty) reportAt(CORPUS_PROBLEMS['empty-corpus']());
  } catch (failure) {
    reportUnreadable(failure, reportAt);
  }
}

/** What a passage is looked for in. */
export function fullTextOf({ title, text }: Pick<CorpusDocument, 'title' | 'text'>): string {
  return title === null ? text : `${title}\n${text}`;
}

function documentOf(line: Line, report: Report): CorpusDocument | null {
  const object = parseObject(line, report);
  if (object === null) return null;
  const { id: givenId, title: givenTitle, text: givenText, ...extra } = object;
  let valid = true;
  const refuse = (finding: Finding, column: string): string => {
    report(finding, line.number, column);
    valid = false;
    return '';
  };
  const textOf = (value: unknown, column: string): string => {
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return String((parseKeepingDigits(line.text) as typeof object)[column]);
    return refuse(TABLE_PROBLEMS[value === undefined || value === null ? 'missing-value' : 'not-text'](column), column);
  };

  const id = textOf(givenId, 'id').trim().normalize('NFC');
  if (valid && id === '') refuse(TABLE_PROBLEMS['missing-value']('id'), 'id');
  if (!isValidId(id)) refuse(TABLE_PROBLEMS['invalid-id'](id, MAX_ID_LENGTH), 'id');
  if (id === NIL) refuse(CORPUS_PROBLEMS['reserved-id'](), 'id');
  const title = textOf(givenTitle ?? '', 'title').trim() || null;
  const text = textOf(givenText, 'text');
  return valid ? { id, title, text, extra } : null;
}

/** The name of the corpus format that a file, a folder or an archive is in, or null if it is no corpus. */
export async function corpusFormatOf(source: Source): Promise<string | null> {
  for await (const document of readCorpus(source, () => undefined)) if (document.id !== '') return 'jsonl';
  return null;
}
