import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import type { Choice } from '../../outputs/judge-workbook/columns.js';
import { oneRow, rows } from '../../platform/database/sql.js';

/** What each row of a workbook held when the server last saw it, by its id. */
export type KnownRows = Record<string, (Choice & { uncounted?: boolean }) | null>;

export interface Workbook {
  id: string;
  judge: string;
  known: KnownRows;
}

/** Returns its reference, and the end of a reservation of so many seconds. */
export function storeWorkbook(
  manager: EntityManager,
  task: Task,
  { judge, known }: Omit<Workbook, 'id'>,
  seconds: number,
): Promise<{ reference: string; until: Date }> {
  const sql = `INSERT INTO workbooks (task_id, judge_id, known_rows) VALUES ($1, $2, $3)
    RETURNING id AS reference, now() + make_interval(secs => $4) AS until`;
  return oneRow(manager, sql, [task.id, judge, JSON.stringify(known), seconds]);
}

/** In a transaction, the workbook stays locked until the end. */
export async function lockWorkbook(manager: EntityManager, task: Task, id: string): Promise<Workbook | undefined> {
  const sql =
    'SELECT id, judge_id AS judge, known_rows AS known FROM workbooks WHERE id = $1 AND task_id = $2 FOR UPDATE';
  return (await rows<Workbook>(manager, sql, [id, task.id]))[0];
}

export async function storeKnownRows(manager: EntityManager, { id, known }: Workbook): Promise<void> {
  await rows(manager, 'UPDATE workbooks SET known_rows = $2 WHERE id = $1', [id, JSON.stringify(known)]);
}
