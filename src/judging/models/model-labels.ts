import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { lockTask } from '../../campaigns/tasks.service.js';
import { type ModelLabel, type ModelVersion, MOST_MODELS, nameOfVersion } from '../../evaluation/model-labels.js';
import { fieldsIn } from '../../kinds/item-type.js';
import { found, Refusal } from '../../platform/refusal.js';
import { questionsOf } from '../../questions/questions.store.js';
import { hashOfItem, itemTypeOf } from '../item-types.js';
import { lockPool, refreshPool } from '../pool.store.js';
import { addModel, type LabelRow, modelsOf, storeModelLabels, type StoredModel } from './model-labels.store.js';

/** It also has the fields of its value. An item of the pool fits. */
export type NewModelLabel = Pick<ModelLabel, 'item' | 'reason'>;

const TOO_MANY = new Refusal(409, 'too-many-models', {
  en: `A task keeps the labels of ${MOST_MODELS} models or prompts at most. Remove those of one first.`,
  fr: `Une tâche conserve les jugements de ${MOST_MODELS} modèles ou prompts au plus. Supprimez d’abord ceux de l’un d’eux.`,
});

/** Changes to a task's models take turns, and its rules stay as they are meanwhile. Returns the task as it stands. */
export async function lockModels(manager: EntityManager, { campaign, task }: TaskRef): Promise<TaskRef> {
  const current = await lockTask(manager, task.id, 'read');
  await lockPool(manager, current);
  return { campaign, task: current };
}

/** The stored model that has this version's labels, if there is one yet. */
export async function findModel(
  manager: EntityManager,
  { task }: TaskRef,
  version: ModelVersion,
): Promise<{ name: string; stored: StoredModel | undefined }> {
  const models = await modelsOf(manager, task);
  const taken = models.map(({ name, prompt }) => ({ model: name, prompt }));
  const name = nameOfVersion(version, taken);
  return { name, stored: models.find((one) => one.name === name) };
}

async function rowsOf(
  manager: EntityManager,
  { task }: TaskRef,
  labels: readonly NewModelLabel[],
): Promise<LabelRow[]> {
  const type = itemTypeOf(task);
  const asked = await questionsOf(manager, task, [...new Set(labels.map(({ item }) => item.question))]);
  const questions = new Map(asked.map((question) => [question.id, question]));
  const latest = new Map<string, LabelRow>();
  for (const label of labels) {
    const { item, reason } = label;
    const question = questions.get(item.question);
    // It was removed while the model worked.
    if (!question) continue;
    const hash = hashOfItem(type, item, question);
    const content = fieldsIn(type.form.content, item);
    const value = fieldsIn(type.form.value, label);
    latest.set(hash, { question: question.id, runs: item.runs, hash, content, value, reason });
  }
  return [...latest.values()];
}

async function newModel(
  manager: EntityManager,
  { task }: TaskRef,
  name: string,
  prompt: string | null,
): Promise<StoredModel> {
  await addModel(manager, task, name, prompt);
  const models = await modelsOf(manager, task);
  if (models.length > MOST_MODELS) throw TOO_MANY;
  return found(models.find((one) => one.name === name));
}

/**
 * Saves labels of one model under one prompt, in the caller's transaction. Each replaces that version's label on its
 * item, so a repeat changes nothing. Returns the name that they have, and how many are new or changed.
 */
export async function saveModelLabels(
  manager: EntityManager,
  asked: TaskRef,
  version: ModelVersion,
  labels: readonly NewModelLabel[],
): Promise<{ name: string; changed: number }> {
  const ref = await lockModels(manager, asked);
  const { name, stored } = await findModel(manager, ref, version);
  const given = await rowsOf(manager, ref, labels);
  if (given.length === 0) return { name, changed: 0 };
  const model = stored ?? (await newModel(manager, ref, name, version.prompt));
  const changed = await storeModelLabels(manager, ref.task, model.id, given);
  if (model.inUse) await refreshPool(manager, ref, [...new Set(changed)]);
  return { name, changed: changed.length };
}
