import { type EntityManager, MigrationExecutor } from 'typeorm';
import { MIGRATIONS } from '../../../migrations/index.js';
import { StartupError } from '../startup-error.js';
import { oneRow, rows } from './sql.js';

const NO_PRIVILEGE = '42501';

export const MIGRATION_NAMES = MIGRATIONS.map(({ name }) => name);

export const isNewer = (applied: readonly string[]): boolean => applied.some((name) => !MIGRATION_NAMES.includes(name));

export async function appliedMigrations(manager: EntityManager): Promise<string[]> {
  const { found } = await oneRow<{ found: boolean }>(manager, `SELECT to_regclass('migrations') IS NOT NULL AS found`);
  if (!found) return [];
  return (await rows<{ name: string }>(manager, 'SELECT name FROM migrations ORDER BY id')).map(({ name }) => name);
}

/** Applies those of the named migrations that are pending, in the caller's transaction. */
export async function applyMigrations(manager: EntityManager, names: readonly string[]): Promise<void> {
  const migrations = MIGRATIONS.filter(({ name }) => names.includes(name)).map((Migration) => new Migration());
  // TypeORM takes its list from the data source, and cannot stop at a given migration.
  const dataSource = Object.assign(manager.dataSource, { migrations });
  await new MigrationExecutor(dataSource, manager.queryRunner)
    .executePendingMigrations()
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== NO_PRIVILEGE) throw error;
      throw new StartupError(
        `Cannot set up the database: ${error.message}. The user in DATABASE_URL must own it, and its tables.`,
      );
    });
}
