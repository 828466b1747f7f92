import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { rows } from '../database/sql.js';

/**
 * A backup is gzipped JSON Lines: a heading; for each table an object, then its rows as arrays of PostgreSQL's own
 * text; and an ending. It needs neither pg_dump nor COPY, so that both databases write it and read it.
 */
export const BACKUP_FORMAT = 1;

export const headingSchema = z.object({
  palmares_backup: z.number(),
  program: z.string(),
  created: z.string(),
  migrations: z.array(z.string()).min(1),
});
export type Heading = z.infer<typeof headingSchema>;

export const entrySchema = z.union([
  z.array(z.string().nullable()),
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ rows: z.number() }),
]);
export type Entry = z.infer<typeof entrySchema>;

/** A large table takes longer than a limit that was meant for requests. */
export const NO_TIME_LIMIT = 'SET LOCAL statement_timeout = 0';

/** `settings` holds the cookies' secret, which is of no use without the logins. */
const LEFT_OUT = ['migrations', 'logins', 'rate_limits', 'settings'];
/** A restored server computes these again, with the tables that refer to them. */
const DERIVED = ['task_scores', 'task_changes', 'export_files', 'model_replies'];
/** By table, the rows to keep when the others are the bytes of exports. */
const WITHOUT_EXPORTS: Record<string, string> = {
  files: 'id NOT IN (SELECT file_id FROM export_files)',
  file_chunks: 'file_id NOT IN (SELECT file_id FROM export_files)',
};

export interface Table {
  name: string;
  columns: { name: string; type: string; isIdentity: boolean }[];
  parents: string[];
  /** An SQL condition, where only some rows are backed up. */
  kept?: string | undefined;
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The tables to back up, each after those that it refers to. */
export async function backedUpTables(manager: EntityManager): Promise<Table[]> {
  const tables = await rows<Table>(
    manager,
    `SELECT relname AS name,
       (SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod),
          'isIdentity', attidentity <> '') ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns,
       ARRAY(SELECT p.relname::text FROM pg_constraint k JOIN pg_class p ON p.oid = k.confrelid
             WHERE k.conrelid = c.oid ORDER BY 1) AS parents
     FROM pg_class c
     WHERE relkind = 'r' AND relname <> ALL ($1)
       AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'migrations'::regclass)
     ORDER BY relname`,
    [LEFT_OUT],
  );
  const waiting = new Map(tables.map((table) => [table.name, table]));
  const place = (name: string): Table[] => {
    const table = waiting.get(name);
    waiting.delete(name);
    return table ? [...table.parents.flatMap(place), table] : [];
  };
  const derived = new Set(DERIVED);
  const inOrder = tables.flatMap(({ name }) => place(name));
  for (const { name, parents } of inOrder) if (parents.some((parent) => derived.has(parent))) derived.add(name);
  // A database is also backed up before its upgrade.
  const conditions = tables.some(({ name }) => name === 'export_files') ? WITHOUT_EXPORTS : {};
  return inOrder.filter(({ name }) => !derived.has(name)).map((table) => ({ ...table, kept: conditions[table.name] }));
}
