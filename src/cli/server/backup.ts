import { open } from 'node:fs/promises';
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { openBackup } from '../../platform/backup/read.js';
import { restoreBackup } from '../../platform/backup/restore.js';
import { writeBackup } from '../../platform/backup/write.js';
import { connectDatabase } from '../../platform/database/open-database.js';
import { cannotRead, orCannotRead } from '../offline/file-failure.js';
import { CliRefusal, tell } from '../output.js';
import { type Api, connect, unwrap } from '../remote/client.js';
import { currentLogin } from '../remote/stored-login.js';
import { saveBackup } from './backup-file.js';
import { configOf, type DataOptions, reachDatabase } from './reach-database.js';

async function download(api: Api, output: Writable): Promise<void> {
  const body = await unwrap(api.GET('/api/backup', { parseAs: 'stream' }));
  await pipeline(body ?? [], output).catch((error: Error) => {
    if ('syscall' in error) throw error;
    throw new CliRefusal({ en: 'The server broke off the backup.', fr: 'Le serveur a interrompu la sauvegarde.' });
  });
}

/** It says what it backed up: a forgotten setting would otherwise back up an old database, night after night. */
export async function backUp(file: string, options: DataOptions): Promise<void> {
  const { DATABASE_URL, PALMARES_URL, PALMARES_TOKEN } = process.env;
  const login = (PALMARES_URL || PALMARES_TOKEN) && !DATABASE_URL && options.data === undefined && currentLogin();
  await saveBackup(file, (output) =>
    login
      ? download(connect(login), output)
      : reachDatabase(options, {
          direct: (dataSource) => writeBackup(dataSource, output),
          throughServer: (api) => download(api, output),
        }),
  );
  const source = login ? login.url : configOf(options).databasePlace;
  tell({ en: `Backed up ${source} to ${file}`, fr: `${source} est sauvegardé dans ${file}` });
}

async function inputOf(file: string): Promise<Readable> {
  if (file === '-') return process.stdin;
  const handle = await orCannotRead(file, open(file));
  if ((await handle.stat()).isDirectory()) throw cannotRead(file, { code: 'EISDIR' });
  return handle.createReadStream();
}

export async function restore(file: string, options: DataOptions): Promise<void> {
  const config = configOf(options);
  const backup = await openBackup(await inputOf(file));
  const database = await connectDatabase(config);
  try {
    await restoreBackup(database.dataSource, backup);
  } finally {
    await database.close();
  }
  const time = backup.heading.created;
  const place = config.databasePlace;
  tell({
    en: `The backup of ${time} is restored in ${place}. Everyone will have to sign in again.`,
    fr: `La sauvegarde du ${time} est restaurée dans ${place}. Chacun devra se reconnecter.`,
  });
}
