import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { TaskChange } from '../campaigns/tasks.service.js';
import { kindOf } from '../kinds/index.js';
import { questionsOf } from '../questions/questions.store.js';
import { acceptedRuns, type Runs } from '../runs/runs.service.js';
import { itemsCiting } from './documents/citations.js';
import { renewPlan } from './pool-plan.js';
import { altersPool, emptyPool, followDocuments, poolsResponses, refreshPool, renewEntries } from './pool.store.js';

const QUESTIONS_A_BATCH = 20;

/** Where a response's items depend on its question or on the settings. By default, for all the questions. */
async function renewItems(manager: EntityManager, ref: TaskRef, questionIds?: readonly string[]): Promise<void> {
  const { task } = ref;
  if (!kindOf(task.kind).itemType?.itemsFollowTask) return;
  const runs = (await acceptedRuns(manager, task))
    .filter(({ standing }) => standing !== 'disqualified' && (standing !== 'later' || task.judgesLaterRuns))
    .map(({ id, standing }) => ({ id, later: standing === 'later' }));
  if (runs.length === 0) return;
  const ids = questionIds ?? (await questionsOf(manager, task)).map(({ id }) => id);
  for (let start = 0; start < ids.length; start += QUESTIONS_A_BATCH) {
    await renewEntries(manager, ref, runs, ids.slice(start, start + QUESTIONS_A_BATCH));
  }
}

/** Brings the pool in step with a task's new settings. Runs are pooled only while people are asked to judge them. */
export async function followRules(manager: EntityManager, change: TaskChange, runs: Runs): Promise<void> {
  if (!altersPool(change)) return;
  const { campaign, task, before } = change;
  if (poolsResponses(before) && !poolsResponses(task)) await emptyPool(manager, task);
  if (!poolsResponses(before) && poolsResponses(task)) {
    for (const run of await acceptedRuns(manager, task)) await runs.poolAgain(manager, { campaign, task }, run);
  }
  if (poolsResponses(before) && poolsResponses(task)) await renewItems(manager, change);
  // The settings say whether a run's own copy stands in for a document.
  if (task.externalCorpus !== null) await followDocuments(manager, change, await itemsCiting(manager, task));
  await refreshPool(manager, change);
  await renewPlan(manager, change);
}

/** An edit of a key can make new items, settle some, or give them back to the judges. */
export async function followKeys(manager: EntityManager, event: TaskRef & { editedIds: string[] }): Promise<void> {
  if (!poolsResponses(event.task)) return;
  await renewItems(manager, event, event.editedIds);
  await refreshPool(manager, event, event.editedIds);
}
