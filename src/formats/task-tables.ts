import type { Source } from './source.js';

/** The tables that complete a task's questions, as campaign.yaml and the commands' options call them. */
export const TASK_TABLES = ['concepts', 'nuggets'] as const;
export type TaskTable = (typeof TASK_TABLES)[number];

export type TaskTables<Value> = Partial<Record<TaskTable, Value>>;

/** Opens those that have a path. */
export async function openTaskTables(
  paths: TaskTables<string | null>,
  open: (path: string, name: TaskTable) => Promise<Source>,
): Promise<TaskTables<Source>> {
  const tables: TaskTables<Source> = {};
  for (const name of TASK_TABLES) {
    const path = paths[name];
    if (path != null) tables[name] = await open(path, name);
  }
  return tables;
}
