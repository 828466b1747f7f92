import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { PassThrough, Readable, type Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { CliRefusal } from '../output.js';
import { cannotWrite } from './file-failure.js';

type Content = string | Buffer | Iterable<string> | AsyncIterable<string | Uint8Array>;

/** Writes beside the target and renames, so that a failure leaves it as it was. A device or a pipe is written to. */
export async function replaceFile(path: string, content: Content): Promise<void> {
  const isFile = (await stat(path).catch(() => null))?.isFile() ?? true;
  const target = await realpath(path).catch(() => path);
  const draft = isFile ? `${target}.${process.pid}.part` : path;
  const output = createWriteStream(draft);
  const closed = new Promise<void>((done) => output.once('close', done));
  try {
    await pipeline(Readable.from(content), output);
    if (isFile) await rename(draft, target);
  } catch (failure) {
    await closed;
    if (isFile) await rm(draft, { force: true }).catch(() => undefined);
    throw failure instanceof CliRefusal ? failure : cannotWrite(path, failure);
  }
}

export async function bytesWrittenBy(write: (output: Writable) => Promise<void>): Promise<Buffer> {
  const output = new PassThrough();
  return (await Promise.all([buffer(output), write(output)]))[0];
}
