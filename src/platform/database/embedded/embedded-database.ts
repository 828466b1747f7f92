import { join, resolve } from 'node:path';
import type { PoolConfig } from 'pg';
import { StartupError } from '../../startup-error.js';
import { EngineThread } from './engine-thread.js';
import { recordEngine, requireSameEngine } from './engine-version.js';
import { lockFolder } from './folder-lock.js';

export interface EmbeddedDatabase {
  /** For one `pg.Pool`. Its single connection is what keeps transactions apart. */
  poolOptions: PoolConfig;
  close(): Promise<void>;
}

/** Requests queue for the only connection, behind imports and vacuums. */
const CONNECTION_TIMEOUT_MS = 120_000;

export const databaseFolderIn = (directory: string): string => join(directory, 'postgres');

/** Starts PostgreSQL (PGlite) in a worker thread, on files that no other process may open meanwhile. */
export async function startEmbeddedDatabase(directory: string): Promise<EmbeddedDatabase> {
  const folder = resolve(directory);
  const files = databaseFolderIn(folder);
  const unlock = lockFolder(folder);
  const engine = new EngineThread(files);
  const close = (): Promise<void> => engine.close().finally(unlock);
  try {
    requireSameEngine(folder, files);
    await engine.running();
    recordEngine(folder);
  } catch (error) {
    await close();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`The embedded database in ${files} cannot start: ${(error as Error).message}`);
  }

  return {
    poolOptions: {
      stream: () => engine.connect(),
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: CONNECTION_TIMEOUT_MS,
      user: 'postgres',
      database: 'postgres',
      // Stated, so that a PGSSLMODE meant for another program does not apply.
      ssl: false,
    },
    close,
  };
}
