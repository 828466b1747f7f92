import type { EntityManager } from 'typeorm';
import type { Task, TaskRef } from '../../campaigns/task.entity.js';
import { accountedFor } from '../../corpora/cited-documents.store.js';
import { groupBy } from '../../evaluation/collections.js';
import type { BaseItem } from '../../evaluation/judging.js';
import { canBeDocumentId } from '../../formats/corpus/ids.js';
import { rows } from '../../platform/database/sql.js';
import { questionsOf } from '../../questions/questions.store.js';
import { HOLDS_SLOT } from '../assignments.store.js';
import { itemTypeOf } from '../item-types.js';
import { contextsOf } from '../question-views.js';
import { BEST_RANK } from '../task-pool.js';

// Which item cites which document of an external corpus.

type StoredItem = BaseItem & { id: string };

export interface Citation {
  /** The item's. */
  id: string;
  document: string;
  /** The document was neither uploaded nor declared missing, and no run's copy stands in for it. */
  lacks: boolean;
}

/** The ids of those of these items for which judges may read a run's own copy. */
async function withCopies(manager: EntityManager, ref: TaskRef, items: readonly StoredItem[]): Promise<Set<string>> {
  const ids = new Set<string>();
  const { copies } = itemTypeOf(ref.task);
  if (!copies?.areShown(ref.task.rules)) return ids;
  const byQuestion = groupBy(items, ({ question }) => question);
  for (const question of await questionsOf(manager, ref.task, [...byQuestion.keys()])) {
    const own = byQuestion.get(question.id) ?? [];
    const contextOf = await contextsOf(manager, ref, question, own);
    for (const item of own) if (copies.existFor(item, contextOf(item))) ids.add(item.id);
  }
  return ids;
}

/** For those of these items that need a document. An id that no corpus can hold is not waited for. */
export async function citationsOf(
  manager: EntityManager,
  ref: TaskRef,
  items: readonly StoredItem[],
): Promise<Citation[]> {
  const type = itemTypeOf(ref.task);
  const citing = items.flatMap((item) => {
    const document = type.documentNeeded?.(item) ?? null;
    return document !== null && canBeDocumentId(document) ? { item, document } : [];
  });
  const cited = citing.map(({ document }) => document);
  const known = await accountedFor(manager, ref.task, cited);
  const unread = citing.filter(({ document }) => !known.has(document)).map(({ item }) => item);
  const copied = await withCopies(manager, ref, unread);
  return citing.map(({ item: { id }, document }) => ({ id, document, lacks: !known.has(document) && !copied.has(id) }));
}

/** The ids of the items that cite these documents, or any. */
export async function itemsCiting(
  manager: EntityManager,
  task: Task,
  documents?: readonly string[],
): Promise<string[]> {
  const sql = `SELECT id FROM items WHERE task_id = $1 AND cited_document IS NOT NULL
    AND ($2::text[] IS NULL OR cited_document = ANY ($2)) ORDER BY question`;
  return (await rows<{ id: string }>(manager, sql, [task.id, documents ?? null])).map(({ id }) => id);
}

/** The ids that the pool's items cite, at any depth and judged or not. `absent` leaves out those that were uploaded. */
export async function citedByPool(manager: EntityManager, task: Task, which: 'cited' | 'absent'): Promise<string[]> {
  const cited = await rows<{ id: string }>(
    manager,
    `SELECT DISTINCT cited_document AS id FROM items i
     WHERE task_id = $1 AND cited_document IS NOT NULL AND ${BEST_RANK} IS NOT NULL AND NOT ($2 AND EXISTS (
       SELECT FROM cited_documents WHERE task_id = $1 AND id = i.cited_document AND text IS NOT NULL))
     ORDER BY 1`,
    [task.id, which === 'absent'],
  );
  return cited.map(({ id }) => id);
}

/** Those of these documents on which a label rests, or that a judge has in hand. Hold the task's slots first. */
export async function documentsInUse(manager: EntityManager, task: Task, ids: readonly string[]): Promise<Set<string>> {
  const used = await rows<{ id: string }>(
    manager,
    `SELECT DISTINCT cited_document AS id FROM items i WHERE task_id = $1 AND cited_document = ANY ($2) AND (
       EXISTS (SELECT FROM counted_judgments WHERE item_id = i.id)
       OR EXISTS (SELECT FROM assignments a WHERE a.item_id = i.id AND ${HOLDS_SLOT}))`,
    [task.id, ids],
  );
  return new Set(used.map(({ id }) => id));
}
