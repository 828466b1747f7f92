import { isYesRight, knownClasses, nilStatusOf, type NilStatus } from './answer-key.js';
import { defaultClass } from './classes.js';
import { groupBy } from './collections.js';
import { itemsOf } from './items.js';
import type { Item, Label, Question, RunResponse, Unit } from './model.js';
import type { TaskSetup } from './rules.js';
import type { ScoringInput } from './scores.js';
import { deriveVerdicts, type Verdict, type Verdicts } from './verdicts.js';

/** How a response stands for one unit. */
export interface Outcome {
  /** Null while it is unjudged. For NIL it follows from the question's NIL status. */
  label: Label | null;
  /** The class that it counts for on a list question. A passage counts for its answer's class, if that has one. */
  class: string | null;
  /** The item behind the label, and its verdict. NIL has neither. */
  item: Item | null;
  verdict: Verdict | null;
}

export interface JudgedResponse {
  response: RunResponse;
  /** A unit is absent when the task does not have it, or the response gives nothing for it. */
  units: Partial<Record<Unit, Outcome>>;
}

export interface JudgedQuestion {
  question: Question;
  nilStatus: NilStatus;
  /** How many items a list is scored out of (R). It is 1 for the other types. */
  expected: number;
  /** For a yes/no question, whether yes is right; null when nothing says. */
  yesIsRight: boolean | null;
}

export interface JudgedRun {
  id: string;
  /** Every question's responses by rank, without those beyond the task's limit. */
  byQuestion: Map<string, JudgedResponse[]>;
}

export interface JudgedTask {
  /** Without the withdrawn questions. */
  questions: JudgedQuestion[];
  runs: JudgedRun[];
}

const NIL_LABELS: Record<NilStatus, Label | null> = { nil: 'correct', answerable: 'incorrect', unknown: null };

function judgeNil(response: RunResponse, status: NilStatus, setup: TaskSetup): JudgedResponse {
  const outcome: Outcome = { label: NIL_LABELS[status], class: null, item: null, verdict: null };
  return { response, units: Object.fromEntries(setup.rules.units.map((unit) => [unit, outcome])) };
}

function judge(response: RunResponse, { type }: Question, setup: TaskSetup, verdicts: Verdicts): JudgedResponse {
  const units: JudgedResponse['units'] = {};
  for (const item of itemsOf(response, type, setup)) {
    const verdict = verdicts.of(item);
    const outcome: Outcome = { label: verdict.label, class: verdict.class, item, verdict };
    for (const unit of type === 'yesno' ? setup.rules.units : [item.unit]) units[unit] = outcome;
  }
  if (units.passage?.class && units.answer?.class) units.passage.class = units.answer.class;
  return { response, units };
}

/**
 * The size of a list that states none. It rests on verdicts rather than on runs, so that a run scored alone gets the
 * figure that it has among the others. Beside answers, a passage that nobody classed reveals no new thing.
 */
function countClasses(question: Question, setup: TaskSetup, verdicts: Verdicts, runs: readonly JudgedRun[]): number {
  const unit = setup.rules.units.includes('answer') ? 'answer' : 'passage';
  const known = knownClasses(question, verdicts.settledOn(question.id), unit);
  for (const { units } of runs.flatMap((run) => run.byQuestion.get(question.id) ?? [])) {
    const { passage } = units;
    if (passage?.label !== 'correct' || !passage.item || passage.class === null) continue;
    if (passage.class !== defaultClass(passage.item)) known.add(passage.class);
  }
  return Math.max(1, known.size);
}

/** Puts a verdict on each response of each run, for each unit: all that scores are computed from. */
export function judgeResponses({ setup, questions, runs, judgments }: ScoringInput): JudgedTask {
  const verdicts = deriveVerdicts(setup, questions, judgments);
  const pending = runs.map(({ id, responses }) => ({
    given: groupBy(responses, ({ question }) => question),
    run: { id, byQuestion: new Map<string, JudgedResponse[]>() },
  }));
  const judgedRuns = pending.map(({ run }) => run);

  const judgeQuestion = (question: Question): JudgedQuestion => {
    const settled = verdicts.settledOn(question.id);
    const nilStatus = nilStatusOf(question, settled);
    for (const { given, run } of pending) {
      const responses = (given.get(question.id) ?? [])
        .filter(({ rank }) => rank >= 1 && rank <= setup.rules.maxAnswers[question.type])
        .sort((a, b) => a.rank - b.rank)
        .map((one) => (one.nil ? judgeNil(one, nilStatus, setup) : judge(one, question, setup, verdicts)));
      run.byQuestion.set(question.id, responses);
    }
    const isList = question.type === 'list' && nilStatus !== 'nil';
    return {
      question,
      nilStatus,
      expected: isList ? (question.expectedCount ?? countClasses(question, setup, verdicts, judgedRuns)) : 1,
      yesIsRight: question.type === 'yesno' ? isYesRight(question, settled) : null,
    };
  };
  return { questions: questions.filter(({ withdrawn }) => withdrawn === null).map(judgeQuestion), runs: judgedRuns };
}
