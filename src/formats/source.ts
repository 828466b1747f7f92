import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { Encoding } from '../evaluation/encodings.js';
import { withoutExtensions } from '../evaluation/file-name.js';
import type { Reading, ReadingHints } from './reading.js';

/** A file, wherever its bytes are: on disk, in the database or in an archive. It can be opened many times. */
export interface Source {
  /** What problems call it. */
  name: string;
  hints?: ReadingHints | undefined;
  /** Set on a file of a campaign folder or of a package. The tighter limits on a run's cells do not apply to it. */
  inCampaignFolder?: true;
  /** Called with the format, encoding, separator and sheet, each time the file is read as a table. */
  onReading?: ((reading: Reading) => void) | undefined;
  /** Called with the encoding in which the file's lines are read. */
  onEncoding?: ((encoding: Encoding) => void) | undefined;
  open(): Readable | Promise<Readable>;
  /** Set on a folder: its files at any depth, in the order of their paths, each named `<folder's name>/<path>`. */
  files?: () => AsyncIterable<Source>;
  /** Set on a folder's entry that is never opened: a link that leads out of the folder, a device or a pipe. */
  special?: true;
}

/** A folder on disk or in an archive. */
export interface Folder {
  /** Null when the path names no file or folder inside the folder. */
  file(path: string): Promise<Source | null>;
}

/** The encoding of all the files of a folder, or of some of them by path. */
export type FolderEncoding = Encoding | Record<string, Encoding>;

/** The same folder, whose files are read in the given encoding. Naming one file of a corpus names the whole corpus. */
export function withEncoding(folder: Folder, given: FolderEncoding | undefined): Folder {
  const encodingAt = (path: string): Encoding | undefined =>
    typeof given === 'object'
      ? Object.entries(given).findLast(([named]) =>
          `${innerPath(named)}/`.startsWith(nameInside({ name: path }, '')),
        )?.[1]
      : given;
  return {
    async file(path) {
      const source = await folder.file(path);
      const encoding = encodingAt(path);
      return source && encoding ? { ...source, hints: { encoding } } : source;
    },
  };
}

export function bufferSource(name: string, bytes: Uint8Array | string): Source {
  const buffer = typeof bytes === 'string' ? Buffer.from(bytes) : bytes;
  return { name, open: () => Readable.from([buffer], { objectMode: false }) };
}

/** Its text is made only when it is opened. */
export function lazySource(name: string, text: () => string): Source {
  return { name, open: () => bufferSource(name, text()).open() };
}

/** A file's name without its folder and its extensions: `runs/a.tsv.gz` is `a`. */
export function runNameOf(fileName: string): string {
  return withoutExtensions(posix.basename(fileName.replaceAll('\\', '/')));
}

/** Runs a reader on a source under the user's hints, and adds how the file was read to its result. */
export async function readWith<Result>(
  source: Source,
  hints: ReadingHints,
  read: (source: Source) => Promise<Result>,
): Promise<Result & { reading: Reading | null }> {
  let reading: Reading | null = null;
  const result = await read({ ...source, hints, onReading: (taken) => (reading = taken) });
  return { ...result, reading };
}

/** A folder's checksum covers the paths and the bytes of its files. */
export async function sha256Of(source: Source): Promise<string> {
  const hash = createHash('sha256');
  if (source.files) {
    for await (const file of source.files()) {
      if (!file.special) hash.update(`${pathInside(source, file)}\0${await sha256Of(file)}\0`);
    }
  } else for await (const chunk of await source.open()) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** The plain form of a path relative to a folder, or null if it leads out of the folder. */
export function innerPath(path: string): string | null {
  const plain = posix.normalize(path.replaceAll('\\', '/')).normalize('NFC');
  return /^(\/|[A-Za-z]:|\.\.(\/|$))/.test(plain) || plain.includes('\0') ? null : plain;
}

/** What systems and tools leave in folders: hidden files and folders, `__MACOSX`, Windows' thumbnails. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.[^/]|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini)$)/i.test(path);
}

/** The order of a folder's files, on every system: folder by folder, by code unit. */
export function comparePaths(a: string, b: string): number {
  const first = a.replaceAll('/', '\0');
  const second = b.replaceAll('/', '\0');
  return first < second ? -1 : Number(first > second);
}

export function nameInside(folder: Pick<Source, 'name'>, path: string): string {
  return `${folder.name.replace(/[/\\]+$/, '')}/${path}`;
}

/** The reverse of `nameInside`. */
export function pathInside(folder: Pick<Source, 'name'>, file: Source): string {
  return file.name.slice(nameInside(folder, '').length);
}
