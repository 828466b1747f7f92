import { createReadStream, createWriteStream } from 'node:fs';
import { readlink, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { PassThrough, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { openBackup } from '../../platform/backup/read.js';
import { replaceDurably } from '../../platform/backup/write.js';
import { cannotWrite } from '../offline/file-failure.js';
import { CliRefusal } from '../output.js';

type Write = (output: Writable) => Promise<void>;

async function writeThrough(destination: Writable, write: Write): Promise<void> {
  const output = new PassThrough();
  await Promise.all([pipeline(output, destination, { end: destination !== process.stdout }), write(output)]);
}

/** Where a link leads, even if nothing is there yet. */
function targetOf(path: string): Promise<string> {
  return realpath(path)
    .catch(async () => resolve(dirname(path), await readlink(path)))
    .catch(() => path);
}

async function requireBackup(path: string): Promise<void> {
  const input = createReadStream(path);
  try {
    await openBackup(input);
  } catch {
    throw new CliRefusal({
      en: `${path} exists, and is not a backup that this Palmares reads. Give another name.`,
      fr: `${path} existe, et n’est pas une sauvegarde que lit ce Palmares. Donnez un autre nom.`,
    });
  } finally {
    input.destroy();
  }
}

async function save(path: string, write: Write): Promise<void> {
  if (path === '-') return writeThrough(process.stdout, write);
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) return writeThrough(createWriteStream(path), write);
  if (existing?.size) await requireBackup(path);
  return replaceDurably(await targetOf(path), write);
}

/** `-` is standard output. A pipe or a device is written into, and only an earlier backup is replaced. */
export function saveBackup(path: string, write: Write): Promise<void> {
  return save(path, write).catch((error: NodeJS.ErrnoException) => {
    throw /^(open|write|fsync|rename)$/.test(error.syscall ?? '') ? cannotWrite(path, error) : error;
  });
}
