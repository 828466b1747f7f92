import type { CorpusDocument } from '../../evaluation/model.js';
import { MAX_DOCUMENT_LENGTH } from '../limits.js';
import { CORPUS_PROBLEMS } from '../messages/corpus.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { type ReportProblem, Unreadable } from '../report.js';

/** A document as a format gives it, before the checks that all formats share. */
export type FoundDocument = CorpusDocument & { line: number };

/** In order of preference. A field that is not chosen is kept with the document's other fields. */
const NAMES = {
  id: ['id', 'docno', 'docid', 'documentid', 'identifiant', 'identifier', 'pid'],
  title: ['title', 'titre', 'headline'],
  text: ['text', 'contents', 'content', 'texte', 'contenu', 'body', 'passage', 'segment'],
};
type Field = keyof typeof NAMES;

export const storedId = (written: string): string => written.trim().normalize('NFC');

/** `_id`, `DocNo` and `doc_id` are all understood. */
export function keyOf(field: Field, keys: readonly string[]): string | undefined {
  if (keys.includes(field)) return field;
  const plain = keys.map((key) => key.toLowerCase().replace(/[\s_"-]/g, ''));
  return keys[plain.indexOf(NAMES[field].find((name) => plain.includes(name)) ?? field)];
}

/** Null, with a problem, if a field is missing or is not text. `digitsOf` gives a number as it was written. */
export function documentOf(
  record: Record<string, unknown>,
  line: number,
  report: ReportProblem,
  digitsOf: (key: string) => string,
): FoundDocument | null {
  const keys = Object.keys(record);
  const used = new Set<string>();
  const textOf = (field: Field, fallback?: string): string | null => {
    const key = keyOf(field, keys) ?? field;
    const value = record[key] ?? fallback;
    used.add(key);
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return digitsOf(key);
    report(TABLE_PROBLEMS[value === undefined ? 'missing-value' : 'not-text'](key), line, key);
    return null;
  };
  const id = textOf('id');
  const title = textOf('title', '');
  const text = textOf('text');
  if (id === null || title === null || text === null) return null;
  return { id, title, text, extra: Object.fromEntries(Object.entries(record).filter(([key]) => !used.has(key))), line };
}

export function checkLength(text: string, line: number): void {
  if (text.length <= MAX_DOCUMENT_LENGTH) return;
  throw new Unreadable(CORPUS_PROBLEMS['document-too-long'](MAX_DOCUMENT_LENGTH), line);
}
