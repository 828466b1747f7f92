import type { JudgedTask } from '../evaluation/judge-responses.js';
import type { Item, Label, QuestionType, RunResponse, Unit } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput, TaskScores } from '../evaluation/scores.js';

export const KIND_IDS = ['qa'] as const;
export type KindId = (typeof KIND_IDS)[number];

/** All that differs from one kind of task to another. Schedule, upload, assignment and export are shared. */
export interface TaskKind {
  id: KindId;
  /** What must be judged to score a response. */
  itemsOf(response: RunResponse, type: QuestionType, setup: TaskSetup): Item[];
  /** The labels that a judge chooses from. */
  labelsFor(unit: Unit): readonly Label[];
  /** Judges each question apart from the others, so that a caller can keep those that have not changed. */
  judge(input: ScoringInput): JudgedTask;
  score(task: JudgedTask, setup: TaskSetup): TaskScores;
}
