import type { EntityManager } from 'typeorm';
import type { BaseItem } from '../evaluation/judging.js';
import { inBatches, rows } from '../platform/database/sql.js';

export interface BoardLabel extends BaseItem {
  content: object;
  label: string;
}

interface Version {
  model: string;
  prompt: string;
}

/** Nothing is stored once the grading `id` has been replaced, nor on a question that is gone. */
export async function storeBoardLabels(
  manager: EntityManager,
  id: string,
  labels: readonly (BoardLabel & { hash: string })[],
): Promise<void> {
  await inBatches(
    manager,
    `INSERT INTO board_labels (task_id, question, key_hash, model, prompt, runs, content, label)
     SELECT g.task_id, given.question, hash, model, briefing ->> 'version', runs, content, label
     FROM gradings g, json_to_recordset($1) AS given (question text, hash text, runs uuid[], content jsonb, label text)
     WHERE g.id = $2 AND EXISTS (SELECT FROM questions q WHERE q.task_id = g.task_id AND q.id = given.question)
     ON CONFLICT DO NOTHING`,
    labels,
    [id],
  );
}

/** Those of these items that have a label of this version. */
export async function labelledHashes(
  manager: EntityManager,
  taskId: string,
  { model, prompt }: Version,
  items: readonly { question: string; hash: string }[],
): Promise<Set<string>> {
  const found = await inBatches<{ hash: string }>(
    manager,
    `SELECT hash FROM json_to_recordset($1) AS given (question text, hash text)
     WHERE (SELECT model = $3 AND prompt = $4 FROM board_labels
       WHERE task_id = $2 AND question = given.question AND key_hash = hash)`,
    items,
    [taskId, model, prompt],
  );
  return new Set(found.map(({ hash }) => hash));
}

export function boardLabelsOf(manager: EntityManager, taskId: string, model: string): Promise<BoardLabel[]> {
  const sql = `SELECT question, runs::text[], content, label FROM board_labels WHERE task_id = $1 AND model = $2
    ORDER BY question, key_hash`;
  return rows(manager, sql, [taskId, model]);
}

/** A board never mixes the labels of two models, or of two prompts. */
export async function dropOtherBoardLabels(manager: EntityManager, taskId: string, version: Version): Promise<void> {
  const sql = 'DELETE FROM board_labels WHERE task_id = $1 AND (model, prompt) <> ($2, $3)';
  await rows(manager, sql, [taskId, version.model, version.prompt]);
}

export async function dropBoardLabelsOn(manager: EntityManager, taskId: string, questionIds: string[]): Promise<void> {
  await rows(manager, 'DELETE FROM board_labels WHERE task_id = $1 AND question = ANY ($2)', [taskId, questionIds]);
}
