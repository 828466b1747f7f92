import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Question } from '../../evaluation/model.js';
import { loadPool, type PoolItem } from '../task-pool.js';
import { loadModelLabels, type StoredModelLabel } from './model-labels.store.js';

/** An organizer who is also a judge or an adjudicator must not see a model's label on an item that is still open. */
export function mayStillDecide({ roles, task }: Pick<TaskScope, 'roles' | 'task'>): boolean {
  return !task.judgingEnded && (roles.includes('judge') || roles.includes('adjudicator'));
}

/** Whether this organizer may read a model's label on an item. A second look reopens settled items for adjudicators. */
export function mayRead(scope: Pick<TaskScope, 'roles' | 'task'>, model: string, { verdict }: PoolItem): boolean {
  if (!mayStillDecide(scope)) return true;
  if (verdict.state !== 'settled') return false;
  const looksAgain = scope.roles.includes('adjudicator') && scope.task.rules.judging.secondLook === model;
  // A verdict that rests on the model already tells its label.
  return !looksAgain || verdict.source === 'adjudicator' || verdict.source === 'model';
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
  const pool = new Map((await loadPool(manager, scope, questions)).map((item) => [item.id, item]));
  const labels = all.filter(({ model, itemId }) => {
    const item = pool.get(itemId ?? '');
    return item !== undefined && mayRead(scope, model, item);
  });
  return { labels, withheld: all.length - labels.length };
}
