import { isUtf8 } from 'node:buffer';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import iconv from 'iconv-lite';
import yauzl from 'yauzl';
import { ARCHIVE_PROBLEMS } from '../messages/archive.js';
import { Unreadable } from '../report.js';
import { comparePaths, innerPath, type Source } from '../source.js';
import type { Budget } from './budget.js';
import { type Archive, blockReader, streamOf } from './bytes.js';

/** What starts an entry's content, and what starts its line in the list at the end. */
const STORED_ENTRY = 'PK\x03\x04';
const LISTED_ENTRY = 'PK\x01\x02';
const MAC_CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|\._[^/]*$)/;
/** Links, pipes, devices and sockets, as Unix file types. */
const SPECIAL_TYPES = new Set([0o12, 0o01, 0o02, 0o06, 0o14]);
/** An entry's other fields are dropped, since there may be a million entries. */
const KEPT_FIELDS = [
  'generalPurposeBitFlag',
  'compressionMethod',
  'compressedSize',
  'uncompressedSize',
  'relativeOffsetOfLocalHeader',
  'externalFileAttributes',
  'crc32',
] as const;

export interface Zip {
  /** The files, in the order of their paths. */
  paths: string[];
  /** The source's stream fails with `Unreadable` if the entry is damaged. */
  file(path: string, name: string): Source | null;
}

class ArchiveReader extends yauzl.RandomAccessReader {
  private storageFailure: Error | null = null;
  private readonly range: ReturnType<typeof blockReader>;

  constructor(archive: Archive) {
    super();
    this.range = blockReader(archive);
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return streamOf(this.chunks(start, end));
  }

  /** Headers are read without the three streams that yauzl would make for each. */
  override read(
    target: Buffer,
    offset: number,
    length: number,
    start: number,
    done: (failure: Error | null) => void,
  ): void {
    const copy = async (): Promise<void> => {
      let copied = 0;
      for await (const chunk of this.chunks(start, start + length)) copied += chunk.copy(target, offset + copied);
      if (copied < length) throw new Error('unexpected end of file');
    };
    copy().then(() => done(null), done);
  }

  async signatureAt(start: number): Promise<string> {
    let signature = '';
    for await (const chunk of this.chunks(start, start + 4)) signature += chunk.toString('latin1');
    return signature;
  }

  /** A failure of the storage is not the archive's fault, and must not be reported as one. */
  explain(failure: unknown): Error {
    if (failure instanceof Unreadable) return failure;
    return this.storageFailure ?? new Unreadable(ARCHIVE_PROBLEMS['invalid-archive']((failure as Error).message));
  }

  private async *chunks(start: number, end: number): AsyncGenerator<Buffer> {
    const chunks = this.range(start, end);
    for (;;) {
      const next = await chunks.next().catch((failure: Error) => Promise.reject((this.storageFailure = failure)));
      if (next.done) return;
      yield next.value;
    }
  }
}

/** Reads a zip's list of entries. Throws `Unreadable`. */
export async function openZip(archive: Archive, budget: Budget): Promise<Zip> {
  const reader = new ArchiveReader(archive);
  try {
    const zip = await openDirectory(reader, archive.size);
    budget.addEntries(zip.entryCount);
    const entries = await entriesOf(zip, reader, budget);
    // An entry that inflates past its declared size fails at that byte, so the declared sizes bound the real ones.
    const declared = [...entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    budget.addBytes(declared);
    budget.checkInflation(archive.size, declared);
    return {
      paths: [...entries.keys()].sort(comparePaths),
      file(path, name): Source | null {
        const entry = entries.get(path);
        if (entry === undefined) return null;
        const source: Source = { name, open: () => streamOf(contentOf(zip, entry, path, reader)) };
        return SPECIAL_TYPES.has(entry.externalFileAttributes >>> 28) ? { ...source, special: true } : source;
      },
    };
  } catch (failure) {
    throw reader.explain(failure);
  }
}

async function openDirectory(reader: ArchiveReader, size: number): Promise<yauzl.ZipFile> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false, validateEntrySizes: true };
  try {
    return await new Promise((resolve, reject) => {
      yauzl.fromRandomAccessReader(reader, size, options, (failure, zip) => (failure ? reject(failure) : resolve(zip)));
    });
  } catch (failure) {
    // The list of entries comes last, so a zip that starts well and has none was cut short.
    const isCut =
      (await reader.signatureAt(0)) === STORED_ENTRY && /end of central|comment length/i.test(String(failure));
    throw isCut ? new Unreadable(ARCHIVE_PROBLEMS['truncated-archive']()) : failure;
  }
}

/**
 * Past 65,535 entries, macOS writes a count that has wrapped round. So once the count is reached, what follows in the
 * list tells whether there is one more.
 */
async function readNextEntry(zip: yauzl.ZipFile, reader: ArchiveReader, budget: Budget): Promise<void> {
  if (zip.entriesRead === zip.entryCount && (await reader.signatureAt(Number(zip.readEntryCursor))) === LISTED_ENTRY) {
    budget.addEntries(1);
    zip.entryCount += 1;
  }
  zip.readEntry();
}

function entriesOf(zip: yauzl.ZipFile, reader: ArchiveReader, budget: Budget): Promise<Map<string, yauzl.Entry>> {
  return new Promise((resolve, reject) => {
    const entries = new Map<string, yauzl.Entry>();
    zip.on('error', reject).on('end', () => resolve(entries));
    zip.on('entry', (entry: yauzl.Entry) => {
      // macOS writes UTF-8 names without the flag that says so; Windows writes them in its Western DOS code page.
      const name = iconv.decode(entry.fileNameRaw, isUtf8(entry.fileNameRaw) ? 'utf8' : 'cp850');
      const path = innerPath(name);
      if (path === null) return reject(new Unreadable(ARCHIVE_PROBLEMS['unsafe-entry'](name)));
      if (entries.has(path)) return reject(new Unreadable(ARCHIVE_PROBLEMS['duplicate-entry'](name)));
      if (entry.isEncrypted()) return reject(new Unreadable(ARCHIVE_PROBLEMS['encrypted-archive']()));
      if (!path.endsWith('/') && !MAC_CLUTTER.test(path)) {
        const kept = new yauzl.Entry();
        for (const field of KEPT_FIELDS) kept[field] = entry[field];
        entries.set(path, kept);
      }
      readNextEntry(zip, reader, budget).catch(reject);
    });
    readNextEntry(zip, reader, budget).catch(reject);
  });
}

async function* contentOf(
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
  path: string,
  reader: ArchiveReader,
): AsyncGenerator<Buffer> {
  let checksum = 0;
  try {
    for await (const chunk of await promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip))(entry)) {
      checksum = crc32(chunk as Buffer, checksum);
      yield chunk as Buffer;
    }
  } catch (failure) {
    throw reader.explain(failure);
  }
  if (checksum !== entry.crc32) throw new Unreadable(ARCHIVE_PROBLEMS['invalid-archive'](`CRC-32: ${path}`));
}
