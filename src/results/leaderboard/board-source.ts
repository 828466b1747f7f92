import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import type { ValuedTask } from '../../evaluation/judged-task.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Score } from '../../evaluation/scores.js';
import { publicPart } from '../../evaluation/split.js';
import type { StoredQuestion } from '../../scores/judged-questions.store.js';
import { publicScoresOf } from '../../scores/run-scores.store.js';
import { loadValuedTask } from '../../scores/score-runs.js';
import { scoredBoardRuns, type ScoredBoardRun } from './board.store.js';

/** Where a board's figures come from. All are about the public questions. */
export interface BoardSource {
  setup: TaskSetup;
  runs: ScoredBoardRun[];
  /** By run, for these at least. */
  scoresOf(runIds: readonly string[]): Promise<Map<string, Score[]>>;
  valuesOf(runs: readonly ScoredBoardRun[]): Promise<ValuedTask>;
}

/** The stored scores. */
export async function storedSource(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly StoredQuestion[],
): Promise<BoardSource> {
  return {
    setup: setupOf(ref),
    runs: await scoredBoardRuns(manager, ref.task),
    scoresOf: (runIds) => publicScoresOf(manager, runIds),
    valuesOf: async (runs) => publicPart(await loadValuedTask(manager, questions, runs)),
  };
}
