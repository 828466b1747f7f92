import { open } from 'node:fs/promises';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { openBackup } from '../../platform/backup/read.js';
import { restoreBackup } from '../../platform/backup/restore.js';
import { replaceDurably, writeBackup } from '../../platform/backup/write.js';
import { connectDatabase } from '../../platform/database/open-database.js';
import { cannotRead, cannotWrite } from '../offline/file-failure.js';
import { CliRefusal, say } from '../output.js';
import { type Api, connect, unwrap } from '../remote/client.js';
import { configOf, type DataOptions, reachDatabase } from './reach-database.js';

async function download(api: Api, output: Writable): Promise<void> {
  const body = await unwrap(api.GET('/api/backup', { parseAs: 'stream' }));
  await pipeline(body ?? [], output).catch((error: Error) => {
    if ('syscall' in error) throw error;
    throw new CliRefusal(say({ en: 'The server broke off the backup.', fr: 'Le serveur a interrompu la sauvegarde.' }));
  });
}

/** `-` is standard output. */
export async function backUp(file: string, options: DataOptions): Promise<void> {
  const { DATABASE_URL, PALMARES_TOKEN } = process.env;
  const write = (output: Writable): Promise<void> =>
    PALMARES_TOKEN && !DATABASE_URL && options.data === undefined
      ? download(connect(), output)
      : reachDatabase(options, {
          direct: (dataSource) => writeBackup(dataSource, output),
          throughServer: (api) => download(api, output),
        });
  if (file === '-') {
    const output = new PassThrough();
    await Promise.all([write(output), pipeline(output, process.stdout, { end: false })]);
    return;
  }
  await replaceDurably(file, write).catch((error: NodeJS.ErrnoException) => {
    throw /^(open|write|fsync|rename)$/.test(error.syscall ?? '') ? cannotWrite(file, error) : error;
  });
  process.stderr.write(`${say({ en: `The backup is in ${file}.`, fr: `La sauvegarde est dans ${file}.` })}\n`);
}

async function inputOf(file: string): Promise<Readable> {
  if (file === '-') return process.stdin;
  const handle = await open(file).catch((error: unknown) => Promise.reject(cannotRead(file, error)));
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
  const [time, place] = [backup.heading.created, config.embedded ? config.dataDirectory : 'DATABASE_URL'];
  const done = say({
    en: `The backup of ${time} is restored in ${place}. Everyone will have to sign in again.`,
    fr: `La sauvegarde du ${time} est restaurée dans ${place}. Chacun devra se reconnecter.`,
  });
  process.stderr.write(`${done}\n`);
}
