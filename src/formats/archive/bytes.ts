import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { FILE_PROBLEMS } from '../messages/file.js';
import { Unreadable } from '../report.js';
import { bufferSource, type Source } from '../source.js';

const PATH_FAILURES = new Set(['ENOENT', 'EISDIR', 'EACCES', 'EPERM', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']);
const HEAD_BYTES = 1 << 16;
export const BLOCK_BYTES = 1 << 18;
const IN_MEMORY_BYTES = 1 << 23;

/** Bytes that can be read from any place. */
export interface Archive {
  size: number;
  /** `end` is exclusive. */
  read(start: number, end: number): Readable;
}

export function streamOf(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): Readable {
  return Readable.from(chunks, { objectMode: false });
}

/** Throws `Unreadable` for a path that cannot be opened. */
export async function* chunksOf(source: Source): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of (await source.open()) as AsyncIterable<Uint8Array>) {
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    }
  } catch (failure) {
    const { code = '' } = failure as NodeJS.ErrnoException;
    throw PATH_FAILURES.has(code) ? new Unreadable(FILE_PROBLEMS['unreadable-file'](code)) : failure;
  }
}

/** A file's first bytes. A file that fits in them comes back held in memory, so that it is fetched only once. */
export async function peek(
  source: Source,
  length = HEAD_BYTES,
): Promise<{ head: Buffer; isWhole: boolean; source: Source }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(source)) {
    chunks.push(chunk);
    if ((size += chunk.length) > length) return { head: Buffer.concat(chunks, length), isWhole: false, source };
  }
  const head = Buffer.concat(chunks);
  return { head, isWhole: true, source: { ...source, ...bufferSource(source.name, head) } };
}

export function bufferArchive(bytes: Buffer): Archive {
  return { size: bytes.length, read: (start, end) => streamOf([bytes.subarray(start, end)]) };
}

/**
 * Keeps a stream for reading again: in memory or, if it is large, in a temporary file. The file is unlinked as soon as
 * it is open, so that not even a killed process leaves it behind.
 */
export async function spool(chunks: AsyncIterable<Buffer>): Promise<Archive & { close(): Promise<void> }> {
  const held: Buffer[] = [];
  let size = 0;
  let file: FileHandle | null = null;
  try {
    for await (const chunk of chunks) {
      held.push(chunk);
      if ((size += chunk.length) <= IN_MEMORY_BYTES) continue;
      if (file === null) {
        const path = join(tmpdir(), `palmares-${randomUUID()}`);
        file = await open(path, 'wx+', 0o600);
        await unlink(path);
      }
      for (const one of held.splice(0)) await file.writeFile(one);
    }
  } catch (failure) {
    await file?.close();
    throw failure;
  }
  const kept = file;
  if (kept === null) return { ...bufferArchive(Buffer.concat(held)), close: () => Promise.resolve() };
  return { size, read: (start, end) => streamOf(blocksOf(kept, start, end)), close: () => kept.close() };
}

async function* blocksOf(file: FileHandle, start: number, end: number): AsyncGenerator<Buffer> {
  for (let at = start; at < end;) {
    const length = Math.min(BLOCK_BYTES, end - at);
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, at);
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
    at += bytesRead;
  }
}
