import { posix } from 'node:path';
import type { Budget } from '../archive/budget.js';
import { chunksOf, peek } from '../archive/bytes.js';
import { spool } from '../archive/spool.js';
import { gunzipped } from '../archive/gzip.js';
import { isOfficeFile, packingOf } from '../archive/packing.js';
import { tarEntries, tarPaths } from '../archive/tar.js';
import { openZip } from '../archive/zip-reader.js';
import { MAX_ARCHIVE_NESTING } from '../limits.js';
import { ARCHIVE_PROBLEMS } from '../messages/archive.js';
import { type ReportProblem, reportUnreadable, Unreadable } from '../report.js';
import { isClutter, nameInside, pathInside, type Source } from '../source.js';

/** A file of a corpus, unpacked. It can be opened until the next one is asked for. */
export interface CorpusFile {
  source: Source;
  head: Buffer;
  /** Inside the corpus; null for a file given alone. */
  path: string | null;
}

/** What one pass through a corpus's files shares. */
export interface Walk {
  budget: Budget;
  reportIn(file: string): ReportProblem;
  /** A tar is not listed before it is read, unless the id of a document may depend on its other entries. */
  inOnePass?: boolean;
}

/** Such a file names its documents itself. */
const SHARD = /\.(jsonl?|ndjson|sgml?|[ct]sv)(\.gz)?$/i;
const BESIDE_BEIR_CORPUS = /^(|.*\/)(queries\.jsonl(\.gz)?|qrels\/[^/]+|qrels\.\w+)$/;

interface Place {
  path: string | null;
  depth: number;
}

type PlaceOf = (path: string) => Place | null;

/** Goes through folders and archives. What cannot be opened is reported, and the rest goes on. */
export async function* filesOf(
  source: Source,
  walk: Walk,
  place: Place = { path: null, depth: 0 },
): AsyncGenerator<CorpusFile> {
  const report = walk.reportIn(source.name);
  try {
    if (source.special) report(ARCHIVE_PROBLEMS['skipped-entry']());
    else if (source.files) yield* inFolder(source, source.files, walk);
    else yield* inFile(source, walk, place);
  } catch (failure) {
    reportUnreadable(failure, report);
  }
}

async function* inFolder(folder: Source, files: () => AsyncIterable<Source>, walk: Walk): AsyncGenerator<CorpusFile> {
  const paths: string[] = [];
  for await (const file of files()) {
    walk.budget.addEntries(1);
    paths.push(pathInside(folder, file));
  }
  const isAside = besideBeirCorpus(paths);
  for await (const file of files()) {
    const path = pathInside(folder, file);
    if (walk.budget.exhausted) return;
    if (!isAside(path)) yield* filesOf(file, walk, { path, depth: 0 });
  }
}

async function* inFile(file: Source, walk: Walk, { path, depth }: Place): AsyncGenerator<CorpusFile> {
  const { head, source } = await peek(file);
  const packing = packingOf(head);
  if (packing === null) return yield { source, head, path };
  if (depth === MAX_ARCHIVE_NESTING) throw new Unreadable(ARCHIVE_PROBLEMS['archive-too-deep'](MAX_ARCHIVE_NESTING));
  const inside = { path: path?.replace(/\.gz$/i, '') ?? null, depth: depth + 1 };
  if (packing === 'gzip') yield* inFile(gunzipped(source, walk.budget), walk, inside);
  else if (packing === 'tar') yield* inTar(source, walk, inside);
  else yield* inZip({ source, head, path }, walk, inside);
}

async function* inTar(archive: Source, walk: Walk, place: Place): AsyncGenerator<CorpusFile> {
  const listed = async (): Promise<PlaceOf> => placesIn(await tarPaths(archive, walk.budget), place);
  let placeOf = walk.inOnePass ? null : await listed();
  for await (const { path, special, chunks } of tarEntries(archive, walk.inOnePass ? walk.budget : undefined)) {
    const name = nameInside(archive, path);
    if (!SHARD.test(path) || BESIDE_BEIR_CORPUS.test(path)) placeOf ??= await listed();
    const inner = placeOf ? placeOf(path) : { ...place, path };
    if (walk.budget.exhausted) return;
    if (special) walk.reportIn(name)(ARCHIVE_PROBLEMS['skipped-entry']());
    if (special || inner === null) continue;
    const kept = await spool(chunks);
    try {
      yield* filesOf({ name, open: () => kept.read(0, kept.size) }, walk, inner);
    } finally {
      await kept.close();
    }
  }
}

async function* inZip(archive: CorpusFile, walk: Walk, place: Place): AsyncGenerator<CorpusFile> {
  const kept = await spool(chunksOf(archive.source));
  try {
    const zip = await openZip(kept, walk.budget);
    if (isOfficeFile(zip.paths)) return yield archive;
    const paths = zip.paths.filter((path) => !isClutter(path));
    const placeOf = placesIn(paths, place);
    for (const path of paths) {
      const inner = placeOf(path);
      if (walk.budget.exhausted) return;
      if (inner !== null) yield* filesOf(zip.file(path, nameInside(archive.source, path)), walk, inner);
    }
  } finally {
    await kept.close();
  }
}

/**
 * An archive that holds a single folder stands for that folder, so that compressing a corpus changes no id. One inside
 * the corpus is read as if it were extracted where it lies. Null for an entry that is left aside.
 */
function placesIn(paths: readonly string[], archive: Place): PlaceOf {
  const top = /^[^/]*\//.exec(paths[0] ?? '')?.[0] ?? '';
  const wrapper = archive.path === null && paths.every((path) => path.startsWith(top)) ? top : '';
  const folder = posix.dirname(archive.path ?? '');
  const isAside = besideBeirCorpus(paths);
  return (path) => (isAside(path) ? null : { ...archive, path: posix.join(folder, path.slice(wrapper.length)) });
}

/** BEIR's queries have the same shape as its documents: only their place tells them apart. */
function besideBeirCorpus(paths: readonly string[]): (path: string) => boolean {
  const folders = new Set(paths.map((path) => /^(|.*\/)corpus\.jsonl(\.gz)?$/.exec(path)?.[1]));
  folders.delete(undefined);
  return (path) => folders.has(BESIDE_BEIR_CORPUS.exec(path)?.[1]);
}
