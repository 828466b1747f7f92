import { composed, textKey } from '../../evaluation/keys.js';
import { NIL } from '../../evaluation/model.js';
import { excessIn, parseKeepingDigits } from '../../formats/json.js';
import { MAX_ID_LENGTH } from '../../formats/limits.js';
import { TABLE_PROBLEMS } from '../../formats/messages/table.js';
import { isValidId, plainId, type Row } from '../../formats/table/row.js';
import { isRecord, isStorable } from '../../formats/values.js';
import { LONGFORM_PROBLEMS } from './messages.js';
import { type Sentence, textOf } from './sentences.js';

/** "[1] is a source" is a text, but what starts like this is meant as a list. */
const LIST = /^\[\s*(["'{]|\]$)/;

/** Undefined if it is not JSON of a bearable size. Numbers come as texts. */
function jsonIn(text: string): unknown {
  if (excessIn(text)) return undefined;
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  return parseKeepingDigits(text);
}

const isText = (value: unknown): value is string => typeof value === 'string' && isStorable(value);

/** Some tracks give each cited id with a confidence. */
function citationsIn(given: unknown): string[] | null {
  const ids: unknown[] = isRecord(given) ? Object.keys(given) : [given ?? []].flat();
  return ids.every(isText) ? [...new Set(ids.map(plainId))] : null;
}

function sentenceIn(given: unknown): Sentence | null {
  const { text, citations } = isRecord(given) ? given : { text: given, citations: [] };
  const ids = citationsIn(citations);
  if (!isText(text) || ids === null) return null;
  // An empty sentence keeps its number, by which judgments may call the next ones, and has nothing to support.
  return { text: composed(text.trim()), citations: text.trim() === '' ? [] : ids };
}

function listIn(row: Row, column: string): Sentence[] | null {
  const list = jsonIn(row.text(column) ?? '');
  const sentences = Array.isArray(list) ? list.map(sentenceIn) : [null];
  if (!sentences.every((sentence) => sentence !== null))
    return row.report(LONGFORM_PROBLEMS['invalid-sentences'](), column);
  const wrongId = sentences.flatMap(({ citations }) => citations).find((id) => id === '' || !isValidId(id));
  return wrongId === undefined ? sentences : row.report(TABLE_PROBLEMS['invalid-id'](wrongId, MAX_ID_LENGTH), column);
}

export interface WrittenAnswer {
  /** Null if the row gives none. */
  answer: string | null;
  /** Null for a plain text. */
  sentences: Sentence[] | null;
}

/** Null after reporting what is wrong. Palmares writes the plain text under `answer`, and the list under `sentences`. */
export function answerIn(row: Row): WrittenAnswer | null {
  const cell = row.text('answer');
  const column = row.text('sentences') !== null ? 'sentences' : LIST.test(cell ?? '') ? 'answer' : null;
  if (column === null) return { answer: cell === NIL ? null : cell, sentences: null };
  const sentences = listIn(row, column);
  if (sentences === null) return null;
  const answer = textOf(sentences);
  if (column === 'sentences' && cell !== null && textKey(cell) !== textKey(answer)) {
    return row.report(LONGFORM_PROBLEMS['answer-differs-from-sentences'](), 'answer');
  }
  return answer === '' ? { answer: null, sentences: null } : { answer, sentences };
}

/** A document is its text, or an object with a `text` and perhaps a `title`. */
function copyIn(given: unknown): string | null {
  const parts = isRecord(given) ? [given.title ?? '', given.text] : [given];
  return parts.every(isText) ? composed(parts.join('\n').trim()) : null;
}

/** The texts that the row brings for these documents. Those of others are dropped. */
export function copiesOf(row: Row, cited: ReadonlySet<string>): Map<string, string> {
  const cell = row.text('documents');
  const given = cell === null ? {} : jsonIn(cell);
  const entries = isRecord(given)
    ? Object.entries(given).map(([id, text]) => [plainId(id), copyIn(text)] as const)
    : null;
  const copies = entries?.filter(([id]) => cited.has(id));
  if (copies?.every((entry): entry is readonly [string, string] => entry[1] !== null)) return new Map(copies);
  row.report(LONGFORM_PROBLEMS['invalid-documents'](), 'documents');
  return new Map();
}
