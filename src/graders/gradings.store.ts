import type { EntityManager } from 'typeorm';
import type { Grant } from '../endpoints/endpoints.service.js';
import type { Localized } from '../evaluation/language.js';
import type { Tally } from '../grading/grader.js';
import type { Briefing } from '../grading/prompt.js';
import { anyRow, firstRow, rows } from '../platform/database/sql.js';

export const PURPOSES = ['pool', 'board'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** A leaderboard's grader that is `done`, or that has `failed`, goes on at the next upload. */
export const GRADING_STATES = ['running', 'done', 'stopped', 'capped', 'failed'] as const;
export type GradingState = (typeof GRADING_STATES)[number];

export interface NewGrading extends Grant {
  id: string;
  purpose: Purpose;
  briefing: Briefing;
  replyTokens: number;
  maxCalls: number | null;
  maxTokens: number | null;
  /** Those that had no label at the start. */
  items: number;
}

export interface Spent {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Grading extends NewGrading, Tally, Spent {
  state: GradingState;
  turn: number;
  failure: Localized | null;
  startedAt: Date;
}

export type Turn = Pick<Grading, 'id' | 'turn'>;

const COLUMNS = `id, task_id AS "taskId", purpose, endpoint, host, model, briefing, reply_tokens AS "replyTokens",
  max_calls AS "maxCalls", max_tokens AS "maxTokens", state, turn, failure, items, labelled, unusable, cut, failed,
  calls, input_tokens AS "inputTokens", output_tokens AS "outputTokens", started_at AS "startedAt"`;

export function gradingOf(manager: EntityManager, taskId: string, purpose: Purpose): Promise<Grading | undefined> {
  return firstRow(manager, `SELECT ${COLUMNS} FROM gradings WHERE task_id = $1 AND purpose = $2`, [taskId, purpose]);
}

export async function replaceGrading(manager: EntityManager, grading: NewGrading): Promise<void> {
  const { taskId, purpose, id, endpoint, host, model, briefing, replyTokens, maxCalls, maxTokens, items } = grading;
  await rows(manager, 'DELETE FROM gradings WHERE task_id = $1 AND purpose = $2', [taskId, purpose]);
  await rows(
    manager,
    `INSERT INTO gradings (task_id, purpose, id, endpoint, host, model, briefing, reply_tokens, max_calls, max_tokens, items)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
    [taskId, purpose, id, endpoint, host, model, JSON.stringify(briefing), replyTokens, maxCalls, maxTokens, items],
  );
}

/** Nothing if it has ended. The items that got no label are gone through again, so their counts start anew. */
export function takeTurn(manager: EntityManager, id: string): Promise<Grading | undefined> {
  const sql = `UPDATE gradings SET turn = turn + 1, failure = NULL, unusable = 0, cut = 0, failed = 0
    WHERE id = $1 AND state = 'running' RETURNING ${COLUMNS}`;
  return firstRow(manager, sql, [id]);
}

/** Adds to the counts, and says whether this turn may go on. */
export async function addCounts(manager: EntityManager, { id, turn }: Turn, more: Tally & Spent): Promise<boolean> {
  const { labelled, unusable, cut, failed, calls, inputTokens, outputTokens } = more;
  const row = await firstRow<{ goesOn: boolean }>(
    manager,
    `UPDATE gradings SET labelled = labelled + $3, unusable = unusable + $4, cut = cut + $5, failed = failed + $6,
       calls = calls + $7, input_tokens = input_tokens + $8, output_tokens = output_tokens + $9
     WHERE id = $1 RETURNING state = 'running' AND turn = $2 AS "goesOn"`,
    [id, turn, labelled, unusable, cut, failed, calls, inputTokens, outputTokens],
  );
  return row?.goesOn ?? false;
}

/** It is not `done` while more has come. Returns whether the turn must then go on. */
export async function endTurn(
  manager: EntityManager,
  { id, turn }: Turn,
  state: GradingState,
  failure: Localized | null,
): Promise<boolean> {
  const row = await firstRow<{ state: GradingState }>(
    manager,
    `UPDATE gradings SET state = CASE WHEN again AND $3 = 'done' THEN state ELSE $3 END, again = false, failure = $4
     WHERE id = $1 AND turn = $2 AND state = 'running' RETURNING state`,
    [id, turn, state, failure],
  );
  return row?.state === 'running';
}

export async function failGrading(manager: EntityManager, id: string, failure: Localized): Promise<void> {
  await rows(manager, `UPDATE gradings SET state = 'failed', failure = $2 WHERE id = $1 AND state = 'running'`, [
    id,
    failure,
  ]);
}

/** False if there was nothing to stop. */
export function stopGrading(manager: EntityManager, taskId: string, purpose: Purpose): Promise<boolean> {
  const sql = `UPDATE gradings SET state = 'stopped' WHERE task_id = $1 AND purpose = $2
    AND (state = 'running' OR purpose = 'board' AND state IN ('done', 'failed')) RETURNING id`;
  return anyRow(manager, sql, [taskId, purpose]);
}

/** Tells a leaderboard's grader that more has come. Gives its id if it needs a job for that. */
export async function wakeBoardGrading(manager: EntityManager, taskId: string, anew: boolean): Promise<string | null> {
  const before = await firstRow<{ id: string; state: GradingState }>(
    manager,
    `SELECT id, state FROM gradings
     WHERE task_id = $1 AND purpose = 'board' AND state IN ('running', 'done', 'failed') FOR NO KEY UPDATE`,
    [taskId],
  );
  if (!before) return null;
  await rows(
    manager,
    `UPDATE gradings SET again = state = 'running', state = 'running',
       graded_runs = CASE WHEN $2 THEN '{}' ELSE graded_runs END WHERE id = $1`,
    [before.id, anew],
  );
  return before.state === 'running' ? null : before.id;
}

export async function gradedRunsOf(manager: EntityManager, id: string): Promise<string[]> {
  const sql = 'SELECT graded_runs::text[] AS runs FROM gradings WHERE id = $1';
  return (await firstRow<{ runs: string[] }>(manager, sql, [id]))?.runs ?? [];
}

/** Not if more has come, which may be an edit that the run must be gone through again for. */
export async function markRunGraded(manager: EntityManager, id: string, runId: string): Promise<void> {
  const sql = 'UPDATE gradings SET graded_runs = graded_runs || $2::uuid WHERE id = $1 AND NOT again';
  await rows(manager, sql, [id, runId]);
}
