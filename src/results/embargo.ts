import type { TaskScope } from '../campaigns/scope.js';
import type { Standing } from '../evaluation/ranking.js';

/**
 * Whether a task's questions are still a secret. Those of a campaign that was run elsewhere are not: it has teams' runs,
 * and no release to come.
 */
export function isUnderEmbargo({ task, timeline }: TaskScope, runs: readonly { standing: Standing }[]): boolean {
  if (timeline.questionsReleased) return false;
  return task.questionsAt !== null || runs.every(({ standing }) => standing === 'baseline');
}
