import type { Localized } from './language.js';
import type { Judgment, Question, RunResponse, Unit } from './model.js';
import type { TaskSetup } from './rules.js';

export interface ScoringInput {
  setup: TaskSetup;
  questions: readonly Question[];
  /** `id` only tells the runs apart in the output. */
  runs: readonly { id: string; responses: readonly RunResponse[] }[];
  judgments: readonly Judgment[];
}

export interface Score {
  unit: Unit;
  /** `mrr`, `accuracy`, `niap`... under the task's credited labels, unless it ends in `_lenient`. */
  measure: string;
  /** `all`, a question type, or `tag=value`. */
  subset: string;
  /** Counts the responses without a verdict as wrong. Null when there is nothing to measure. */
  value: number | null;
  /** The best that the responses without a verdict could give. */
  upper: number | null;
  questions: number;
  judgedShare: number | null;
  /** A verdict still to come could change a NIL status or a list's size, and so move the score out of its range. */
  provisional: boolean;
}

/** One question's part in a main measure (`mrr`, `niap` and their `_lenient` forms). */
export interface QuestionScore {
  question: string;
  unit: Unit;
  measure: string;
  value: number | null;
  upper: number | null;
}

export interface RunScores {
  id: string;
  scores: Score[];
  byQuestion: QuestionScore[];
}

/** Something in the key or the verdicts that the organizer should look at. */
export interface Notice {
  code: string;
  question: string;
  message: Localized;
}

export interface TaskScores {
  runs: RunScores[];
  /** The MRR, on the yes/no questions, of a run that always says yes and always justifies it. */
  alwaysYes: number | null;
  notices: Notice[];
}
