import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Question } from '../../evaluation/model.js';
import { loadPool } from '../task-pool.js';
import { loadModelLabels, type StoredModelLabel } from './model-labels.store.js';

/** An organizer who is also a judge or an adjudicator must not see a model's label on an item that is still open. */
export function mayStillDecide({ roles, task }: Pick<TaskScope, 'roles' | 'task'>): boolean {
  return !task.judgingEnded && (roles.includes('judge') || roles.includes('adjudicator'));
}

/** The labels on some questions that this organizer may take away, of one model or of all. */
export async function labelsToExport(
  manager: EntityManager,
  scope: TaskScope,
  questions: readonly Question[],
  name?: string,
): Promise<{ labels: StoredModelLabel[]; withheld: number }> {
  const ids = questions.map(({ id }) => id);
  const all = await loadModelLabels(manager, scope.task, ids, name);
  if (all.length === 0 || !mayStillDecide(scope)) return { labels: all, withheld: 0 };
  const pool = await loadPool(manager, scope, questions);
  const settled = new Set(pool.filter(({ verdict }) => verdict.state === 'settled').map(({ id }) => id));
  const labels = all.filter(({ itemId }) => itemId !== null && settled.has(itemId));
  return { labels, withheld: all.length - labels.length };
}
