import { type BallotAnswer, type BallotJudgment, ballotKey, choicesIn, mergeAnswers } from './ballot.js';
import { JUDGMENT_ROLES } from '../../evaluation/judging.js';
import { PACKAGE_PROBLEMS } from '../../formats/messages/package.js';
import { JUDGMENT_PROBLEMS } from '../../formats/messages/records.js';
import type { Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import type { Row } from '../../formats/table/row.js';
import { hasColumns, readTable } from '../../formats/table/table.js';
import { JUDGMENT_SYNONYMS, ROLE_WORDS } from '../../formats/table/words.js';
import { remarksIn, type TableContext } from '../judgment-table.js';
import { KIND_PROBLEMS } from '../messages.js';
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
export async function readVotes(
  source: Source,
  context: TableContext,
  form: VoteTable,
): Read<{ judgments: BallotJudgment[] }> {
  const problems = new ProblemList(source.name);
  const required = ['question', ...form.runs, ...form.required];
  const shape = {
    columns: [
      ...required,
      'judge',
      'role',
      'referred',
      'comment',
      'question_text',
      ...TEXT_COLUMNS,
      ...(form.optional ?? []),
    ],
    synonyms: SYNONYMS,
    lists: form.optional,
  };
  const table = await readTable(source, shape, problems);
  if (!hasColumns(table, required, problems.report)) return { judgments: [], problems: problems.sorted() };
  if (table.complete && table.rows.length === 0) problems.report(JUDGMENT_PROBLEMS['no-judgments']());

  const isSkipped = (row: Row): boolean => Boolean(context.skipsUnlabelled) && row.text(required.at(-1) ?? '') === null;
  const skipped = table.rows.filter(isSkipped);
  skipped[0]?.report(PACKAGE_PROBLEMS['unlabelled-rows'](skipped.length));
  const questionOf = questionFinder(context.questions);
  const byBallot = new Map<string, BallotJudgment[]>();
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
    const role = row.choice('role', JUDGMENT_ROLES, 'judge', ROLE_WORDS) ?? 'judge';
    const isNamed = role === 'judge' && table.columns.has('judge');
    let judge = isNamed ? row.requiredId('judge') : null;
    const answers = runs.length === form.runs.length ? form.answersIn(row, runs) : null;
    if (question === undefined || (isNamed && judge === null) || answers === null) continue;
    const item = { question, runs };
    const others = byBallot.get(ballotKey(item)) ?? [];
    if (role === 'adjudicator') judge = row.id('judge');
    if (role === 'judge') judge ??= anonymousJudge(others, answers);
    const earlier = others.find((one) => one.judge === judge && one.role === role);
    const merged = mergeAnswers(earlier?.answers ?? [], answers);
    const judgment = { ...earlier, item, judge, role, answers: merged, ...remarksIn(row) };
    byBallot.set(ballotKey(item), [...others.filter((one) => one !== earlier), judgment]);
  }
  return { judgments: [...byBallot.values()].flat(), problems: problems.sorted() };
}

/** The first who has not yet answered this field of the ballot. */
function anonymousJudge(others: readonly BallotJudgment[], [answer]: readonly BallotAnswer[]): string {
  const answered = others.filter((one) => one.role === 'judge' && choicesIn(one, answer?.field ?? ''));
  return `anonymous-${answered.length + 1}`;
}
