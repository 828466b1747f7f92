import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { Reading, ReadingHints } from './reading.js';

/** A file, wherever its bytes are: on disk, in the database or in an archive. It can be opened many times. */
export interface Source {
  /** What problems call it. */
  name: string;
  hints?: ReadingHints | undefined;
  /** Told what was taken, each time the file is read as a table. */
  onReading?: ((reading: Reading) => void) | undefined;
  open(): Readable | Promise<Readable>;
}

/** A folder on disk or in an archive. */
export interface Folder {
  /** Null when the path names no file inside the folder. */
  file(path: string): Promise<Source | null>;
}

export function bufferSource(name: string, bytes: Uint8Array | string): Source {
  const buffer = typeof bytes === 'string' ? Buffer.from(bytes) : bytes;
  return { name, open: () => Readable.from([buffer], { objectMode: false }) };
}

/** A file's name without its folder and its extension. */
export function runNameOf(fileName: string): string {
  return posix.parse(fileName.replaceAll('\\', '/')).name.normalize('NFC');
}

export async function sha256Of(source: Source): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of await source.open()) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** The plain form of a path relative to a folder, or null if it leads out of the folder. */
export function innerPath(path: string): string | null {
  const plain = posix.normalize(path.replaceAll('\\', '/')).normalize('NFC');
  return /^(\/|[A-Za-z]:|\.\.(\/|$))/.test(plain) || plain.includes('\0') ? null : plain;
}
