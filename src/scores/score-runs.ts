import type { EntityManager } from 'typeorm';
import { groupBy, memoizeWeakly } from '../evaluation/collections.js';
import type { ValuedTask } from '../evaluation/judged-task.js';
import { kindOf } from '../kinds/index.js';
import { storedValuesOf } from '../runs/external/external-values.store.js';
import type { StoredQuestion } from './judged-questions.store.js';
import type { ScoredRun } from './run-scores.store.js';
import { loadValues } from './run-values.store.js';

const VALUES_AT_ONCE = 100_000;
/** A run has hundreds of scores. Those of a few runs are stored before the garbage collector has to move them. */
const RUNS_AT_ONCE = 20;

type RunToScore = Pick<ScoredRun, 'id' | 'standing'>;

/** Every group of runs gets the same list, so that a kind can prepare its questions once for all of them. */
const judgedIn = memoizeWeakly((questions: readonly StoredQuestion[]) => questions.map(({ judged }) => judged));

export async function loadValuedTask(
  manager: EntityManager,
  questions: readonly StoredQuestion[],
  runs: readonly RunToScore[],
): Promise<ValuedTask> {
  const ids = runs.map(({ id }) => id);
  const slots = questions.map(({ slot }) => slot);
  const values = await loadValues(manager, ids, slots);
  const stored = await storedValuesOf(
    manager,
    ids,
    questions.map(({ judged }) => judged.question),
  );
  // A figure that is out of date stays, without its value, since it still tells whether the run has a public split.
  const counted = stored.flatMap((one) => (one.isCurrent ? one : one.question === null ? { ...one, value: null } : []));
  const external = groupBy(counted, ({ run }) => run);
  return {
    questions: judgedIn(questions),
    runs: runs.map(({ id, standing }) => ({
      id,
      later: standing === 'later',
      values: values.get(id) ?? [],
      external: external.get(id),
    })),
  };
}

/** Groups of runs whose values fit in memory together. There is one at least, even with no run. */
export function inGroups<Run>(kind: string, runs: readonly Run[], questionCount: number): Run[][] {
  if (kindOf(kind).comparesRuns || runs.length === 0) return [[...runs]];
  const size = Math.min(RUNS_AT_ONCE, Math.ceil(VALUES_AT_ONCE / Math.max(1, questionCount)));
  const groups: Run[][] = [];
  for (let start = 0; start < runs.length; start += size) groups.push(runs.slice(start, start + size));
  return groups;
}
