import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { unaccent } from '@electric-sql/pglite/contrib/unaccent';

/** The internals of Emscripten's file system that `enableFsync` relies on. A test watches them. */
interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
}

/** Opens the database in `folder`, creating it if need be, so that a commit is on disk when it returns. */
export async function openDurableEngine(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await create(folder);
  const engine = await PGlite.create({
    dataDir: `file://${folder}`,
    extensions: { pg_trgm, unaccent },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      '-c',
      'fsync=on',
      '-c',
      'wal_sync_method=fsync',
    ],
  });
  enableFsync(engine);
  // Recovery from a crash ran before fsync worked.
  syncTree(folder);
  return engine;
}

/** Built under another name, then renamed: an interrupted first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  const engine = await PGlite.create({ dataDir: `file://${draft}` });
  await engine.close();
  syncTree(draft);
  fs.renameSync(draft, folder);
  syncPath(dirname(folder));
}

/** As shipped, PGlite answers PostgreSQL's fsync calls without doing anything. */
function enableFsync(engine: PGlite): void {
  const { NODEFS } = engine.Module as unknown as { NODEFS: NodeFileSystem };
  NODEFS.stream_ops.fsync = (stream): number => {
    try {
      if (stream.nfd === undefined) syncPath(NODEFS.realPath(stream.node));
      else fs.fsyncSync(stream.nfd);
      return 0;
    } catch (error) {
      // PGlite would swallow the exception. Like PostgreSQL, end the engine rather than acknowledge what the disk refused.
      fs.writeSync(2, `The embedded database cannot write to disk: ${(error as Error).message}\n`);
      process.exit(1);
    }
  };
}

function syncTree(folder: string): void {
  for (const entry of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) syncPath(join(folder, entry));
  syncPath(folder);
}

function syncPath(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  if (isFolder && process.platform === 'win32') return;
  const descriptor = fs.openSync(path, isFolder ? 'r' : 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
