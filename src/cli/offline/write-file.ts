import { rename, rm, writeFile } from 'node:fs/promises';
import { PassThrough, type Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { cannotWrite } from './file-failure.js';

/** Writes beside the target and then renames, so that a failure leaves no half-written file. */
export async function replaceFile(path: string, content: string | Buffer | AsyncIterable<Uint8Array>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } catch (failure) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw cannotWrite(path, failure);
  }
}

export async function bytesWrittenBy(write: (output: Writable) => Promise<void>): Promise<Buffer> {
  const output = new PassThrough();
  return (await Promise.all([buffer(output), write(output)]))[0];
}
