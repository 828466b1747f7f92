import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import type { Question } from '../evaluation/model.js';
import { drawsOf } from '../evaluation/sampling/order.js';
import { rows } from '../platform/database/sql.js';

/** These questions, in the order in which a task that is judged on a sample offers them. */
export async function inSampleOrder(manager: EntityManager, task: Task, ids: readonly string[]): Promise<string[]> {
  const questions = await rows<Pick<Question, 'id' | 'rewordingOf'>>(
    manager,
    'SELECT id, rewording_of AS "rewordingOf" FROM questions WHERE task_id = $1 AND withdrawn IS NULL ORDER BY position',
    [task.id],
  );
  const wanted = new Set(ids);
  return drawsOf(questions, task.sampleSeed)
    .flat()
    .filter((id) => wanted.has(id));
}
