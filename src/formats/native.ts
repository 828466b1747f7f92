import { writtenKey, type WrittenKey } from '../evaluation/answer-groups.js';
import { quoted } from '../evaluation/csv.js';
import { type CorpusDocument, NIL, type Question, type RunResponse } from '../evaluation/model.js';
import { isPrintedValue } from './printed-value.js';

export const NATIVE_FORMS = ['jsonl', 'tsv'] as const;
export type NativeForm = (typeof NATIVE_FORMS)[number];

type Value = string | number | boolean | WrittenKey | null | undefined;
export type NativeRecord = Record<string, Value>;

function recordOf({
  id,
  text,
  type,
  expectedCount,
  source,
  rewordingOf,
  withdrawn,
  tags,
  ...key
}: Question): NativeRecord {
  return {
    id,
    type,
    text,
    expected_count: expectedCount,
    answers: writtenKey(key),
    rewording_of: rewordingOf,
    withdrawn,
    source_document: source?.document,
    source_answer: source?.answer,
    source_start: source?.start,
    ...tags,
  };
}

/** Without their nuggets, which have a table of their own. */
export function writeQuestions(questions: readonly Question[], form: NativeForm = 'jsonl'): string {
  return writeTable(questions.map(recordOf), ['id', 'type', 'text'], form);
}

/** JSON Lines with all of the key, for a program that scores. */
export function writeKey(questions: readonly Question[]): string {
  return questions
    .map(({ nuggets, ...rest }) => jsonLineOf({ ...recordOf(rest), ...(nuggets && { nuggets }) }))
    .join('');
}

export function writeRun(responses: readonly RunResponse[], form: NativeForm = 'jsonl'): string {
  const nilColumn = responses.some(({ nil, document }) => !nil && document === null) ? 'answer' : 'document';
  const records = responses.map(({ question, rank, nil, document, answer, passage, score, extras }) => ({
    question,
    rank,
    document,
    answer,
    passage,
    score,
    ...extras,
    ...(nil && { [nilColumn]: NIL }),
  }));
  const ranksDocuments = responses.length > 0 && responses.every((one) => one.document && !one.answer && !one.passage);
  return writeTable(records, ['question', 'rank', ranksDocuments ? 'document' : 'answer'], form);
}

/** One line of a JSON Lines corpus, so that a corpus of any size can be streamed. */
export function writeDocument({ id, title, text, extra }: CorpusDocument): string {
  return `${JSON.stringify({ id, title: title ?? undefined, text, ...extra })}\n`;
}

/** What has no value is left out: a key in JSON Lines, and in TSV a column that is not `required`. */
export function writeTable(records: readonly NativeRecord[], required: readonly string[], form: NativeForm): string {
  if (form === 'jsonl') return records.map(jsonLineOf).join('');
  const rows = records.map((record) => new Map(Object.entries(record).map(([name, value]) => [name, cellOf(value)])));
  const filled = new Map<string, boolean>();
  for (const row of rows) for (const [name, cell] of row) filled.set(name, filled.get(name) || cell !== '');
  const names = [...new Set([...filled.keys(), ...required])];
  const header = names.filter((name) => filled.get(name) || required.includes(name));
  const body = rows.map((row) => header.map((name) => row.get(name) ?? ''));
  // Quoting the header tells a reader that the other quotation marks are CSV's, and not text.
  const isQuoted = [header, ...body].some((cells) => cells.some(needsQuotes));
  const lines = body.map((cells) => cells.map((cell) => (needsQuotes(cell) ? quoted(cell) : cell)));
  return [isQuoted ? header.map(quoted) : header, ...lines].map((cells) => `${cells.join('\t')}\n`).join('');
}

function jsonLineOf(record: Record<string, unknown>): string {
  // A replacer is much slower. A copy keeps a column that is called `__proto__`.
  const filled = { ...record };
  for (const name in filled) filled[name] ??= undefined;
  return `${JSON.stringify(filled)}\n`;
}

function cellOf(value: Value): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const joined = value.join('|');
  const wouldBeMisread =
    isPrintedValue(joined) || value.some((item) => typeof item !== 'string' || /^\[|[|\r\n]/.test(item));
  return wouldBeMisread ? JSON.stringify(value) : joined;
}

function needsQuotes(cell: string): boolean {
  return /["\t\r\n]/.test(cell);
}
