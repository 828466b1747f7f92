import { createHash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { setupOf, type Task, type TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import { kindOf } from '../kinds/index.js';
import { fieldsIn } from '../kinds/item-type.js';
import { inBatches, lock, rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';
import { questionsOf } from '../questions/questions.store.js';
import type { LiveRunsChange } from '../runs/runs.service.js';
import { itemTypeOf, typesJudgedWhole } from './item-types.js';
import { loadPool, type PoolItem } from './task-pool.js';

// Turns responses into items, and keeps track of those that need judges.

function needsJudges({ live, verdict: { source } }: PoolItem): boolean {
  return live && source !== 'adjudicator' && source !== 'given' && source !== 'loose';
}

export function lockPool(manager: EntityManager, task: Task): Promise<void> {
  return lock(manager, `pool ${task.id}`);
}

/** On a question with no judgment, an item needs judges exactly when it is live. Uploads mostly find them all so. */
async function refreshUnjudged(manager: EntityManager, task: Task, judged: string[]): Promise<void> {
  await rows(
    manager,
    `UPDATE items i SET needs_judges = NOT needs_judges
     WHERE task_id = $1 AND question <> ALL ($2) AND needs_judges <> EXISTS (
       SELECT FROM pool_entries e WHERE e.item_id = i.id AND ($3::integer IS NULL OR e.rank <= $3
         OR (SELECT type FROM questions WHERE task_id = $1 AND id = i.question) = ANY ($4)))`,
    [task.id, judged, task.judgingDepth, typesJudgedWhole(task)],
  );
}

/** Creates the items that are new, and returns the id of each one given. `wanted` is a first guess of their need. */
export async function storeItems(
  manager: EntityManager,
  { task }: TaskRef,
  items: readonly BaseItem[],
  { wanted = false, later = false } = {},
): Promise<string[]> {
  await lockPool(manager, task);
  if (items.length === 0) return [];
  const type = itemTypeOf(task);
  const questions = await questionsById(manager, task);
  const hashes = items.map((item) =>
    createHash('sha256')
      .update(type.identity(item, found(questions.get(item.question))))
      .digest('base64'),
  );
  await inBatches(
    manager,
    `INSERT INTO items (task_id, question, key_hash, runs, content, needs_judges, later)
     SELECT $2, *, $3, $4 FROM json_to_recordset($1) AS i (question text, hash text, runs uuid[], content jsonb)
     ON CONFLICT DO NOTHING`,
    items.map((item, index) => ({
      question: item.question,
      hash: hashes[index],
      runs: item.runs,
      content: fieldsIn(type.form.content, item),
    })),
    [task.id, wanted, later],
  );
  const stored = await rows<{ id: string; key_hash: string }>(
    manager,
    'SELECT id, key_hash FROM items WHERE task_id = $1 AND key_hash = ANY ($2)',
    [task.id, hashes],
  );
  const ids = new Map(stored.map((item) => [item.key_hash, item.id]));
  return hashes.map((hash) => ids.get(hash) as string);
}

/** Makes these the task's items to judge, where its type of item plans them. */
export async function setPlanned(manager: EntityManager, ref: TaskRef, planned: readonly BaseItem[]): Promise<void> {
  const parameters = [ref.task.id, await storeItems(manager, ref, planned)];
  await rows(
    manager,
    `DELETE FROM pool_entries
     WHERE item_id IN (SELECT id FROM items WHERE task_id = $1 EXCEPT SELECT unnest($2::uuid[]))`,
    parameters,
  );
  await rows(
    manager,
    `INSERT INTO pool_entries SELECT r.run_id, r.question, r.rank, i.id
     FROM items i JOIN responses r ON r.run_id = ANY (i.runs) AND r.question = i.question AND r.rank = 1
     WHERE i.task_id = $1 AND i.id IN (SELECT unnest($2::uuid[])) ON CONFLICT DO NOTHING`,
    parameters,
  );
  await refreshAll(manager, ref);
}

/** Works out again which items need judges, on the given questions or on all. */
export async function refreshPool(
  manager: EntityManager,
  ref: TaskRef,
  questionIds?: readonly string[],
): Promise<void> {
  await lockPool(manager, ref.task);
  const items = await loadPool(manager, ref, await questionsOf(manager, ref.task, questionIds));
  const stale = items.filter((item) => item.needsJudges !== needsJudges(item)).map((item) => item.id);
  if (stale.length === 0) return;
  await rows(manager, 'UPDATE items SET needs_judges = NOT needs_judges WHERE id = ANY ($1)', [stale]);
}

export async function followRuns(
  manager: EntityManager,
  { accepted, unpooled, ...ref }: LiveRunsChange,
): Promise<void> {
  if (unpooled) await rows(manager, 'DELETE FROM pool_entries WHERE run_id = $1', [unpooled]);
  const { itemType } = kindOf(ref.task.kind);
  if (accepted && itemType?.itemsOf && (!accepted.later || ref.task.judgesLaterRuns)) {
    const questions = await questionsById(manager, ref.task);
    const setup = setupOf(ref);
    const entries = accepted.responses.flatMap((response) => {
      const question = questions.get(response.question);
      if (!question) throw new Error(`question ${response.question} was removed during the check`);
      return (itemType.itemsOf?.(response, question, setup) ?? []).map((item) => ({ item, rank: response.rank }));
    });
    const items = entries.map((entry) => entry.item);
    const { later } = accepted;
    const ids = await storeItems(manager, ref, items, { wanted: true, later });
    if (!later) await rows(manager, 'UPDATE items SET later = false WHERE id = ANY ($1) AND later', [ids]);
    await inBatches(
      manager,
      'INSERT INTO pool_entries SELECT $2, * FROM json_to_recordset($1) AS e (question text, rank integer, id uuid)',
      entries.map(({ item, rank }, index) => ({ question: item.question, rank, id: ids[index] })),
      [accepted.runId],
    );
  }
  await refreshAll(manager, ref);
}

/** As `refreshPool`, without loading the questions that have no judgment. */
async function refreshAll(manager: EntityManager, ref: TaskRef): Promise<void> {
  await lockPool(manager, ref.task);
  const judged = await rows<{ question: string }>(
    manager,
    'SELECT DISTINCT i.question FROM items i JOIN judgments j ON j.item_id = i.id WHERE i.task_id = $1',
    [ref.task.id],
  );
  const ids = judged.map(({ question }) => question);
  await refreshUnjudged(manager, ref.task, ids);
  // `refreshPool` does not load an item whose runs are gone.
  await rows(
    manager,
    `UPDATE items i SET needs_judges = false
     WHERE task_id = $1 AND runs IS NOT NULL AND needs_judges AND NOT EXISTS (SELECT FROM pool_entries WHERE item_id = i.id)`,
    [ref.task.id],
  );
  if (ids.length > 0) await refreshPool(manager, ref, ids);
}

async function questionsById(manager: EntityManager, task: Task): Promise<Map<string, Question>> {
  return new Map((await questionsOf(manager, task)).map((question) => [question.id, question]));
}

/** All of the task's, unless questions are given. */
export async function deleteItems(manager: EntityManager, taskId: string, questionIds?: string[]): Promise<void> {
  const sql = 'DELETE FROM items WHERE task_id = $1 AND ($2::text[] IS NULL OR question = ANY ($2))';
  await rows(manager, sql, [taskId, questionIds ?? null]);
}
