import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '../../startup-error.js';
import { MANIFEST } from '../../version.js';

/** The PostgreSQL inside the pinned PGlite. A test holds the two together. */
export const EMBEDDED_MAJOR = '19';

const recordIn = (folder: string): string => join(folder, 'engine.json');
const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8').trim() : '');

/** PGlite cannot open the files of another major version, and would only say that it aborted. */
export function requireSameEngine(folder: string, files: string): void {
  const major = textOf(join(files, 'PG_VERSION'));
  if (major === '' || major === EMBEDDED_MAJOR) return;
  const writer = /"palmares":"([\w.-]+)"/.exec(textOf(recordIn(folder)))?.[1];
  throw new StartupError(
    `The data folder ${folder} is for PostgreSQL ${major}, and this Palmares embeds PostgreSQL ${EMBEDDED_MAJOR}. ` +
      `Run "palmares backup" with the Palmares that last opened it${writer ? ` (${writer})` : ''}, ` +
      'then "palmares restore" with this one, into a new folder.',
  );
}

export function recordEngine(folder: string): void {
  const pglite = MANIFEST.dependencies['@electric-sql/pglite'];
  const record = JSON.stringify({ palmares: MANIFEST.version, pglite, postgres: EMBEDDED_MAJOR });
  const path = recordIn(folder);
  if (textOf(path) === record) return;
  writeFileSync(`${path}.new`, `${record}\n`);
  renameSync(`${path}.new`, path);
}
