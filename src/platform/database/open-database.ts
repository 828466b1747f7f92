import type { Pool, PoolConfig } from 'pg';
import { DataSource, type DataSourceOptions, DefaultNamingStrategy, MigrationExecutor } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { MIGRATIONS } from '../../../migrations/index.js';
import type { Config } from '../config.js';
import { logger } from '../logger.js';
import { StartupError } from '../startup-error.js';
import { startEmbeddedDatabase } from './embedded/embedded-database.js';
import { lock, oneRow } from './sql.js';

const OLDEST_SERVER = 150000;

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string, customName: string | undefined): string {
    return customName ?? property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

export interface OpenDatabase {
  dataSource: DataSource;
  close(): Promise<void>;
}

/** The pool under TypeORM, for the libraries that speak to pg directly. */
export function poolOf(dataSource: DataSource): Pool {
  return (dataSource.driver as PostgresDriver).master as Pool;
}

/** Connects and migrates. */
export async function openDatabase(config: Config, entities: DataSourceOptions['entities']): Promise<OpenDatabase> {
  const embedded = config.embedded ? await startEmbeddedDatabase(config.dataDirectory) : null;
  const extra: PoolConfig = embedded?.poolOptions ?? { max: 10, connectionTimeoutMillis: 30_000 };
  const dataSource = new DataSource({
    type: 'postgres',
    url: config.env.DATABASE_URL,
    extra,
    entities,
    migrations: MIGRATIONS,
    installExtensions: false,
    namingStrategy: new SnakeCaseColumns(),
    parseInt8: true,
    // Otherwise a missing token or id would drop the condition and match someone else's row.
    invalidWhereValuesBehavior: { null: 'throw', undefined: 'throw' },
    poolErrorHandler: (err: unknown): void => logger.warn({ err }, 'a database connection was lost'),
  });
  const close = async (): Promise<void> => {
    if (dataSource.isInitialized) await dataSource.destroy();
    await embedded?.close();
  };
  try {
    await connect(dataSource);
    await migrate(dataSource);
  } catch (error) {
    await close();
    throw error;
  }
  return { dataSource, close };
}

async function connect(dataSource: DataSource): Promise<void> {
  try {
    await dataSource.initialize();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`Cannot connect to the database: ${message || code}. Check DATABASE_URL.`);
  }
  const { version, encoding } = await oneRow<{ version: number; encoding: string }>(
    dataSource.manager,
    `SELECT current_setting('server_version_num')::integer AS version, current_setting('server_encoding') AS encoding`,
  );
  if (version < OLDEST_SERVER) throw new StartupError('Palmares needs PostgreSQL 15 or later.');
  if (encoding !== 'UTF8') throw new StartupError(`The database's encoding is ${encoding}; create it as UTF8.`);
}

/** One transaction under one lock, so that processes that start together migrate once. */
async function migrate(dataSource: DataSource): Promise<void> {
  await dataSource.transaction(async (manager) => {
    await lock(manager, 'migrations');
    await new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
  });
}
