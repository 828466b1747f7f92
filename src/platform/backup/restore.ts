import type { DataSource, EntityManager } from 'typeorm';
import { Platform1790000000013 } from '../../../migrations/13-platform.js';
import { appliedMigrations, applyMigrations } from '../database/schema.js';
import { anyRow, lock, rows } from '../database/sql.js';
import { StartupError } from '../startup-error.js';
import { backedUpTables, NO_TIME_LIMIT, quoted, type Table } from './format.js';
import { type Backup, damaged } from './read.js';

const BATCH = { rows: 2000, characters: 2_000_000 };
const REMEDY = 'Restore into a new database, or a new data folder.';

/** A server that was only started leaves an empty schema, which may be used. */
async function requireUnused(manager: EntityManager, migrations: readonly string[]): Promise<void> {
  const applied = await appliedMigrations(manager);
  if (applied.length === 0) return;
  if (await anyRow(manager, 'SELECT FROM campaigns UNION SELECT FROM users WHERE login = lower(login)')) {
    throw new StartupError(`The database has campaigns or accounts, and nothing is ever overwritten. ${REMEDY}`);
  }
  if (applied.some((name) => !migrations.includes(name))) {
    throw new StartupError(`The database was already set up by a Palmares newer than the backup. ${REMEDY}`);
  }
  const others = `SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'palmares' AND pid <> pg_backend_pid()`;
  if (await anyRow(manager, others)) throw new StartupError('Palmares is running on this database: stop it first.');
}

/**
 * Older schemas compare team names in the database's locale, so this database may refuse names that the backup's took.
 * The next start's migration brings the rule back, in a form that is the same everywhere.
 */
async function dropLocaleRule(manager: EntityManager, migrations: readonly string[]): Promise<void> {
  if (!migrations.includes(Platform1790000000013.name)) await manager.query('DROP INDEX IF EXISTS one_team_a_name');
}

/** Takes the rows of one table, and stores them in batches. */
class TableLoader {
  private batch: (string | null)[][] = [];
  private characters = 0;

  constructor(
    private readonly manager: EntityManager,
    private readonly table: Table,
  ) {}

  async add(row: (string | null)[]): Promise<void> {
    if (row.length !== this.table.columns.length) throw damaged(`a row of ${this.table.name} has the wrong length`);
    this.batch.push(row);
    this.characters += row.reduce((sum, value) => sum + (value?.length ?? 0), 0);
    if (this.batch.length >= BATCH.rows || this.characters >= BATCH.characters) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.batch.length === 0) return;
    const { name, columns } = this.table;
    await rows(
      this.manager,
      `INSERT INTO ${quoted(name)} (${columns.map((column) => quoted(column.name)).join(', ')}) OVERRIDING SYSTEM VALUE
       SELECT ${columns.map(({ type }, at) => `(line ->> ${at})::${type}`).join(', ')}
       FROM jsonb_array_elements($1) AS line`,
      [JSON.stringify(this.batch)],
    ).catch((error: NodeJS.ErrnoException) => {
      // PostgreSQL's classes for a bad value and for a broken key.
      throw /^2[23]/.test(error.code ?? '') ? damaged(`the rows of ${name} do not fit (${error.message})`) : error;
    });
    this.batch = [];
    this.characters = 0;
  }
}

async function load(manager: EntityManager, tables: readonly Table[], { entries }: Backup): Promise<void> {
  let loader: TableLoader | undefined;
  for await (const entry of entries) {
    if (Array.isArray(entry)) {
      if (!loader) throw damaged('a row has no table');
      await loader.add(entry);
      continue;
    }
    await loader?.flush();
    if ('rows' in entry) continue;
    // Names and types come from the schema, never from the file.
    const table = tables.find(({ name }) => name === entry.table);
    const columns = entry.columns.flatMap((wanted) => table?.columns.find(({ name }) => name === wanted) ?? []);
    if (!table || columns.length < entry.columns.length) {
      throw new StartupError(`The backup holds a table that is not as Palmares made it: ${entry.table}.`);
    }
    loader = new TableLoader(manager, { ...table, columns });
  }
}

/** All or nothing. The schema is left at the backup's version, and the next start migrates it. */
export async function restoreBackup(dataSource: DataSource, backup: Backup): Promise<void> {
  await dataSource.transaction(async (manager) => {
    await lock(manager, 'migrations');
    await requireUnused(manager, backup.heading.migrations);
    await applyMigrations(manager, backup.heading.migrations);
    await manager.query(NO_TIME_LIMIT);
    await dropLocaleRule(manager, backup.heading.migrations);
    const tables = await backedUpTables(manager);
    // Quotas and slots held when each row was written, and the rules may have changed since. Keys are still checked.
    for (const { name } of tables.toReversed()) {
      await manager.query(`ALTER TABLE ${quoted(name)} DISABLE TRIGGER USER; DELETE FROM ${quoted(name)}`);
    }
    await load(manager, tables, backup);
    for (const { name, columns } of tables) {
      await manager.query(`ALTER TABLE ${quoted(name)} ENABLE TRIGGER USER`);
      for (const column of columns.filter(({ isIdentity }) => isIdentity)) {
        const sql = `SELECT setval(pg_get_serial_sequence($1, $2), max(${quoted(column.name)})) FROM ${quoted(name)}`;
        await rows(manager, sql, [quoted(name), column.name]);
      }
    }
    await manager.query(`ANALYZE ${tables.map(({ name }) => quoted(name)).join(', ')}`);
  });
}
