import type { EntityManager } from 'typeorm';
import { firstRow, rows } from '../../platform/database/sql.js';

export type AnalysisName = 'statistics' | 'diagnostics';
type StoredName = AnalysisName | 'leaderboard' | 'leaderboard-intervals' | 'leaderboard-graded' | `model ${string}`;

/** The latest result, if it is of this version of the stored scores or of a later one. */
export function analysisSince<Result>(
  manager: EntityManager,
  taskId: string,
  name: StoredName,
  version: number,
): Promise<{ version: number; result: Result } | undefined> {
  const sql = 'SELECT version, result FROM analyses WHERE task_id = $1 AND name = $2 AND version >= $3';
  return firstRow(manager, sql, [taskId, name, version]);
}

/** Nothing is stored if the scores were made anew meanwhile, under another id, or if a later result is there. */
export async function storeAnalysis(
  manager: EntityManager,
  scoresId: string,
  name: StoredName,
  version: number,
  result: object,
): Promise<void> {
  await rows(
    manager,
    `INSERT INTO analyses AS a (task_id, name, version, result) SELECT task_id, $2, $3, $4 FROM task_scores WHERE id = $1
     ON CONFLICT (task_id, name) DO UPDATE SET version = excluded.version, result = excluded.result
       WHERE a.version < excluded.version`,
    [scoresId, name, version, JSON.stringify(result)],
  );
}
