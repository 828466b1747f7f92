import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import type { BaseItem } from '../../evaluation/judging.js';
import type { ModelLabel } from '../../evaluation/model-labels.js';
import { inBatches, oneRow, rows } from '../../platform/database/sql.js';

// Changes go through `model-labels.ts`, which also keeps the pool in step.

export interface StoredModel {
  id: string;
  /** Unique in its task. Rules, tables and commands call the model by it. */
  name: string;
  prompt: string | null;
  /** With the id, the version of its labels. */
  revision: number;
  updatedAt: Date;
  /** The task's rules name it, so its labels can move a verdict or a score. */
  inUse: boolean;
}

export function modelsOf(manager: EntityManager, task: Pick<Task, 'id'>): Promise<StoredModel[]> {
  return rows(
    manager,
    `SELECT m.id, name, prompt, revision, updated_at AS "updatedAt", rules_name_model(t.rules, name) AS "inUse"
     FROM label_models m JOIN tasks t ON t.id = m.task_id WHERE m.task_id = $1 ORDER BY name COLLATE "C"`,
    [task.id],
  );
}

export async function addModel(manager: EntityManager, task: Task, name: string, prompt: string | null): Promise<void> {
  await rows(manager, 'INSERT INTO label_models (task_id, name, prompt) VALUES ($1, $2, $3)', [task.id, name, prompt]);
}

export async function deleteModel(manager: EntityManager, modelId: string): Promise<void> {
  // The labels first, while their trigger can still find the model.
  await rows(manager, 'DELETE FROM model_labels WHERE model_id = $1', [modelId]);
  await rows(manager, 'DELETE FROM label_models WHERE id = $1', [modelId]);
}

/** It reads them all. */
export async function countModelLabels(manager: EntityManager, modelId: string): Promise<number> {
  const sql = 'SELECT count(*)::integer AS count FROM model_labels WHERE model_id = $1';
  return (await oneRow<{ count: number }>(manager, sql, [modelId])).count;
}

export interface LabelRow extends BaseItem {
  hash: string;
  content: object;
  value: object;
  reason: string | null;
}

/** No two are on one item. Returns the question of each label that is new or changed. */
export async function storeModelLabels(
  manager: EntityManager,
  task: Task,
  modelId: string,
  labels: readonly LabelRow[],
): Promise<string[]> {
  const changed = await inBatches<{ question: string }>(
    manager,
    `INSERT INTO model_labels AS old (model_id, task_id, question, key_hash, runs, content, value, reason)
     SELECT $2, $3, * FROM json_to_recordset($1)
       AS given (question text, hash text, runs uuid[], content jsonb, value jsonb, reason text)
     ON CONFLICT (task_id, question, model_id, key_hash) DO UPDATE SET value = excluded.value, reason = excluded.reason
       WHERE old.value <> excluded.value OR (excluded.reason IS NOT NULL AND excluded.reason IS DISTINCT FROM old.reason)
     RETURNING question`,
    labels,
    [modelId, task.id],
  );
  if (changed.length > 0) {
    await rows(manager, 'UPDATE label_models SET revision = revision + 1, updated_at = now() WHERE id = $1', [modelId]);
  }
  return changed.map(({ question }) => question);
}

export interface StoredModelLabel extends ModelLabel {
  /** The id of its item in the pool. Null if no run and no judgment has brought that item. */
  itemId: string | null;
}

interface LoadedRow extends Omit<StoredModelLabel, 'item'>, BaseItem {
  content: object;
  value: object;
}

/** A label about a run that was since replaced, withdrawn or disqualified is left out, as its item is. */
const LABELS = `
  SELECT m.name AS model, m.prompt, l.question, l.runs::text[], l.content, l.value, l.reason,
    i.id AS "itemId", coalesce(i.later, false) AS later
  FROM label_models m JOIN model_labels l ON l.model_id = m.id AND l.task_id = $1 AND l.question = ANY ($2)
    LEFT JOIN LATERAL (SELECT id, later FROM items
      WHERE task_id = $1 AND question = l.question AND key_hash = l.key_hash LIMIT 1) AS i ON true
  WHERE m.task_id = $1 AND ($3::text IS NULL OR m.name = $3) AND (l.runs IS NULL
    OR l.runs <@ ARRAY(SELECT id FROM runs WHERE task_id = $1 AND status = 'accepted' AND standing <> 'disqualified'))
  ORDER BY m.name COLLATE "C", l.key_hash COLLATE "C"`;

/** The labels on some questions, of the model with that name or else of all. They must reach no judge. */
export async function loadModelLabels(
  manager: EntityManager,
  task: Pick<Task, 'id'>,
  questionIds: readonly string[],
  name?: string,
): Promise<StoredModelLabel[]> {
  const found = await rows<LoadedRow>(manager, LABELS, [task.id, questionIds, name ?? null]);
  return found.map(({ model, prompt, question, runs, content, value, reason, itemId, later }) => {
    const item = Object.assign({ question, runs }, content);
    return Object.assign({ model, prompt, item, reason, itemId, later }, value);
  });
}
