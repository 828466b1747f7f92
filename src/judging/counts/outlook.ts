import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import { rows } from '../../platform/database/sql.js';
import { seatParameters } from '../assignments.store.js';
import type { JudgeStatus } from '../judges.service.js';

// A judge's requests never wait for the counts. They use them where they are known to be current, and read the few
// other questions from the pool.

/** All the questions while a change to the task or to its runs is not counted yet. */
const UNSURE = `
  SELECT id FROM questions WHERE task_id = $1 AND (
    NOT EXISTS (SELECT FROM task_scores WHERE task_id = $1)
    OR EXISTS (SELECT FROM task_changes WHERE task_id = $1 AND question IS NULL)
    OR EXISTS (SELECT FROM run_scores WHERE task_id = $1 AND next_slot IS NOT NULL))
  UNION SELECT question FROM task_changes WHERE task_id = $1 AND question IS NOT NULL
  UNION SELECT i.question FROM assignments a, LATERAL (SELECT * FROM items WHERE id = a.item_id LIMIT 1) AS i
  WHERE a.judge_id = $2 AND NOT a.done AND i.task_id = $1`;

/** The questions that changed since they were counted, and those where the judge has a slot to fill. */
export async function unsureQuestions(manager: EntityManager, task: Task, judgeId: string): Promise<Set<string>> {
  return new Set((await rows<{ id: string }>(manager, UNSURE, [task.id, judgeId])).map(({ id }) => id));
}

/** It follows the rules and the order of `OPEN_QUESTIONS`, for a question where nobody holds a slot. */
const WANTED = `
  WITH seats AS MATERIALIZED (
    SELECT *, NOT finished AND NOT seconded AND labelled < $3 AND ($5 OR labelled - specialists < $4) AS wanted
    FROM (
      SELECT digest, jsonb_array_length(key::jsonb -> 0) AS labelled, (key::jsonb ->> 1)::integer AS specialists,
        key::jsonb -> 0 ? $2 AS finished, key::jsonb -> 2 IS NOT NULL AS seconded
      FROM task_counts WHERE task_id = $1 AND topic = 'seats' OFFSET 0) AS parsed)
  SELECT question AS id, (sum(count) FILTER (WHERE wanted))::integer AS items,
    question IN (SELECT question FROM leases WHERE task_id = $1 AND expires_at > now()) AS leased
  FROM seats, LATERAL (
    SELECT question, count FROM question_counts
    WHERE topic = 'seats' AND task_id = $1 AND digest = seats.digest OFFSET 0) AS counted
  GROUP BY question HAVING bool_or(wanted)
  ORDER BY bool_or(finished) DESC, bool_or(labelled >= $3), bool_or($5 AND wanted AND specialists < $3 - $4) DESC,
    bool_or(labelled > 0) DESC, (SELECT position FROM questions WHERE task_id = $1 AND id = question)`;

export interface WantedQuestion {
  id: string;
  /** How many of its items could come to the judge. */
  items: number;
  /** Someone may hold its slots, which the counts do not say. */
  leased: boolean;
}

/** Of the questions that are not `unsure`, those with work for this judge, best first. */
export async function wantedQuestions(
  manager: EntityManager,
  task: Task,
  judge: JudgeStatus,
  unsure: ReadonlySet<string>,
): Promise<WantedQuestion[]> {
  const counted = await rows<WantedQuestion>(manager, WANTED, seatParameters(task, judge));
  return counted.filter(({ id }) => !unsure.has(id));
}
