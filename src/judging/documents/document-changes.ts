import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import type { TaskChange } from '../../campaigns/tasks.service.js';
import * as store from '../../corpora/cited-documents.store.js';
import { firstFew } from '../../formats/messages/catalog.js';
import { lockSlots } from '../assignments.store.js';
import { followDocuments, forgetCitations, lockPool } from '../pool.store.js';
import { documentsInUse, itemsCiting } from './citations.js';

// Each change to the documents that a task has of its external corpus, with its effect on the pool.

/** The ids of the documents of a file, by what became of them. */
export interface Addition {
  added: string[];
  replaced: string[];
  same: string[];
  /** The task has them otherwise, and keeps them so. */
  kept: string[];
}

/** No judge takes an item meanwhile. */
async function holdPool(manager: EntityManager, { task }: TaskRef): Promise<void> {
  await lockPool(manager, task);
  await lockSlots(manager, task);
}

async function updateItems(manager: EntityManager, ref: TaskRef, documents: readonly string[]): Promise<void> {
  await followDocuments(manager, ref, await itemsCiting(manager, ref.task, documents));
}

/** Takes the documents of a staged corpus. What a judge has read, or was told is missing, never changes. */
export async function addDocuments(
  manager: EntityManager,
  ref: TaskRef,
  corpusId: string,
  { replaces }: { replaces: boolean },
): Promise<Addition> {
  await holdPool(manager, ref);
  const given = await store.compareStaged(manager, ref.task, corpusId);
  const differing = given.filter(({ novelty }) => novelty === 'found' || novelty === 'other').map(({ id }) => id);
  const used = await documentsInUse(manager, ref.task, differing);
  const addition: Addition = { added: [], replaced: [], same: [], kept: [] };
  for (const { id, novelty } of given) {
    if (novelty === 'same') addition.same.push(id);
    else if (used.has(id) || (novelty === 'other' && !replaces)) addition.kept.push(id);
    else addition[novelty === 'other' ? 'replaced' : 'added'].push(id);
  }
  await store.saveStaged(manager, ref.task, corpusId, [...addition.added, ...addition.replaced]);
  await updateItems(manager, ref, addition.added);
  return addition;
}

/** Returns how many were neither uploaded nor declared before. */
export async function declareMissing(manager: EntityManager, ref: TaskRef, ids: readonly string[]): Promise<number> {
  await lockPool(manager, ref.task);
  const declared = await store.saveMissing(manager, ref.task, ids);
  await updateItems(manager, ref, ids);
  return declared;
}

/** Waits again for the documents that were declared missing, except those whose items judges have had. */
export async function awaitMissing(manager: EntityManager, ref: TaskRef): Promise<{ awaited: number; kept: number }> {
  await holdPool(manager, ref);
  const missing = await store.missingIds(manager, ref.task);
  const used = await documentsInUse(manager, ref.task, missing);
  const ids = missing.filter((id) => !used.has(id));
  await store.deleteCited(manager, ref.task, ids);
  await updateItems(manager, ref, ids);
  return { awaited: ids.length, kept: used.size };
}

/** Runs and judgments forbid this change, so nothing rests on the documents. */
export async function forgetExternalCorpus(manager: EntityManager, { task, before }: TaskChange): Promise<void> {
  if (before.externalCorpus === null || task.externalCorpus !== null) return;
  await store.deleteCited(manager, task);
  await forgetCitations(manager, task);
}

/** A count, with the first few ids. */
export const listed = (ids: readonly string[]): string => `${ids.length} (${firstFew(ids, 5)})`;
