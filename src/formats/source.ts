import type { Readable } from 'node:stream';

/** A file, wherever its bytes are: on disk, in the database or in an archive. It can be opened many times. */
export interface Source {
  /** What problems call it. */
  name: string;
  open(): Readable | Promise<Readable>;
}

/** A folder on disk or in an archive. */
export interface Folder {
  /** Null when the path names no file inside the folder. */
  file(path: string): Promise<Source | null>;
}
