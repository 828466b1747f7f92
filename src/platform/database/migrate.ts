import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { DataSource } from 'typeorm';
import { replaceDurably, writeBackup } from '../backup/write.js';
import type { Config } from '../config.js';
import { logger } from '../logger.js';
import { StartupError } from '../startup-error.js';
import { appliedMigrations, applyMigrations, isNewer, MIGRATION_NAMES } from './schema.js';
import { lock } from './sql.js';

export function requireKnown(applied: readonly string[]): void {
  if (!isNewer(applied)) return;
  throw new StartupError(
    'The database was written by a newer Palmares. Run that version, or restore a backup made with this one.',
  );
}

async function backUpFirst(dataSource: DataSource, { dataDirectory }: Config): Promise<void> {
  const folder = join(dataDirectory, 'backups');
  const file = join(folder, `before-migration-${new Date().toISOString().replace(/:|\.\d+/g, '')}.jsonl.gz`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await replaceDurably(file, (output) => writeBackup(dataSource, output));
  } catch (error) {
    throw new StartupError(`Nothing was migrated, as the backup ${file} failed: ${(error as Error).message}`);
  }
  logger.warn({ file }, 'the database was backed up, and will be migrated');
}

/** One transaction under one lock, so that processes that start together migrate once. */
export async function migrate(dataSource: DataSource, config: Config): Promise<void> {
  if (config.embedded) {
    const applied = await appliedMigrations(dataSource.manager);
    requireKnown(applied);
    if (applied.length > 0 && applied.length < MIGRATION_NAMES.length) await backUpFirst(dataSource, config);
  }
  await dataSource.transaction(async (manager) => {
    await lock(manager, 'migrations');
    requireKnown(await appliedMigrations(manager));
    await applyMigrations(manager, MIGRATION_NAMES);
  });
}
