import { memoize, ratio, sum } from '../../../evaluation/collections.js';
import { type ValuedTask, valuedBy } from '../../../evaluation/judged-task.js';
import { type Question, QUESTION_TYPES } from '../../../evaluation/model.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import type { TaskScores } from '../../../evaluation/scores.js';
import { type Subset, tagSubsets } from '../../../evaluation/subsets.js';
import { withSecondJudge } from '../../second-judge.js';
import { answerItems } from '../answer-items.js';
import type { AnswersInput } from '../item.js';
import { MEASURE_INFOS, measuresUnder } from '../measures/index.js';
import { covers, type Measure } from '../measures/measure.js';
import { judgeResponses } from './judge-responses.js';
import type { QaQuestion } from './judged.js';
import { noticesOf } from './notices.js';
import { type Plan, scoreRun } from './score-run.js';
import { type QaValue, qaValueOf, readMarks } from './value.js';

export interface QaScores extends TaskScores {
  /** The MRR, on the yes/no questions, of a run that always says yes and always justifies it. */
  alwaysYes: number | null;
}

/** Measures that cover the same questions share their subsets, so that each is counted once for a run. */
function subsetPlanner(questions: readonly Question[]): Plan['subsetsOf'] {
  const all = [...questions.keys()];
  const byType = QUESTION_TYPES.map((name) => ({ name, places: all.filter((at) => questions[at]?.type === name) }));
  const byTag = tagSubsets(questions);
  const known = new Map<string, Subset[]>();
  const covered = (measure: Measure, grouping: string, subsets: readonly Subset[]): Subset[] => {
    const key = [grouping, measure.usesKey, ...measure.types].join();
    const isCovered = (at: number): boolean => covers(measure, questions[at] as Question);
    const own = known.get(key) ?? subsets.map(({ name, places }) => ({ name, places: places.filter(isCovered) }));
    known.set(key, own);
    return own.filter(({ places }) => places.length > 0);
  };
  return memoize((measure) => [
    ...covered(measure, 'types', [{ name: 'all', places: all }, ...byType]),
    ...(measure.role === 'other' ? [] : covered(measure, 'tags', byTag)),
  ]);
}

/** Null until the right answer of every yes/no question is known. */
function alwaysYesScore(questions: readonly QaQuestion[]): number | null {
  const truths = questions.filter(({ question }) => question.type === 'yesno').map(({ yesIsRight }) => yesIsRight);
  return truths.includes(null) ? null : ratio(sum(truths, Number), truths.length);
}

export function scoreValues({ questions, runs }: ValuedTask<QaQuestion, QaValue>, { rules }: TaskSetup): QaScores {
  const plan: Plan = {
    questions,
    places: [...questions.keys()],
    units: rules.units,
    measures: measuresUnder(rules),
    subsetsOf: subsetPlanner(questions.map(({ question }) => question)),
    readMarks: memoize(readMarks),
  };
  return {
    measures: MEASURE_INFOS,
    runs: runs.map((run) => scoreRun(run, plan)),
    alwaysYes: alwaysYesScore(questions),
    notices: noticesOf(questions, rules),
  };
}

export function scoreTask(input: AnswersInput): QaScores {
  const { setup } = input;
  const judged = judgeResponses(withSecondJudge(answerItems, input));
  const task = valuedBy(judged, (responses, question) => qaValueOf(responses, question, setup));
  const scores = scoreValues(task, setup);
  // The library gives plain data, with nothing left to work out.
  return { ...scores, runs: scores.runs.map((run) => ({ ...run })) };
}
