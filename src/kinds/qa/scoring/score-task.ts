import { ratio, sum } from '../../../evaluation/collections.js';
import { withoutLaterRuns } from '../../../evaluation/judged-task.js';
import { type Label, type Question, QUESTION_TYPES, type Unit } from '../../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../../evaluation/rules.js';
import { LENIENT_SUFFIX, type RunScores, type Score, type TaskScores } from '../../../evaluation/scores.js';
import { type Subset, tagSubsets } from '../../../evaluation/subsets.js';
import type { AnswersInput } from '../item.js';
import { MEASURE_INFOS, MEASURES } from '../measures/index.js';
import { covers, type Measure } from '../measures/measure.js';
import { type Attempt, attemptOf, type Bound } from './attempt.js';
import { LENIENT_CREDIT } from './items.js';
import { judgeResponses } from './judge-responses.js';
import { entersUnit, type QaQuestion, type QaResponse, type QaRun, type QaTask } from './judged.js';
import { noticesOf } from './notices.js';

export interface QaScores extends TaskScores {
  /** The MRR, on the yes/no questions, of a run that always says yes and always justifies it. */
  alwaysYes: number | null;
}

/** One run on one question, for one unit and one credited set. */
interface Row extends Record<Bound, Attempt> {
  given: number;
  unjudged: number;
  provisional: boolean;
}

/** Each measure's subsets, which hold only the questions that it covers. The first is `all`. */
type Plan = ReadonlyMap<Measure, readonly Subset[]>;

function planOf(questions: readonly Question[]): Plan {
  const all = [...questions.keys()];
  const byType = QUESTION_TYPES.map((name) => ({ name, places: all.filter((at) => questions[at]?.type === name) }));
  const byTag = tagSubsets(questions);
  const subsetsOf = (measure: Measure): Subset[] =>
    [{ name: 'all', places: all }, ...byType, ...(measure.role === 'other' ? [] : byTag)]
      .map(({ name, places }) => ({ name, places: places.filter((at) => covers(measure, questions[at] as Question)) }))
      .filter(({ places }) => places.length > 0);
  return new Map(MEASURES.map((measure) => [measure, subsetsOf(measure)]));
}

function isUnjudged({ units }: QaResponse): boolean {
  return units.answer?.label === null || units.passage?.label === null;
}

/** The questions whose NIL status or list size can still change, and move the score of every run. */
function unstableQuestions({ questions, runs }: QaTask): Set<string> {
  const isUnstable = ({ question, nilStatus }: QaQuestion): boolean => {
    const responses = (): QaResponse[] => runs.flatMap((run) => run.byQuestion.get(question.id) ?? []);
    const isList = question.type === 'list';
    if (nilStatus === 'nil' || (isList && question.expectedCount === null)) return responses().some(isUnjudged);
    // Ruling that a list is NIL would bring its size down to 1.
    return isList && nilStatus === 'unknown' && responses().some(({ response }) => response.nil);
  };
  return new Set(questions.filter(isUnstable).map(({ question }) => question.id));
}

/** A correct passage will count for the class of its answer, once that is judged. */
function awaitsClass({ units }: QaResponse): boolean {
  return Boolean(units.passage?.class) && units.answer?.label === null;
}

function valueOf(measure: Measure, attempts: readonly Attempt[]): number | null {
  if ('overall' in measure) return measure.overall(attempts);
  const weight = measure.outOf ? sum(attempts, measure.outOf) : attempts.length;
  return ratio(sum(attempts, measure.earned), weight);
}

function boundsOf(measure: Measure, rows: readonly Row[], entered: boolean): Pick<Score, 'value' | 'upper'> {
  const at = (bound: Bound): Attempt[] => rows.map((row) => row[bound]);
  const value = entered ? valueOf(measure, at('lower')) : null;
  const isOpen = value !== null && rows.some(({ unjudged }) => unjudged > 0);
  return { value, upper: isOpen ? valueOf(measure, at('upper')) : value };
}

function scoreRun(run: QaRun, task: QaTask, rules: TaskRules, plan: Plan, unstable: Set<string>): RunScores {
  const rowsOf = (unit: Unit, credit: readonly Label[]): Row[] =>
    task.questions.map((judged) => {
      const responses = run.byQuestion.get(judged.question.id) ?? [];
      const unjudged = sum(responses, ({ units }) => Number(units[unit]?.label === null));
      const lower = attemptOf(judged, responses, unit, credit, 'lower');
      return {
        lower,
        upper: unjudged > 0 ? attemptOf(judged, responses, unit, credit, 'upper') : lower,
        given: sum(responses, ({ units }) => Number(unit in units)),
        unjudged,
        provisional: unstable.has(judged.question.id) || (unit === 'passage' && responses.some(awaitsClass)),
      };
    });

  const result: RunScores = { id: run.id, scores: [], byQuestion: [] };
  const add = (unit: Unit, entered: boolean, measure: Measure, name: string, all: readonly Row[]): void => {
    const isJudged = entered && !measure.usesKey;
    for (const { name: subset, places } of plan.get(measure) ?? []) {
      const rows = places.map((place) => all[place] as Row);
      const given = sum(rows, (row) => row.given);
      result.scores.push({
        unit,
        measure: name,
        subset,
        ...boundsOf(measure, rows, entered),
        questions: rows.length,
        judgedShare: isJudged ? ratio(given - sum(rows, (row) => row.unjudged), given) : null,
        provisional: isJudged && rows.some((row) => row.provisional),
      });
      if (subset !== 'all' || measure.role !== 'main') continue;
      for (const row of rows) {
        const { value, upper } = boundsOf(measure, [row], entered);
        result.byQuestion.push({ question: row.lower.question, unit, measure: name, value, upper });
      }
    }
  };

  for (const unit of rules.units) {
    const entered = entersUnit(run, unit);
    const official = rowsOf(unit, rules.credit);
    const lenient = unit === 'passage' ? official : rowsOf(unit, LENIENT_CREDIT);
    for (const measure of MEASURES.filter(({ usesKey }) => unit === 'answer' || !usesKey)) {
      add(unit, entered, measure, measure.name, official);
      if (!measure.ignoresCredit) add(unit, entered, measure, measure.name + LENIENT_SUFFIX, lenient);
    }
  }
  return result;
}

/** Null until the right answer of every yes/no question is known. */
function alwaysYesScore(questions: readonly QaQuestion[]): number | null {
  const truths = questions.filter(({ question }) => question.type === 'yesno').map(({ yesIsRight }) => yesIsRight);
  return truths.includes(null) ? null : ratio(sum(truths, Number), truths.length);
}

export function scoreJudged(task: QaTask, { rules }: TaskSetup): QaScores {
  const official = withoutLaterRuns(task);
  const plan = planOf(task.questions.map(({ question }) => question));
  const unstable = unstableQuestions(official);
  return {
    measures: MEASURE_INFOS,
    runs: task.runs.map((run) => scoreRun(run, task, rules, plan, unstable)),
    alwaysYes: alwaysYesScore(task.questions),
    notices: noticesOf(official, rules),
  };
}

export function scoreTask(input: AnswersInput): QaScores {
  return scoreJudged(judgeResponses(input), input.setup);
}
