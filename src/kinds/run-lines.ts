import { groupByKnown } from '../evaluation/collections.js';
import type { Question, RunResponse } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import { READING_PROBLEMS } from '../formats/messages/reading.js';
import { QUESTION_PROBLEMS } from '../formats/messages/records.js';
import { mapWithPauses } from '../formats/pause.js';
import type { Read } from '../formats/problem.js';
import type { ProblemList, ReportProblem } from '../formats/report.js';
import type { Row } from '../formats/table/row.js';
import type { Table } from '../formats/table/table.js';
import { idsByNumber, isAmbiguousNumber, parseInteger } from '../formats/values.js';
import { freeText } from './fields.js';
import { RUN_PROBLEMS } from './run-messages.js';

/** The text, title included, of those of the documents that exist. Null for one whose text is withheld, or not asked for. */
export type DocumentLookup = (ids: string[], options?: { withTexts: boolean }) => Promise<Map<string, string | null>>;

export interface RunContext {
  setup: TaskSetup;
  questions: readonly Question[];
  /** Null skips the checks against documents. */
  documents: DocumentLookup | null;
  /** The run is being rewritten rather than handed in: repeats and gaps are its own business. */
  converting?: boolean;
}

export const QUESTION_COLUMN = freeText('The question’s id.', 'L’identifiant de la question.');
export const RANK_COLUMN = freeText(
  'From 1, best first. Without it, the file’s order counts.',
  'À partir de 1, la meilleure d’abord. À défaut, l’ordre du fichier compte.',
);

/** A line of a run of any kind, as far as it could be understood. */
export interface Line extends Omit<RunResponse, 'question' | 'rank'> {
  row: Row;
  question: Question | null;
  rank: number | null;
}

export function questionFinder<Known extends { id: string }>(questions: readonly Known[]): (row: Row) => Known | null {
  const known = new Map<string, Known>();
  for (const question of questions) known.set(question.id, question);
  const idOfNumber = idsByNumber(known.keys());
  return (row) => {
    const id = row.requiredId('question');
    if (id === null) return null;
    return known.get(id) ?? row.report(QUESTION_PROBLEMS['unknown-question'](id, idOfNumber(id)), 'question');
  };
}

export function reportNumber(row: Row, column: 'rank' | 'score', text: string): null {
  const problem = isAmbiguousNumber(text) ? READING_PROBLEMS['ambiguous-number'] : RUN_PROBLEMS[`invalid-${column}`];
  return row.report(problem(text), column);
}

/** 0, with a warning, only if every question has a rank 0: elsewhere a 0 is a slip. */
function firstRankOf(groups: readonly Line[][]): 0 | 1 {
  const isZero = ({ row }: Line): boolean => parseInteger(row.text('rank') ?? '') === 0;
  const first = groups[0]?.find(isZero);
  if (!first || !groups.every((group) => group.some(isZero))) return 1;
  first.row.report(READING_PROBLEMS['ranks-from-zero'](), 'rank');
  return 0;
}

/** Gives each of a question's responses its rank: from the column or, if `firstRank` is null, from the file's order. */
function checkRanks(id: string, group: readonly Line[], limit: number, firstRank: 0 | 1 | null): void {
  const lineOf = group.length > 1 ? new Map<number, number>() : null;
  const shift = firstRank === 0 ? 1 : 0;
  for (let index = 0; index < group.length; index++) {
    const draft = group[index] as Line;
    const { row } = draft;
    const text = firstRank === null ? String(index + 1) : row.requiredText('rank');
    const written = text === null ? null : (parseInteger(text) ?? reportNumber(row, 'rank', text));
    if (text === null || written === null) continue;
    const rank = written + shift;
    const firstLine = lineOf?.get(rank);
    if (rank > limit && group.length > limit) {
      row.report(RUN_PROBLEMS['too-many-answers'](id, group.length, limit), firstRank === null ? 'question' : 'rank');
    } else if (rank < 1 || rank > limit) row.report(RUN_PROBLEMS['rank-out-of-range'](text, id, limit), 'rank');
    else if (firstLine !== undefined) row.report(RUN_PROBLEMS['duplicate-rank'](written, id, firstLine), 'rank');
    else {
      lineOf?.set(rank, row.line);
      draft.rank = rank;
    }
  }
}

/** Ranks the lines, and returns them by question. */
export async function rankLines(
  table: Table,
  lines: readonly Line[],
  limitOf: (question: Question) => number,
): Promise<Map<Question, Line[]>> {
  const groups = groupByKnown(lines, ({ question }) => question);
  const firstRank = table.columns.has('rank') ? firstRankOf([...groups.values()]) : null;
  await mapWithPauses([...groups.values()], (group) => {
    const question = group[0]?.question as Question;
    checkRanks(question.id, group, limitOf(question), firstRank);
  });
  return groups;
}

export function checkCoverage(
  questions: readonly Question[],
  answered: ReadonlyMap<Question, unknown>,
  report: ReportProblem,
  describe = RUN_PROBLEMS['unanswered-questions'],
): void {
  const counted = questions.filter((question) => question.withdrawn === null);
  const unanswered = counted.filter((question) => !answered.has(question)).map(({ id }) => id);
  if (unanswered.length > 0) report(describe(unanswered, counted.length));
}

/** With any error, the run is refused and there are no responses. */
export function checkedRun(lines: readonly Line[], problems: ProblemList): Awaited<Read<{ responses: RunResponse[] }>> {
  const accepted = problems.errorCount === 0 ? lines : [];
  const responses: RunResponse[] = [];
  for (const { question, rank, nil, document, answer, passage, score, extras } of accepted) {
    if (!question || !rank) continue;
    const response = { question: question.id, rank, nil, document, answer, passage, score };
    responses.push(extras ? { ...response, extras } : response);
  }
  return { responses, problems: problems.sorted() };
}
