import {
  type BallotAnswer,
  type BallotItem,
  type BallotJudgment,
  ballotKey,
  choicesIn,
  mergeAnswers,
} from './ballot.js';
import { MODEL_ROLE, type ModelLabel } from '../../evaluation/model-labels.js';
import { PACKAGE_PROBLEMS } from '../../formats/messages/package.js';
import { JUDGMENT_PROBLEMS } from '../../formats/messages/records.js';
import type { Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import type { Row } from '../../formats/table/row.js';
import { hasColumns, readTable } from '../../formats/table/table.js';
import { JUDGMENT_SYNONYMS } from '../../formats/table/words.js';
import { type Judged, remarksIn, type TableContext } from '../judgment-table.js';
import { KIND_PROBLEMS } from '../messages.js';
import { isModelRow, MODEL_COLUMNS, modelReader, roleIn } from '../model-rows.js';
import { questionFinder } from '../run-lines.js';

export interface VoteTable {
  /** One for each run of a ballot. */
  runs: readonly string[];
  /** The last is the one that a judge fills in. */
  required: readonly string[];
  optional?: readonly string[];
  /** Null after reporting what is wrong. */
  answersIn: (row: Row, runs: readonly string[]) => BallotAnswer[] | null;
}

/** They show the texts to whoever fills in a table of ballots, and are not read. */
export const TEXT_COLUMNS = ['text_a', 'text_b'];

const SYNONYMS = new Map([...JUDGMENT_SYNONYMS].filter(([, column]) => ['question', 'judge', 'role'].includes(column)));

/**
 * The rows of one judge on one ballot make one vote, a later row replacing an earlier one on its fields. Without a
 * column of judges, every row counts.
 */
export async function readVotes(source: Source, context: TableContext, form: VoteTable): Read<Judged<BallotJudgment>> {
  const problems = new ProblemList(source.name);
  const required = ['question', ...form.runs, ...form.required];
  const shape = {
    columns: [
      ...required,
      'judge',
      'role',
      'referred',
      'comment',
      ...MODEL_COLUMNS,
      'question_text',
      ...TEXT_COLUMNS,
      ...(form.optional ?? []),
    ],
    synonyms: SYNONYMS,
    lists: form.optional,
  };
  const table = await readTable(source, shape, problems);
  if (!hasColumns(table, required, problems.report))
    return { judgments: [], modelLabels: [], problems: problems.sorted() };
  if (table.complete && table.rows.length === 0) problems.report(JUDGMENT_PROBLEMS['no-judgments']());

  const isSkipped = (row: Row): boolean => Boolean(context.skipsUnlabelled) && row.text(required.at(-1) ?? '') === null;
  const skipped = table.rows.filter(isSkipped);
  skipped[0]?.report(PACKAGE_PROBLEMS['unlabelled-rows'](skipped.length));
  const questionOf = questionFinder(context.questions);
  const byBallot = new Map<string, BallotJudgment[]>();
  const byModels = new Map<string, ModelLabel<BallotItem> & { answers: BallotAnswer[] }>();
  const modelIn = modelReader();
  // The column may be there for models alone.
  const namesJudges = table.rows.some(isModelRow)
    ? table.rows.some((row) => row.text('judge') !== null && !isModelRow(row))
    : table.columns.has('judge');
  const othersIn = (row: Row): string[] =>
    form.runs.flatMap((column) => row.id(column) ?? []).filter((name) => !context.runs.includes(name));
  const isOnOthers = (row: Row): boolean => othersIn(row).length > 0;
  // If no vote is on the runs that were given, their names are wrong.
  const onOthers = new Set(
    context.skipsOtherRuns && !table.rows.every(isOnOthers) ? table.rows.filter(isOnOthers) : [],
  );
  const otherNames = new Set([...onOthers].flatMap(othersIn));
  [...onOthers][0]?.report(KIND_PROBLEMS['votes-on-other-runs'](onOthers.size, [...otherNames]));
  for (const row of table.rows.filter((one) => !isSkipped(one) && !onOthers.has(one))) {
    const question = questionOf(row)?.id;
    const runs = form.runs.flatMap((column) => {
      const name = row.requiredId(column);
      if (name === null || context.runs.includes(name)) return name ?? [];
      return row.report(KIND_PROBLEMS['unknown-run'](name, context.runs), column) ?? [];
    });
    const role = roleIn(row, 'judge') ?? 'judge';
    const isNamed = role === 'judge' && namesJudges;
    let judge = isNamed ? row.requiredId('judge') : null;
    const answers = runs.length === form.runs.length ? form.answersIn(row, runs) : null;
    if (question === undefined || (isNamed && judge === null) || answers === null) continue;
    const item = { question, runs };
    if (role === MODEL_ROLE) {
      const author = modelIn(row);
      if (!author) continue;
      const key = JSON.stringify([author.model, author.prompt, ballotKey(item)]);
      const before = byModels.get(key);
      const reason = author.reason ?? before?.reason ?? null;
      byModels.set(key, { ...author, reason, item, answers: mergeAnswers(before?.answers ?? [], answers) });
      continue;
    }
    const others = byBallot.get(ballotKey(item)) ?? [];
    if (role === 'adjudicator') judge = row.id('judge');
    if (role === 'judge') judge ??= anonymousJudge(others, answers);
    const earlier = others.find((one) => one.judge === judge && one.role === role);
    const merged = mergeAnswers(earlier?.answers ?? [], answers);
    const judgment = { ...earlier, item, judge, role, answers: merged, ...remarksIn(row) };
    byBallot.set(ballotKey(item), [...others.filter((one) => one !== earlier), judgment]);
  }
  return { judgments: [...byBallot.values()].flat(), modelLabels: [...byModels.values()], problems: problems.sorted() };
}

/** The first who has not yet answered this field of the ballot. */
function anonymousJudge(others: readonly BallotJudgment[], [answer]: readonly BallotAnswer[]): string {
  const answered = others.filter((one) => one.role === 'judge' && choicesIn(one, answer?.field ?? ''));
  return `anonymous-${answered.length + 1}`;
}
