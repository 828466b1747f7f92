import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { type PassThrough, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import iconv from 'iconv-lite';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { CAMPAIGN_FILE } from './campaign-file.js';
import { ARCHIVE_LIMITS, type ArchiveLimits } from './limits.js';
import { ARCHIVE_PROBLEMS } from './messages/archive.js';
import { CAMPAIGN_PROBLEMS } from './messages/campaign.js';
import type { Problem } from './problem.js';
import { ProblemList, type Report, Unreadable } from './report.js';
import { type Folder, innerPath, type Source } from './source.js';

export interface Archive {
  size: number;
  /** `end` is exclusive. */
  read(start: number, end: number): Readable;
}

const MAC_CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|\._[^/]*$)/;

class ArchiveReader extends yauzl.RandomAccessReader {
  /** A failure of the storage is not the archive's fault, and must not be reported as one. */
  storageFailure: Error | null = null;

  constructor(private readonly archive: Archive) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { size } = this.archive;
    if (start < 0 || start >= size) return Readable.from([], { objectMode: false });
    return this.archive.read(start, Math.min(end, size)).on('error', (failure) => (this.storageFailure ??= failure));
  }
}

/**
 * Opens a zipped campaign without writing anything to disk. The folder's root is where campaign.yaml is.
 * Every entry is inflated once here, so that a damaged or oversized archive is refused before any of it is used.
 */
export async function zipFolder(
  archive: Archive,
  limits: ArchiveLimits = ARCHIVE_LIMITS,
): Promise<{ folder: Folder | null; problems: Problem[] }> {
  const problems = new ProblemList('zip');
  const reader = new ArchiveReader(archive);
  try {
    const zip = await openZip(reader, archive.size);
    if (zip.entryCount > limits.entries) throw new Unreadable(ARCHIVE_PROBLEMS['too-many-entries'](limits.entries));
    const files = filesByPath(await listEntries(zip), problems.report);
    if (problems.errorCount > 0) return { folder: null, problems: problems.sorted() };
    const root = rootOf([...files.keys()]);
    await verify(zip, files, limits.inflatedBytes);
    const file = (path: string): Promise<Source | null> => {
      const name = innerPath(path);
      const entry = name === null ? undefined : files.get(posix.join(root, name));
      return Promise.resolve(name !== null && entry ? { name, open: () => openEntry(zip, entry) } : null);
    };
    return { folder: { file }, problems: [] };
  } catch (failure) {
    if (reader.storageFailure) throw reader.storageFailure;
    const { message } = failure as Error;
    problems.report(failure instanceof Unreadable ? failure.finding : ARCHIVE_PROBLEMS['invalid-archive'](message));
    return { folder: null, problems: problems.sorted() };
  }
}

/** Sources are opened one at a time, as the archive is read. If one fails, so does the stream. */
export function writeZip(entries: { path: string; source: Source }[]): Readable {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (failure: Error): void => void output.destroy(failure);
  zip.on('error', fail);
  for (const { path, source } of entries) {
    zip.addReadStreamLazy(path, (opened) => {
      Promise.resolve()
        .then(() => source.open())
        .then((stream) => opened(null, stream.on('error', fail)), fail);
    });
  }
  zip.end();
  return output;
}

function openZip(reader: ArchiveReader, size: number): Promise<yauzl.ZipFile> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false, validateEntrySizes: true };
  return new Promise((resolve, reject) => {
    yauzl.fromRandomAccessReader(reader, size, options, (failure, zip) => (failure ? reject(failure) : resolve(zip)));
  });
}

function openEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Readable> {
  return promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip))(entry);
}

function listEntries(zip: yauzl.ZipFile): Promise<yauzl.Entry[]> {
  return new Promise((resolve, reject) => {
    const entries: yauzl.Entry[] = [];
    zip.on('error', reject).on('end', () => resolve(entries));
    zip.on('entry', (entry: yauzl.Entry) => {
      entries.push(entry);
      zip.readEntry();
    });
    zip.readEntry();
  });
}

function filesByPath(entries: readonly yauzl.Entry[], report: Report): Map<string, yauzl.Entry> {
  const files = new Map<string, yauzl.Entry>();
  for (const entry of entries) {
    // macOS writes UTF-8 names without the flag that says so; Windows writes them in its Western DOS code page.
    const name = iconv.decode(entry.fileNameRaw, isUtf8(entry.fileNameRaw) ? 'utf8' : 'cp850');
    const path = innerPath(name);
    const isLink = entry.externalFileAttributes >>> 28 === 0b1010;
    if (path === null || isLink) report(ARCHIVE_PROBLEMS['unsafe-entry'](name));
    else if (files.has(path)) report(ARCHIVE_PROBLEMS['duplicate-entry'](name));
    else if (!path.endsWith('/') && !MAC_CLUTTER.test(path)) files.set(path, entry);
  }
  return files;
}

function rootOf(paths: readonly string[]): string {
  const depthOf = (path: string): number => path.split('/').length;
  const found = paths.filter((path) => posix.basename(path) === CAMPAIGN_FILE).sort((a, b) => depthOf(a) - depthOf(b));
  const [first] = found;
  if (first === undefined) throw new Unreadable(CAMPAIGN_PROBLEMS['no-campaign-file']());
  const highest = found.filter((path) => depthOf(path) === depthOf(first));
  if (highest.length > 1) throw new Unreadable(ARCHIVE_PROBLEMS['several-campaigns'](highest));
  return posix.dirname(first);
}

/** An entry that inflates past its declared size fails at that byte, so the declared sizes bound the real ones. */
async function verify(zip: yauzl.ZipFile, files: ReadonlyMap<string, yauzl.Entry>, limit: number): Promise<void> {
  const declared = [...files.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (declared > limit) throw new Unreadable(ARCHIVE_PROBLEMS['archive-too-large'](limit));
  for (const [path, entry] of files) {
    let checksum = 0;
    for await (const chunk of await openEntry(zip, entry)) checksum = crc32(chunk as Buffer, checksum);
    if (checksum !== entry.crc32) throw new Unreadable(ARCHIVE_PROBLEMS['invalid-archive'](`CRC-32: ${path}`));
  }
}
