import type { Pool, PoolConfig } from 'pg';
import { DataSource, type DataSourceOptions, DefaultNamingStrategy } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Config } from '../config.js';
import { logger } from '../logger.js';
import { StartupError } from '../startup-error.js';
import { type EmbeddedDatabase, startEmbeddedDatabase } from './embedded/embedded-database.js';
import { migrate } from './migrate.js';
import { watchForSilence } from './silence.js';
import { oneRow } from './sql.js';

const OLDEST_SERVER = 150000;
/** A host that vanishes in a transaction then frees its locks within a minute, and not after two hours. */
const KEEP_ALIVE = 'SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3';

/** Long work leaves the other cores to the judges. lz4, where the server has it, packs scores several times faster. */
const SPEED_SETTINGS = `
  SET max_parallel_workers_per_gather = 0;
  SELECT set_config(name, 'lz4', false) FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)`;

/**
 * What the code assumes, whatever the server, the database or the role has set. Quotas and slots are counted after a
 * lock is taken, which needs READ COMMITTED. pg and the backups read values in these spellings only. To compile
 * a statement takes longer than to run any of ours.
 */
const SESSION_SETTINGS = `
  SET default_transaction_isolation = 'read committed';
  SET DateStyle = 'ISO, YMD';
  SET TimeZone = 'UTC';
  SET IntervalStyle = 'postgres';
  SET bytea_output = 'hex';
  SET extra_float_digits = 1;
  SET client_encoding = 'UTF8';
  SET standard_conforming_strings = on;
  SET jit = off;
  SET array_nulls = on;
  SET transform_null_equals = off`;

type Entities = DataSourceOptions['entities'];

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string, customName: string | undefined): string {
    return customName ?? property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

export interface OpenDatabase {
  dataSource: DataSource;
  embedded: EmbeddedDatabase | null;
  close(): Promise<void>;
}

/** The pool under TypeORM, for the libraries that speak to pg directly. */
export function poolOf(dataSource: DataSource): Pool {
  return (dataSource.driver as PostgresDriver).master as Pool;
}

function serverPoolOptions({ env }: Config): PoolConfig {
  return {
    max: env.PALMARES_DATABASE_CONNECTIONS,
    connectionTimeoutMillis: 30_000,
    idleTimeoutMillis: 60_000,
    application_name: 'palmares',
    onConnect: (client) => client.query(`${SESSION_SETTINGS}; ${KEEP_ALIVE}; ${SPEED_SETTINGS}`),
  };
}

function embeddedPoolOptions({ poolOptions }: EmbeddedDatabase): PoolConfig {
  return { ...poolOptions, onConnect: (client) => client.query(SESSION_SETTINGS) };
}

/** Leaves the schema as it is. */
export async function connectDatabase(
  config: Config,
  entities: Entities = [],
  reachEmbedded: (directory: string) => Promise<EmbeddedDatabase> | EmbeddedDatabase = startEmbeddedDatabase,
): Promise<OpenDatabase> {
  const url = config.env.DATABASE_URL;
  const embedded = url === undefined ? await reachEmbedded(config.dataDirectory) : null;
  const dataSource = new DataSource({
    type: 'postgres',
    url,
    extra: embedded ? embeddedPoolOptions(embedded) : serverPoolOptions(config),
    entities,
    installExtensions: false,
    namingStrategy: new SnakeCaseColumns(),
    parseInt8: true,
    // Otherwise a missing token or id would drop the condition and match someone else's row.
    invalidWhereValuesBehavior: { null: 'throw', undefined: 'throw' },
    poolErrorHandler: (err: unknown): void => logger.warn({ err }, 'a database connection was lost'),
  });
  let stopWatching: (() => void) | undefined;
  const close = async (): Promise<void> => {
    if (dataSource.isInitialized) await dataSource.destroy();
    stopWatching?.();
    await embedded?.close();
  };
  try {
    await connect(dataSource);
    if (url !== undefined) stopWatching = watchForSilence(poolOf(dataSource), url);
  } catch (error) {
    await close();
    throw error;
  }
  return { dataSource, embedded, close };
}

/** Connects and migrates. */
export async function openDatabase(config: Config, entities: Entities): Promise<OpenDatabase> {
  const database = await connectDatabase(config, entities);
  try {
    await migrate(database.dataSource, config);
  } catch (error) {
    await database.close();
    throw error;
  }
  return database;
}

async function connect(dataSource: DataSource): Promise<void> {
  try {
    await dataSource.initialize();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`Cannot connect to the database: ${message || code}. Check DATABASE_URL.`);
  }
  const { version, encoding, lax } = await oneRow<{ version: number; encoding: string; lax: boolean }>(
    dataSource.manager,
    `SELECT current_setting('server_version_num')::integer AS version, current_setting('server_encoding') AS encoding,
       'off' IN (current_setting('fsync'), current_setting('synchronous_commit')) AS lax`,
  );
  if (version < OLDEST_SERVER) throw new StartupError('Palmares needs PostgreSQL 15 or later.');
  if (encoding !== 'UTF8') throw new StartupError(`The database's encoding is ${encoding}; create it as UTF8.`);
  if (lax) logger.warn('PostgreSQL has fsync or synchronous_commit off: a crash can lose acknowledged work');
}
