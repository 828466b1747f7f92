import { RE2JS, RE2JSException } from 're2js';
import { TREC_PATTERNS } from './field/trec-patterns.js';
import { MAX_PATTERN_SIZE } from './limits.js';
import type { Finding } from './messages/catalog.js';
import { FIELD_PROBLEMS } from './messages/field.js';
import { TABLE_PROBLEMS } from './messages/table.js';
import { type NativeForm, writeTable } from './native.js';
import type { Problem } from './problem.js';
import { ProblemList } from './report.js';
import type { Source } from './source.js';
import type { Row } from './table/row.js';
import type { TableShape } from './table/shape.js';
import { hasColumns, readTable } from './table/table.js';

/** A regular expression that right answers contain. A question's patterns are alternatives. */
export interface AnswerPattern {
  question: string;
  pattern: string;
  /** Those known to support such an answer. */
  documents: string[];
}

export const PATTERNS_SHAPE: TableShape = {
  columns: ['question', 'pattern', 'documents'],
  lists: ['documents'],
  dialects: [TREC_PATTERNS],
};

/** Published keys have a few broken patterns. These are kept, with a warning, and match nothing. */
export async function readPatterns(source: Source): Promise<{ patterns: AnswerPattern[]; problems: Problem[] }> {
  const problems = new ProblemList(source.name);
  const table = await readTable(source, PATTERNS_SHAPE, problems);
  const patterns: AnswerPattern[] = [];
  if (hasColumns(table, ['question', 'pattern'], problems.report)) {
    if (table.complete && table.rows.length === 0) problems.report(FIELD_PROBLEMS['no-patterns']());
    for (const row of table.rows) {
      const question = row.requiredId('question');
      const pattern = row.requiredText('pattern');
      const documents = documentsOf(row);
      if (question === null || pattern === null || documents === null) continue;
      const compiled = compile(pattern, 0);
      if (!(compiled instanceof RE2JS)) row.report(compiled, 'pattern');
      patterns.push({ question, pattern, documents });
    }
  }
  return { patterns, problems: problems.sorted() };
}

export function writePatterns(patterns: readonly AnswerPattern[], form: NativeForm = 'jsonl'): string {
  const records = patterns.map(({ question, pattern, documents }) => ({ question, pattern, documents }));
  return writeTable(records, ['question', 'pattern'], form);
}

/** Tells whether an answer contains the pattern, in a time that is linear in the answer's length. */
export function patternMatcher(pattern: string, { caseSensitive = false } = {}): (answer: string) => boolean {
  const compiled = compile(withLooseSpaces(pattern), caseSensitive ? 0 : RE2JS.CASE_INSENSITIVE);
  return (answer) => compiled instanceof RE2JS && compiled.matcher(answer.normalize('NFC')).find();
}

/** As TREC's keys are read: answers are tokenized in many ways, so a space stands for any spacing, or none. */
function withLooseSpaces(pattern: string): string {
  return pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]| +(?![ *+?{])/gs, (part) => (part.startsWith(' ') ? '\\s*' : part));
}

const RE2_MAX_REPEAT = 1000;

function compile(pattern: string, flags: number): RE2JS | Finding {
  // RE2 unrolls counted repeats, so their cost is bounded before it starts.
  const counts = [...pattern.matchAll(/\{(?:\d*,)?(\d+),?\}/g)].map(([, count]) => Math.max(Number(count), 1));
  const repeats = counts.reduce((product, count) => Math.min(product * count, RE2_MAX_REPEAT), 1);
  if (pattern.length * repeats > MAX_PATTERN_SIZE)
    return FIELD_PROBLEMS['pattern-too-large'](pattern, MAX_PATTERN_SIZE);
  try {
    return RE2JS.compile(pattern.normalize('NFC'), flags);
  } catch (failure) {
    if (!(failure instanceof RE2JSException || failure instanceof RangeError)) throw failure;
    return FIELD_PROBLEMS['unusable-pattern'](pattern, failure.message.replace(/^error parsing regexp: |: `.*/gs, ''));
  }
}

function documentsOf(row: Row): string[] | null {
  const text = row.text('documents') ?? '';
  let ids: unknown = text.split('|');
  try {
    if (text.startsWith('[')) ids = JSON.parse(text);
  } catch {
    ids = null;
  }
  if (Array.isArray(ids) && ids.every((id) => typeof id === 'string')) {
    return ids.map((id) => id.trim().normalize('NFC')).filter((id) => id !== '');
  }
  return row.report(TABLE_PROBLEMS['not-text']('documents'), 'documents');
}
