import { compareCodePoints } from '../../evaluation/collections.js';
import type { TaskRules } from '../../evaluation/rules.js';
import type { ScoringInput } from '../../evaluation/scores.js';
import type { NativeRecord } from '../../formats/native.js';
import type { JudgmentTable } from '../judgment-table.js';
import type { TaskKind } from '../kind.js';
import { type BallotItem, type BallotJudgment, ballotKey, ballotsOf } from './ballot.js';
import { TEXT_COLUMNS } from './read-votes.js';
import type { BallotRules } from './rules.js';

/** Adjudications keep their order, since the latest one decides. So do votes, where an audit asks who came first. */
const placeOf = ({ item, role, judge }: BallotJudgment, { judging }: TaskRules): string =>
  `${ballotKey(item)} ${role} ${role === 'judge' && !judging.second ? judge : ''}`;

function unjudgedRows(ballots: BallotRules, input: ScoringInput<BallotJudgment>): NativeRecord[] {
  const voted = new Map(input.judgments.map(({ item }) => [ballotKey(item), item]));
  const runs = new Map(input.runs.map((run) => [run.id, run]));
  const textsOf = ({ question, runs: ids }: BallotItem): NativeRecord => {
    const answers = ids.map((id) => runs.get(id)?.responses.find((one) => one.question === question)?.answer);
    return {
      question_text: input.questions.find(({ id }) => id === question)?.text,
      ...Object.fromEntries(answers.map((answer, at) => [TEXT_COLUMNS[at], answer])),
    };
  };
  return ballots
    .plan(input, [...voted.values()])
    .filter((ballot) => !voted.has(ballotKey(ballot)) && ballot.runs.some((id) => runs.get(id)?.later))
    .flatMap((ballot) =>
      ballots.write(ballot, null, input.setup).map((row) => ({ ...row, judge: '', ...textsOf(ballot) })),
    );
}

export function voteTable(ballots: BallotRules): JudgmentTable<BallotJudgment> {
  return {
    columns: ballots.columns,
    toFill: Object.fromEntries(ballots.columns.slice(-2).map((column) => [column, null])),
    read: ballots.read,
    write: (judgments, { setup }) =>
      judgments
        .toSorted((a, b) => compareCodePoints(placeOf(a, setup.rules), placeOf(b, setup.rules)))
        .flatMap(({ item, answers, judge, role, referred, comment }) =>
          ballots.write(item, answers, setup).map((row) => ({
            ...row,
            judge,
            role: role === 'judge' ? null : role,
            referred: referred || null,
            comment,
          })),
        ),
    unjudged: (input) => unjudgedRows(ballots, input),
  };
}

/** A study whose ballots all have fewer votes than the default asks for is complete: it had fewer judges. */
export function setupFromVotes(ballots: BallotRules): TaskKind['setupFromFiles'] {
  return async (context, files) => {
    const { setup } = context;
    // Problems are left to the reader that comes next.
    const judgments = files.judgments ? (await ballots.read(files.judgments, context)).judgments : [];
    const most = ballotsOf(judgments, []).reduce((count, { votes }) => Math.max(count, votes.length), 1);
    const judging = { ...setup.rules.judging, judges: Math.min(setup.rules.judging.judges, most) };
    return { setup: { ...setup, rules: { ...setup.rules, judging } }, problems: [] };
  };
}
