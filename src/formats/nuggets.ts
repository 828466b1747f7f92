import { createHash } from 'node:crypto';
import { groupByKnown } from '../evaluation/collections.js';
import { textKey } from '../evaluation/keys.js';
import { IMPORTANCES, type Nugget, type Question } from '../evaluation/model.js';
import { NUGGET_DIALECTS } from './field/nuggets.js';
import { MAX_NUGGET_LENGTH, MAX_NUGGETS } from './limits.js';
import { NUGGET_PROBLEMS } from './messages/nuggets.js';
import { TABLE_PROBLEMS } from './messages/table.js';
import { type NativeForm, writeTable } from './native.js';
import type { Read } from './problem.js';
import type { Source } from './source.js';
import { vocabulary } from './table/columns.js';
import type { Row } from './table/row.js';
import type { TableShape } from './table/shape.js';
import { readRows } from './table/table.js';
import { parseDecimal } from './values.js';

/** A question, as far as its nuggets go. */
export type Nuggeted = Pick<Question, 'id' | 'nuggets'>;

const REQUIRED = ['question', 'nugget', 'text'];

/** Names the model that drafted a row. A person accepts the row by emptying the cell. */
export const DRAFTED_BY = 'drafted_by';

export const NUGGETS_SHAPE: TableShape = {
  columns: [...REQUIRED, 'importance', 'weight', DRAFTED_BY],
  dialects: NUGGET_DIALECTS,
  synonyms: vocabulary({
    question: 'qid, question id, id question, numéro question, topic, topic id',
    nugget: 'nugget id, id nugget, pépite, id pépite, numéro pépite',
    text: 'texte, nugget text, texte pépite',
    weight: 'poids',
  }),
  numbers: ['weight'],
  fits: (columns) => REQUIRED.every((column) => columns.includes(column)),
  longest: { text: MAX_NUGGET_LENGTH },
};

const IMPORTANCE_WORDS = vocabulary<Nugget['importance']>({
  vital: 'vitale, essentiel, essentielle',
  okay: 'ok, secondaire',
});

function weightIn(row: Row): number | null {
  const text = row.text('weight');
  if (text === null) return null;
  // No weight has thousands.
  const weight = parseDecimal(text.replace(',', '.'));
  const isValid = weight !== null && weight >= 0 && weight <= 1;
  return isValid ? Math.abs(weight) : row.report(NUGGET_PROBLEMS['invalid-weight'](text), 'weight');
}

/** It does not depend on the row's place, so that moving a nugget, or adding one above it, sets no label aside. */
function idForText(text: string, known: readonly Nugget[], isTaken: (id: string) => boolean): string {
  const key = textKey(text);
  const same = known.find((nugget) => textKey(nugget.text) === key && !isTaken(nugget.id));
  const stem = same?.id ?? `t${createHash('sha256').update(key).digest('hex').slice(0, 6)}`;
  let id = stem;
  for (let copy = 2; isTaken(id); copy++) id = `${stem}-${copy}`;
  return id;
}

function nuggetsIn(rows: readonly Row[], { id: question, nuggets: known = [] }: Nuggeted): Nugget[] {
  const excess = rows[MAX_NUGGETS];
  if (excess) return excess.report(NUGGET_PROBLEMS['too-many-nuggets'](question, MAX_NUGGETS)) ?? [];
  const lineOf = new Map<string, number>();
  const ids = rows.map((row) => {
    const id = row.id('nugget');
    const first = id === null ? undefined : lineOf.get(id);
    if (id !== null && first !== undefined) row.report(TABLE_PROBLEMS['duplicate-id'](id, first), 'nugget');
    else if (id !== null) lineOf.set(id, row.line);
    return id;
  });
  return rows.flatMap((row, at) => {
    const text = row.requiredText('text');
    const importance = row.choice('importance', IMPORTANCES, 'vital', IMPORTANCE_WORDS);
    const weight = weightIn(row);
    if (text === null || importance === null) return [];
    const id = ids[at] ?? idForText(text, known, (one) => lineOf.has(one));
    lineOf.set(id, row.line);
    return { id, text, importance, ...(weight !== null && { weight }) };
  });
}

/** The questions that the table names, each with its nuggets. `questionOf` reports a row that names none. */
export async function readNuggets(
  source: Source,
  questionOf: (row: Row) => Nuggeted | null,
): Read<{ questions: Nuggeted[] }> {
  const { rows, problems } = await readRows(source, NUGGETS_SHAPE, REQUIRED);
  if (rows.length === 0 && problems.errorCount === 0) problems.report(NUGGET_PROBLEMS['no-nuggets']());
  const accepted = rows.filter((row) => row.text(DRAFTED_BY) === null);
  if (accepted.length < rows.length) problems.report(NUGGET_PROBLEMS['drafts-left-out'](rows.length - accepted.length));
  const byQuestion = groupByKnown(accepted, (row) => questionOf(row) ?? undefined);
  const questions = [...byQuestion].map(([question, own]) => ({ id: question.id, nuggets: nuggetsIn(own, question) }));
  return { questions, problems: problems.sorted() };
}

/** With no questions to check it against. */
export function readAnyNuggets(source: Source): Read<{ questions: Nuggeted[] }> {
  const met = new Map<string, Nuggeted>();
  return readNuggets(source, (row) => {
    const id = row.requiredId('question');
    if (id === null) return null;
    if (!met.has(id)) met.set(id, { id });
    return met.get(id) ?? null;
  });
}

type NuggetRecord = Omit<Nugget, 'id'> & { question: string; nugget: string };

export function nuggetRecords(questions: readonly Nuggeted[]): NuggetRecord[] {
  return questions.flatMap(({ id: question, nuggets = [] }) =>
    nuggets.map(({ id, text, importance, weight }) => ({ question, nugget: id, text, importance, weight })),
  );
}

export function writeNuggets(questions: readonly Nuggeted[], form: NativeForm = 'jsonl'): string {
  return writeTable(nuggetRecords(questions), REQUIRED, form);
}
