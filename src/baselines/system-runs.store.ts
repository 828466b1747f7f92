import type { EntityManager } from 'typeorm';
import type { Localized } from '../evaluation/language.js';
import type { Usage } from '../models/budget.js';
import { anyRow, firstRow, rows } from '../platform/database/sql.js';

export const SYSTEM_RUN_STATES = ['running', 'done', 'stopped', 'capped', 'incomplete', 'failed'] as const;
export type SystemRunState = (typeof SYSTEM_RUN_STATES)[number];

/** All that decides which run is made. */
export interface Choice {
  system: string;
  settings: Record<string, string>;
  endpoint: string;
  model: string;
  embeddingModel: string | null;
  name: string;
}

export interface NewSystemRun {
  id: string;
  taskId: string;
  choice: Choice;
  host: string;
  inputs: string;
  maxCalls: number | null;
  maxTokens: number | null;
  /** The run is saved even if some questions get no reply. */
  allowsGaps: boolean;
}

export interface Progress {
  done: number;
  total: number;
  usage: Usage;
}

export interface Ending {
  state: Exclude<SystemRunState, 'running'>;
  outcome: Localized;
  runs?: { id: string; name: string }[];
}

export interface SystemRun extends NewSystemRun, Progress, Required<Pick<Ending, 'runs'>> {
  state: SystemRunState;
  turn: number;
  outcome: Localized | null;
  startedAt: Date;
}

type Turn = Pick<SystemRun, 'id' | 'turn'>;

const NO_USAGE: Usage = { calls: 0, cached: 0, inputTokens: 0, outputTokens: 0, guessed: false };

const COLUMNS = `id, task_id AS "taskId", choice, host, inputs, max_calls AS "maxCalls", max_tokens AS "maxTokens",
  allows_gaps AS "allowsGaps", state, turn, outcome, done, total, usage, runs, started_at AS "startedAt"`;

export function latestOf(manager: EntityManager, taskId: string): Promise<SystemRun | undefined> {
  return firstRow(manager, `SELECT ${COLUMNS} FROM system_runs WHERE task_id = $1`, [taskId]);
}

export async function replaceLatest(manager: EntityManager, run: NewSystemRun): Promise<void> {
  const { taskId, id, choice, host, inputs, maxCalls, maxTokens, allowsGaps } = run;
  await rows(manager, 'DELETE FROM system_runs WHERE task_id = $1', [taskId]);
  await rows(
    manager,
    `INSERT INTO system_runs (task_id, id, choice, host, inputs, max_calls, max_tokens, allows_gaps, usage)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
    [taskId, id, JSON.stringify(choice), host, inputs, maxCalls, maxTokens, allowsGaps, JSON.stringify(NO_USAGE)],
  );
}

/** Nothing if it has ended. */
export function takeTurn(manager: EntityManager, id: string): Promise<SystemRun | undefined> {
  const sql = `UPDATE system_runs SET turn = turn + 1 WHERE id = $1 AND state = 'running' RETURNING ${COLUMNS}`;
  return firstRow(manager, sql, [id]);
}

/** Says whether this turn may go on. What it spent is saved even once it is stopped. */
export async function saveProgress(manager: EntityManager, { id, turn }: Turn, progress: Progress): Promise<boolean> {
  const { done, total, usage } = progress;
  const row = await firstRow<{ state: SystemRunState }>(
    manager,
    'UPDATE system_runs SET done = $3, total = $4, usage = $5 WHERE id = $1 AND turn = $2 RETURNING state',
    [id, turn, done, total, JSON.stringify(usage)],
  );
  return row?.state === 'running';
}

/** False if it had already ended. Given a turn, also if another worker has taken it up. */
export function end(
  manager: EntityManager,
  { id, turn }: { id: string; turn?: number },
  { state, outcome, runs = [] }: Ending,
): Promise<boolean> {
  const sql = `UPDATE system_runs SET state = $3, outcome = $4, runs = $5
    WHERE id = $1 AND turn = coalesce($2, turn) AND state = 'running' RETURNING id`;
  return anyRow(manager, sql, [id, turn ?? null, state, JSON.stringify(outcome), JSON.stringify(runs)]);
}
