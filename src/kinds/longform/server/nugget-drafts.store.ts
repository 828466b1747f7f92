import type { EntityManager } from 'typeorm';
import type { Task } from '../../../campaigns/task.entity.js';
import { rows } from '../../../platform/database/sql.js';
import type { Draft, DraftCount, GivenDrafts } from './nugget-drafts.dto.js';

export function draftCounts(manager: EntityManager, task: Task): Promise<DraftCount[]> {
  const sql = 'SELECT question, count(*)::integer AS drafts FROM nugget_drafts WHERE task_id = $1 GROUP BY question';
  return rows(manager, sql, [task.id]);
}

export function draftsOf(manager: EntityManager, task: Task, question: string): Promise<Draft[]> {
  return rows(
    manager,
    'SELECT id, text, importance, model FROM nugget_drafts WHERE task_id = $1 AND question = $2 ORDER BY position',
    [task.id, question],
  );
}

/** In a transaction. False if the question is gone. */
export async function replaceDrafts(
  manager: EntityManager,
  task: Task,
  question: string,
  { model, drafts }: GivenDrafts,
): Promise<boolean> {
  const place = [task.id, question];
  const locked = await rows(manager, 'SELECT FROM questions WHERE task_id = $1 AND id = $2 FOR NO KEY UPDATE', place);
  if (locked.length === 0) return false;
  // A draft that is proposed again keeps its id, which an open editor may hold.
  const former = await rows<Draft>(
    manager,
    'DELETE FROM nugget_drafts WHERE task_id = $1 AND question = $2 RETURNING id, text, model',
    place,
  );
  const ids = new Map(former.filter((one) => one.model === model).map(({ id, text }) => [text, id]));
  const distinct = [...new Map(drafts.map((draft) => [draft.text, draft])).values()];
  const records = distinct.map((draft, position) => ({ ...draft, position, id: ids.get(draft.text) }));
  await rows(
    manager,
    `INSERT INTO nugget_drafts (id, task_id, question, position, text, importance, model)
     SELECT coalesce(d.id, gen_random_uuid()), $1::uuid, $2::text, d.position, d.text, d.importance, $3::text
     FROM jsonb_to_recordset($4) AS d (id uuid, position integer, text text, importance text)`,
    [...place, model, JSON.stringify(records)],
  );
  return true;
}

/** Gives those that were still there. */
export function removeDrafts(manager: EntityManager, task: Task, question: string, ids: string[]): Promise<Draft[]> {
  return rows(
    manager,
    `DELETE FROM nugget_drafts WHERE task_id = $1 AND question = $2 AND id = ANY ($3)
     RETURNING id, text, importance, model`,
    [task.id, question, ids],
  );
}
