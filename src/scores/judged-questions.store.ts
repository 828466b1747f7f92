import type { EntityManager } from 'typeorm';
import type { JudgedQuestion } from '../evaluation/judged-task.js';
import { inBatches, oneRow, rows } from '../platform/database/sql.js';

/** Judgments never change, so their serials are enough to say which ones counted. */
export interface Serials {
  official: number[];
  /** Those that count only for later runs. */
  later: number[];
  /** Those of either sort with which a model made a verdict. The model's labels may change, and these must not. */
  seconded?: number[];
}

export interface StoredQuestion {
  /** Its place in each run's values. It stays the same when other questions are withdrawn or moved. */
  slot: number;
  judged: JudgedQuestion;
}

/** In the organizer's order. Withdrawn questions have no row. */
export function storedQuestionsOf(manager: EntityManager, taskId: string): Promise<StoredQuestion[]> {
  const sql = 'SELECT slot, judged FROM judged_questions WHERE task_id = $1 ORDER BY position, slot';
  return rows(manager, sql, [taskId]);
}

/** In the order of their slots. */
export function storedQuestionsFrom(
  manager: EntityManager,
  taskId: string,
  firstSlot: number,
  most: number,
): Promise<StoredQuestion[]> {
  const sql = 'SELECT slot, judged FROM judged_questions WHERE task_id = $1 AND slot >= $2 ORDER BY slot LIMIT $3';
  return rows(manager, sql, [taskId, firstSlot, most]);
}

export function serialsOn(
  manager: EntityManager,
  taskId: string,
  questionIds: readonly string[],
): Promise<{ question: string; serials: Serials }[]> {
  const sql = 'SELECT question, serials FROM judged_questions WHERE task_id = $1 AND question = ANY ($2)';
  return rows(manager, sql, [taskId, questionIds]);
}

export interface SavedQuestion {
  question: string;
  slot: number;
  /** It is new, has moved, or is judged otherwise. New serials alone do not count. */
  changed: boolean;
}

const SAVE = `
  WITH given AS (
    SELECT given.question, given.judged, given.serials, old.slot,
      coalesce((SELECT position FROM questions WHERE task_id = $2 AND id = given.question), 0) AS position,
      old.position AS old_position, old.judged::text AS old_judged
    FROM json_to_recordset($1) AS given (question text, judged json, serials json)
    LEFT JOIN LATERAL (SELECT * FROM judged_questions WHERE task_id = $2 AND question = given.question LIMIT 1) AS old ON true),
  saved AS (
    INSERT INTO judged_questions (task_id, question, position, judged, serials, slot)
    SELECT $2, question, position, judged, serials, coalesce(slot,
      (SELECT coalesce(max(slot), -1) FROM judged_questions WHERE task_id = $2)
        + row_number() OVER (PARTITION BY slot IS NULL ORDER BY position))
    FROM given
    ON CONFLICT (task_id, question) DO UPDATE
      SET position = excluded.position, judged = excluded.judged, serials = excluded.serials
    RETURNING question, slot)
  SELECT question, saved.slot, (position, judged::text) IS DISTINCT FROM (old_position, old_judged) AS changed
  FROM given JOIN saved USING (question)`;

export function saveQuestions(
  manager: EntityManager,
  taskId: string,
  questions: readonly { judged: JudgedQuestion; serials: Serials }[],
): Promise<SavedQuestion[]> {
  const records = questions.map(({ judged, serials }) => ({ question: judged.question.id, judged, serials }));
  return inBatches(manager, SAVE, records, [taskId]);
}

/** For what a new run reveals about questions whose judgments are the same. */
export async function reviseQuestions(
  manager: EntityManager,
  taskId: string,
  questions: readonly JudgedQuestion[],
): Promise<void> {
  await inBatches(
    manager,
    `UPDATE judged_questions q SET judged = given.judged
     FROM json_to_recordset($1) AS given (question text, judged json) WHERE task_id = $2 AND q.question = given.question`,
    questions.map((judged) => ({ question: judged.question.id, judged })),
    [taskId],
  );
}

/** Returns whether any of them had a row. */
export async function dropQuestions(manager: EntityManager, taskId: string, ids: readonly string[]): Promise<boolean> {
  const sql = 'DELETE FROM judged_questions WHERE task_id = $1 AND question = ANY ($2) RETURNING slot';
  return (await rows(manager, sql, [taskId, ids])).length > 0;
}

/** Changes with any question as it is judged, and with any judgment that counts. */
export async function digestOfQuestions(manager: EntityManager, taskId: string): Promise<string> {
  const { digest } = await oneRow<{ digest: string }>(
    manager,
    `SELECT md5(coalesce(string_agg(md5(judged::text || serials::text), '' ORDER BY position, slot), '')) AS digest
     FROM judged_questions WHERE task_id = $1`,
    [taskId],
  );
  return digest;
}
