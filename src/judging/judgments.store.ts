import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { rows, violates } from '../platform/database/sql.js';
import type { NewLabel, SavedLabels } from './judging.dto.js';

/** A null value takes a judgment back. */
export type JudgeRecord = NewLabel & { value: object | null };

const GIVEN = `
  SELECT * FROM ROWS FROM (json_to_recordset($1) AS (id uuid, item uuid, value jsonb, comment text,
    referred boolean, milliseconds integer, sequence bigint)) WITH ORDINALITY`;
const NOW = '(extract(epoch FROM now()) * 1000)::bigint';

/** One statement, so that the judgments and their slots cannot disagree whenever the server dies. */
const SAVE_AS_JUDGE = `
  WITH fresh AS (SELECT * FROM (${GIVEN}) AS given WHERE NOT EXISTS (SELECT FROM judgments j WHERE j.id = given.id)),
  seats AS MATERIALIZED (
    SELECT item_id, sequence FROM assignments
    WHERE $3 AND judge_id = $2 AND item_id = ANY (ARRAY(SELECT item FROM fresh)) ORDER BY item_id FOR UPDATE),
  added AS (
    INSERT INTO judgments (id, item_id, judge_id, role, value, comment, referred, milliseconds, surplus, sequence)
    SELECT id, item, $2, 'judge', value, comment, coalesce(referred, false), milliseconds, seats.item_id IS NULL,
      coalesce(fresh.sequence, greatest(seats.sequence, ${NOW}))
    FROM fresh LEFT JOIN seats ON seats.item_id = fresh.item ORDER BY ordinality
    RETURNING id, item_id, value, sequence, serial, surplus),
  seated AS (
    UPDATE assignments a SET done = latest.value IS NOT NULL, sequence = latest.sequence
    FROM (SELECT DISTINCT ON (item_id) * FROM added WHERE NOT surplus ORDER BY item_id, sequence DESC, serial DESC) AS latest
    WHERE a.judge_id = $2 AND a.item_id = latest.item_id AND a.sequence <= latest.sequence)
  SELECT given.id, coalesce(
    (SELECT NOT surplus FROM added WHERE id = given.id),
    EXISTS (SELECT FROM counted_judgments WHERE id = given.id AND judge_id = $2 AND item_id = given.item)) AS counted
  FROM (${GIVEN}) AS given ORDER BY ordinality`;

export async function storeJudgeLabels(
  manager: EntityManager,
  task: Task,
  judgeId: string,
  labels: readonly JudgeRecord[],
): Promise<SavedLabels['saved']> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rows(manager, SAVE_AS_JUDGE, [JSON.stringify(labels), judgeId, !task.judgingEnded]);
    } catch (error) {
      // The same label arrived twice at once. The other request won, and the next attempt sees its row.
      if (attempt === 5 || !violates(error, 'judgments_pkey')) throw error;
    }
  }
}

/** Several adjudicators' clocks cannot be compared, so their decisions count in the order of arrival. */
export async function storeDecisions(
  manager: EntityManager,
  judgeId: string,
  labels: readonly JudgeRecord[],
): Promise<void> {
  await rows(
    manager,
    `INSERT INTO judgments (id, item_id, judge_id, role, value, comment, milliseconds, sequence)
     SELECT id, item, $2, 'adjudicator', value, comment, milliseconds,
       greatest(${NOW}, (SELECT max(sequence) FROM judgments WHERE item_id = item AND role = 'adjudicator'))
     FROM (${GIVEN}) AS given ORDER BY ordinality ON CONFLICT (id) DO NOTHING`,
    [JSON.stringify(labels), judgeId],
  );
}
