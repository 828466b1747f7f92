import { existsSync } from 'node:fs';
import type { DataSource } from 'typeorm';
import { Config } from '../../platform/config.js';
import { databaseFolderIn } from '../../platform/database/embedded/embedded-database.js';
import { FolderInUse } from '../../platform/database/embedded/folder-lock.js';
import { readOperatorKey } from '../../platform/database/embedded/operator-key.js';
import { requireKnown } from '../../platform/database/migrate.js';
import { connectDatabase, type OpenDatabase } from '../../platform/database/open-database.js';
import { appliedMigrations } from '../../platform/database/schema.js';
import { CliRefusal } from '../output.js';
import { type Api, connect } from '../remote/client.js';

export interface DataOptions {
  data?: string;
}

interface Ways<Result> {
  direct(dataSource: DataSource, config: Config): Promise<Result>;
  throughServer(api: Api): Promise<Result>;
}

export const configOf = ({ data = 'data' }: DataOptions): Config => new Config(data, process.env);

function noDatabase({ databasePlace: place }: Config): CliRefusal {
  return new CliRefusal({
    en: `There is no Palmares database in ${place}. Give the server’s --data, or its DATABASE_URL.`,
    fr: `Il n’y a pas de base Palmares dans ${place}. Indiquez le --data du serveur, ou son DATABASE_URL.`,
  });
}

/** Works on a server's database, which it neither creates nor migrates. */
export async function reachDatabase<Result>(options: DataOptions, ways: Ways<Result>): Promise<Result> {
  const config = configOf(options);
  if (config.embedded && !existsSync(databaseFolderIn(config.dataDirectory))) throw noDatabase(config);
  let database: OpenDatabase;
  try {
    database = await connectDatabase(config);
  } catch (error) {
    const key = error instanceof FolderInUse && readOperatorKey(config.dataDirectory);
    if (!key) throw error;
    return ways.throughServer(connect(key));
  }
  try {
    const applied = await appliedMigrations(database.dataSource.manager);
    if (applied.length === 0) throw noDatabase(config);
    requireKnown(applied);
    return await ways.direct(database.dataSource, config);
  } finally {
    await database.close();
  }
}
