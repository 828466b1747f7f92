import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { decodeFileName } from '../encoding.js';
import { ARCHIVE_PROBLEMS } from '../messages/archive.js';
import { Unreadable } from '../report.js';
import { comparePaths, innerPath, type Source } from '../source.js';
import { Budget } from './budget.js';
import { type Archive, BLOCK_BYTES, streamOf } from './bytes.js';

/** The signatures of an entry's content, and of its line in the list at the end of the zip. */
const STORED_ENTRY = 'PK\x03\x04';
const LISTED_ENTRY = 'PK\x01\x02';
const MAC_CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|\._[^/]*$)/;
/** Links, pipes, devices and sockets, as Unix file types. */
const SPECIAL_TYPES = new Set([0o12, 0o01, 0o02, 0o06, 0o14]);
const CACHED_BLOCKS = 16;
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
  has(path: string): boolean;
  /** One of `paths`. The source's stream fails with `Unreadable` if the entry is damaged. */
  file(path: string, name?: string): Source;
}

/** Reads by blocks and keeps the last few: a zip of small files would otherwise cost several queries a file. */
class ArchiveReader extends yauzl.RandomAccessReader {
  private storageFailure: Error | null = null;
  private readonly blocks = new Map<number, Buffer>();

  constructor(private readonly archive: Archive) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return streamOf(this.chunks(start, end));
  }

  /** Headers are read without the three streams that yauzl would make for each. */
  override read(target: Buffer, offset: number, length: number, start: number, done: ReadCallback): void {
    this.bytesAt(start, length).then((bytes) => done(null, bytes.copy(target, offset)), done);
  }

  async hasSignature(signature: string, start: number): Promise<boolean> {
    return (await this.bytesAt(start, signature.length)).toString('latin1') === signature;
  }

  /** A failure of the storage is not the archive's fault, and must not be reported as one. */
  explain(failure: unknown): Error {
    if (failure instanceof Unreadable) return failure;
    return this.storageFailure ?? new Unreadable(ARCHIVE_PROBLEMS['invalid-archive']((failure as Error).message));
  }

  private async bytesAt(start: number, length: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.chunks(start, start + length)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  private async *chunks(start: number, end: number): AsyncGenerator<Buffer> {
    for (let at = start; at >= 0 && at < Math.min(end, this.archive.size);) {
      const first = at - (at % BLOCK_BYTES);
      const block = this.blocks.get(first) ?? (await this.fetchBlock(first));
      yield block.subarray(at - first, end - first);
      at = first + BLOCK_BYTES;
    }
  }

  private async fetchBlock(start: number): Promise<Buffer> {
    const { archive, blocks } = this;
    const stream = archive.read(start, Math.min(start + BLOCK_BYTES, archive.size));
    const block = await buffer(stream.on('error', (failure) => (this.storageFailure = failure)));
    blocks.set(start, block);
    if (blocks.size > CACHED_BLOCKS) blocks.delete(blocks.keys().next().value as number);
    return block;
  }
}

type ReadCallback = (failure: Error | null, bytesRead?: number) => void;

/** Reads a zip's list of entries. Throws `Unreadable`. */
export async function openZip(archive: Archive, budget = new Budget()): Promise<Zip> {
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
      has: (path) => entries.has(path),
      file(path, name = path): Source {
        const entry = entries.get(path) as yauzl.Entry;
        const source: Source = { name, open: () => streamOf(contentOf(zip, entry, path, reader)) };
        return SPECIAL_TYPES.has(entry.externalFileAttributes >>> 28) ? { ...source, special: true } : source;
      },
    };
  } catch (failure) {
    throw reader.explain(failure);
  }
}

/** Inflates these entries, so that a damaged one, or a link, is refused before any is used. Throws `Unreadable`. */
export async function verifyEntries(zip: Zip, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const source = zip.file(path);
    if (source.special) throw new Unreadable(ARCHIVE_PROBLEMS['unsafe-entry'](path));
    await finished((await source.open()).resume());
  }
}

async function openDirectory(reader: ArchiveReader, size: number): Promise<yauzl.ZipFile> {
  try {
    return await yauzl.fromRandomAccessReaderPromise(reader, size, { autoClose: false, decodeStrings: false });
  } catch (failure) {
    // The list of entries comes last, so a zip that starts well and has none was cut short.
    const isCut =
      /end of central|comment length/i.test(String(failure)) && (await reader.hasSignature(STORED_ENTRY, 0));
    throw isCut ? new Unreadable(ARCHIVE_PROBLEMS['truncated-archive']()) : failure;
  }
}

async function entriesOf(zip: yauzl.ZipFile, reader: ArchiveReader, budget: Budget): Promise<Map<string, yauzl.Entry>> {
  // Past 65,535 entries, macOS writes a count that has wrapped round. So the list itself tells if there is one more.
  async function correctCount(): Promise<void> {
    if (zip.entriesRead < zip.entryCount) return;
    if (!(await reader.hasSignature(LISTED_ENTRY, Number(zip.readEntryCursor)))) return;
    budget.addEntries(1);
    zip.entryCount += 1;
  }
  const entries = new Map<string, yauzl.Entry>();
  await correctCount();
  for await (const entry of zip.eachEntry()) {
    // macOS writes UTF-8 names without the flag that says so; Windows writes them in its Western DOS code page.
    const name = decodeFileName(entry.fileNameRaw, 'cp850');
    const path = innerPath(name);
    if (path === null) throw new Unreadable(ARCHIVE_PROBLEMS['unsafe-entry'](name));
    if (entries.has(path)) throw new Unreadable(ARCHIVE_PROBLEMS['duplicate-entry'](name));
    if (entry.isEncrypted()) throw new Unreadable(ARCHIVE_PROBLEMS['encrypted-archive']());
    if (!path.endsWith('/') && !MAC_CLUTTER.test(path)) {
      const kept = new yauzl.Entry();
      for (const field of KEPT_FIELDS) kept[field] = entry[field];
      entries.set(path, kept);
    }
    await correctCount();
  }
  return entries;
}

async function* contentOf(
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
  path: string,
  reader: ArchiveReader,
): AsyncGenerator<Buffer> {
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk as Buffer, checksum);
      yield chunk as Buffer;
    }
  } catch (failure) {
    throw reader.explain(failure);
  }
  if (checksum !== entry.crc32) throw new Unreadable(ARCHIVE_PROBLEMS['invalid-archive'](`CRC-32: ${path}`));
}
