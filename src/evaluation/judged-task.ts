import type { Label, Question, RunResponse, Unit } from './model.js';

// What a kind's `judge` gives to its `score`. A kind adds its own fields to each, and a publication stores them.

/** How a response stands for one unit. */
export interface Outcome {
  /** Null while it is unjudged. */
  label: Label | null;
}

export interface JudgedResponse {
  response: RunResponse;
  /** A unit is absent when the task does not have it, or the response gives nothing for it. */
  units: Partial<Record<Unit, Outcome>>;
  /** What was measured on it against the key. */
  figures?: Record<string, number>;
}

export interface JudgedQuestion {
  question: Question;
}

export interface JudgedRun<Response = JudgedResponse> {
  id: string;
  later?: boolean;
  /** Every question's responses by rank, without those beyond the task's limit. */
  byQuestion: Map<string, Response[]>;
}

export interface JudgedTask<OwnQuestion = JudgedQuestion, Response = JudgedResponse> {
  /** Without the withdrawn questions. */
  questions: OwnQuestion[];
  runs: JudgedRun<Response>[];
}

export function withoutLaterRuns<Task extends JudgedTask>(task: Task): Task {
  return { ...task, runs: task.runs.filter(({ later }) => !later) };
}
