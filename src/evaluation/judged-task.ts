import type { NilStatus } from '../kinds/qa/scoring/answer-key.js';
import type { AnswerMatch } from './answer-match.js';
import type { Ballot } from '../kinds/ballots/ballot.js';
import type { Item, Label, Question, RunResponse, Unit } from './model.js';

/** How a response stands for one unit. */
export interface Outcome {
  /** Null while it is unjudged. For NIL it follows from the question's NIL status. */
  label: Label | null;
  /** The class that it counts for on a list question. A passage counts for its answer's class, if that has one. */
  class: string | null;
  /** The item behind the label. NIL has none. */
  item: Item | null;
}

export interface JudgedResponse {
  response: RunResponse;
  /** A unit is absent when the task does not have it, or the response gives nothing for it. */
  units: Partial<Record<Unit, Outcome>>;
  /** At rank 1, how it compares with the key. */
  match?: AnswerMatch;
  /** What another kind of task measured on it. */
  figures?: Record<string, number>;
}

export interface JudgedQuestion {
  question: Question;
  nilStatus: NilStatus;
  /** How many items a list is scored out of (R). It is 1 for the other types. */
  expected: number;
  /** For a yes/no question, whether yes is right; null when nothing says. */
  yesIsRight: boolean | null;
  /** The documents known to hold an answer. */
  supporting: string[];
  ballots?: Ballot[];
}

export interface JudgedRun {
  id: string;
  later?: boolean;
  /** Every question's responses by rank, without those beyond the task's limit. */
  byQuestion: Map<string, JudgedResponse[]>;
}

export interface JudgedTask {
  /** Without the withdrawn questions. */
  questions: JudgedQuestion[];
  runs: JudgedRun[];
}

export function withoutLaterRuns(task: JudgedTask): JudgedTask {
  return { ...task, runs: task.runs.filter(({ later }) => !later) };
}

/** A run that gives only passages has no score for answers, rather than 0. One that only says NIL has both. */
export function entersUnit({ byQuestion }: JudgedRun, unit: Unit): boolean {
  let onlyNil: boolean | undefined;
  for (const responses of byQuestion.values()) {
    for (const { response } of responses) {
      if (!response.nil && response[unit]?.trim()) return true;
      onlyNil = (onlyNil ?? true) && response.nil;
    }
  }
  return onlyNil ?? false;
}
