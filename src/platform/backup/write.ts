import { createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { DataSource, EntityManager } from 'typeorm';
import { appliedMigrations } from '../database/schema.js';
import { databaseNow, rows } from '../database/sql.js';
import { MANIFEST } from '../version.js';
import { BACKUP_FORMAT, backedUpTables, type Entry, type Heading, NO_TIME_LIMIT, quoted } from './format.js';

const PAGE_CHARACTERS = 2_000_000;

const line = (value: Heading | Entry): string => `${JSON.stringify(value)}\n`;

async function* linesOf(manager: EntityManager): AsyncGenerator<string> {
  await manager.query(`SET TRANSACTION READ ONLY; ${NO_TIME_LIMIT}`);
  const [migrations, created] = [await appliedMigrations(manager), (await databaseNow(manager)).toISOString()];
  yield line({ palmares_backup: BACKUP_FORMAT, program: MANIFEST.version, created, migrations });
  let count = 0;
  for (const table of await backedUpTables(manager)) {
    const columns = table.columns.map(({ name }) => name);
    yield line({ table: table.name, columns });
    const values = columns.map((name) => `${quoted(name)}::text`).join(', ');
    await manager.query(
      `DECLARE backup NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${quoted(table.name)}`,
    );
    // Each page is sized on the one before, since a row may hold a few bytes or megabytes.
    for (let size = 4; ;) {
      const page = await rows<{ line: string }>(manager, `FETCH ${size} FROM backup`);
      const text = page.map((row) => `${row.line}\n`).join('');
      count += page.length;
      yield text;
      if (page.length < size) break;
      size = Math.min(size * 4, 2000, Math.ceil((PAGE_CHARACTERS * size) / text.length));
    }
    await manager.query('CLOSE backup');
  }
  yield line({ rows: count });
}

/** Everything as it stood at one instant, while others go on writing. */
export function writeBackup(dataSource: DataSource, output: Writable): Promise<void> {
  return dataSource.transaction('REPEATABLE READ', (manager) =>
    pipeline(linesOf(manager), createGzip({ level: 3 }), output),
  );
}

/** The file appears whole and on disk, or not at all. It holds password hashes and keys, so only its owner reads it. */
export async function replaceDurably(path: string, write: (output: Writable) => Promise<void>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  const file = await open(draft, 'wx', 0o600);
  try {
    await write(createWriteStream(draft, { flags: 'r+' }));
    await file.sync();
    await rename(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}
