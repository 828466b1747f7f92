import type { EntityManager } from 'typeorm';
import type { RunStanding, Standing } from '../evaluation/ranking.js';
import type { Score } from '../evaluation/scores.js';
import { inBatches, rows } from '../platform/database/sql.js';

export interface ScoredRun {
  id: string;
  standing: RunStanding;
  /** For a new run, the slot from which its questions are still to be judged. */
  nextSlot: number | null;
  /** Its values, or the questions, have changed since it was scored. */
  outdated: boolean;
}

export function scoredRunsOf(manager: EntityManager, taskId: string): Promise<ScoredRun[]> {
  const sql = 'SELECT run_id AS id, standing, next_slot AS "nextSlot", outdated FROM run_scores WHERE task_id = $1';
  return rows(manager, sql, [taskId]);
}

/** What is stored of a run's scores. */
export interface RunFigures {
  id: string;
  scores: Score[];
  /** The aggregates that are computed from the public questions alone. None if nobody can be shown them. */
  publicScores: Score[];
  /** The value of the one of them that ranks runs. */
  publicLead: number | null;
}

/** Without the runs that have no scores yet, or one of the standings `except`. */
export function runScoresOf(
  manager: EntityManager,
  taskId: string,
  except: readonly RunStanding[],
): Promise<{ id: string; standing: Standing; scores: Score[] }[]> {
  const sql = `SELECT run_id AS id, standing, scores FROM run_scores
    WHERE task_id = $1 AND scores IS NOT NULL AND standing <> ALL ($2)`;
  return rows(manager, sql, [taskId, except]);
}

export function figuresOf(manager: EntityManager, runIds: readonly string[]): Promise<RunFigures[]> {
  const sql = `SELECT run_id AS id, scores, public_scores AS "publicScores", public_lead AS "publicLead" FROM run_scores
    WHERE run_id = ANY ($1)`;
  return rows(manager, sql, [runIds]);
}

/** By run, for those that have been scored. */
export async function publicScoresOf(manager: EntityManager, runIds: readonly string[]): Promise<Map<string, Score[]>> {
  const sql =
    'SELECT run_id AS id, public_scores AS scores FROM run_scores WHERE run_id = ANY ($1) AND scores IS NOT NULL';
  const scored = await rows<{ id: string; scores: Score[] }>(manager, sql, [runIds]);
  return new Map(scored.map(({ id, scores }) => [id, scores]));
}

/** A run that has a row keeps its scores. */
export async function saveRuns(manager: EntityManager, taskId: string, runs: readonly ScoredRun[]): Promise<void> {
  await inBatches(
    manager,
    `INSERT INTO run_scores AS r (task_id, run_id, standing, next_slot, outdated)
     SELECT $2, * FROM json_to_recordset($1) AS given (id uuid, standing text, "nextSlot" integer, outdated boolean)
     ON CONFLICT (run_id) DO UPDATE
       SET standing = excluded.standing, next_slot = excluded.next_slot, outdated = excluded.outdated
       WHERE (r.standing, r.next_slot, r.outdated) IS DISTINCT FROM (excluded.standing, excluded.next_slot, excluded.outdated)`,
    runs,
    [taskId],
  );
}

export async function saveRunScores(
  manager: EntityManager,
  runs: readonly RunFigures[],
  scoresVersion: number,
): Promise<void> {
  await inBatches(
    manager,
    `UPDATE run_scores SET scores = given.scores, public_scores = "publicScores", public_lead = "publicLead",
       scores_version = $2, outdated = false
     FROM json_to_recordset($1) AS given (id uuid, scores json, "publicScores" json, "publicLead" float8)
     WHERE run_id = given.id`,
    runs,
    [scoresVersion],
  );
}

/** With their judged responses and their values. */
export async function dropRuns(manager: EntityManager, ids: readonly string[]): Promise<void> {
  await rows(manager, 'DELETE FROM run_scores WHERE run_id = ANY ($1)', [ids]);
}
