import { attemptOf, type Attempt } from './attempt.js';
import { ratio, sum } from './collections.js';
import { LENIENT_CREDIT } from './items.js';
import {
  judgeResponses,
  type JudgedQuestion,
  type JudgedResponse,
  type JudgedRun,
  type JudgedTask,
} from './judge-responses.js';
import { LENIENT_SUFFIX, MEASURES, type Measure } from './measures/index.js';
import { QUESTION_TYPES, type Label, type Question, type Unit } from './model.js';
import { noticesOf } from './notices.js';
import type { TaskRules } from './rules.js';
import type { RunScores, Score, ScoringInput, TaskScores } from './scores.js';

/** One run on one question, for one unit and one credited set. */
interface Row {
  question: Question;
  lower: Attempt;
  upper: Attempt;
  given: number;
  unjudged: number;
  provisional: boolean;
}

const SUBSETS: readonly { name: string; has(question: Question): boolean }[] = [
  { name: 'all', has: () => true },
  ...QUESTION_TYPES.map((name) => ({ name, has: ({ type }: Question): boolean => type === name })),
];

function isUnjudged({ units }: JudgedResponse): boolean {
  return units.answer?.label === null || units.passage?.label === null;
}

/** The questions whose NIL status or list size can still change, and move the score of every run. */
function unstableQuestions({ questions, runs }: JudgedTask): Set<string> {
  const isUnstable = ({ question, nilStatus }: JudgedQuestion): boolean => {
    const responses = runs.flatMap((run) => run.byQuestion.get(question.id) ?? []);
    const isList = question.type === 'list';
    if (nilStatus === 'nil' || (isList && question.expectedCount === null)) return responses.some(isUnjudged);
    // Ruling that a list is NIL would bring its size down to 1.
    return isList && nilStatus === 'unknown' && responses.some(({ response }) => response.nil);
  };
  return new Set(questions.filter(isUnstable).map(({ question }) => question.id));
}

/** A correct passage will count for the class of its answer, once that is judged. */
function awaitsClass({ units }: JudgedResponse): boolean {
  return Boolean(units.passage?.class) && units.answer?.label === null;
}

/** A run that gives only passages has no score for answers, rather than 0. One that only says NIL has both. */
function entersUnit(run: JudgedRun, unit: Unit): boolean {
  const responses = [...run.byQuestion.values()].flat();
  if (responses.length > 0 && responses.every(({ response }) => response.nil)) return true;
  return responses.some(({ response }) => !response.nil && Boolean(response[unit]?.trim()));
}

function valueOf(measure: Measure, attempts: readonly Attempt[]): number | null {
  const weight = measure.outOf ? sum(attempts, measure.outOf) : attempts.length;
  return ratio(sum(attempts, measure.earned), weight);
}

function boundsOf(measure: Measure, rows: readonly Row[], entered: boolean): Pick<Score, 'value' | 'upper'> {
  const attempts = (bound: 'lower' | 'upper'): Attempt[] => rows.map((row) => row[bound]);
  const value = entered ? valueOf(measure, attempts('lower')) : null;
  return { value, upper: value === null ? null : valueOf(measure, attempts('upper')) };
}

function scoreRun(run: JudgedRun, task: JudgedTask, rules: TaskRules, unstable: ReadonlySet<string>): RunScores {
  const rowsOf = (unit: Unit, credit: readonly Label[]): Row[] =>
    task.questions.map((judged) => {
      const responses = run.byQuestion.get(judged.question.id) ?? [];
      const unjudged = sum(responses, ({ units }) => Number(units[unit]?.label === null));
      const lower = attemptOf(judged, responses, unit, credit, 'lower');
      return {
        question: judged.question,
        lower,
        upper: unjudged > 0 ? attemptOf(judged, responses, unit, credit, 'upper') : lower,
        given: sum(responses, ({ units }) => Number(unit in units)),
        unjudged,
        provisional: unstable.has(judged.question.id) || (unit === 'passage' && responses.some(awaitsClass)),
      };
    });

  const result: RunScores = { id: run.id, scores: [], byQuestion: [] };
  const add = (unit: Unit, entered: boolean, measure: Measure, name: string, all: readonly Row[]): void => {
    const measured = all.filter(({ question }) => measure.types.includes(question.type));
    for (const subset of SUBSETS) {
      const rows = measured.filter(({ question }) => subset.has(question));
      if (rows.length === 0) continue;
      const given = sum(rows, (row) => row.given);
      result.scores.push({
        unit,
        measure: name,
        subset: subset.name,
        ...boundsOf(measure, rows, entered),
        questions: rows.length,
        judgedShare: entered ? ratio(given - sum(rows, (row) => row.unjudged), given) : null,
        provisional: entered && rows.some((row) => row.provisional),
      });
    }
    if (!measure.main) return;
    for (const row of measured) {
      result.byQuestion.push({ question: row.question.id, unit, measure: name, ...boundsOf(measure, [row], entered) });
    }
  };

  for (const unit of rules.units) {
    const entered = entersUnit(run, unit);
    const official = rowsOf(unit, rules.credit);
    const lenient = unit === 'passage' ? official : rowsOf(unit, LENIENT_CREDIT);
    for (const measure of MEASURES) {
      add(unit, entered, measure, measure.name, official);
      if (measure.hasLenientForm) add(unit, entered, measure, measure.name + LENIENT_SUFFIX, lenient);
    }
  }
  return result;
}

/** Null until the right answer of every yes/no question is known. */
function alwaysYesScore(questions: readonly JudgedQuestion[]): number | null {
  const truths = questions.filter(({ question }) => question.type === 'yesno').map(({ yesIsRight }) => yesIsRight);
  return truths.includes(null) ? null : ratio(sum(truths, Number), truths.length);
}

export function scoreTask(input: ScoringInput): TaskScores {
  const task = judgeResponses(input);
  const { rules } = input.setup;
  const unstable = unstableQuestions(task);
  return {
    runs: task.runs.map((run) => scoreRun(run, task, rules, unstable)),
    alwaysYes: alwaysYesScore(task.questions),
    notices: noticesOf(task, rules),
  };
}
