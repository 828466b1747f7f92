import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';

/** Replies by the digest of their request, which covers the endpoint's address and the model, and never the key. */
export interface ReplyCache {
  /** Undefined if it has none. */
  get(digest: string): Promise<unknown>;
  set(digest: string, body: unknown): Promise<void>;
}

export function cacheFolder(): string {
  const { XDG_CACHE_HOME: folder = '' } = process.env;
  return join(isAbsolute(folder) ? folder : join(homedir(), '.cache'), 'palmares', 'replies');
}

/** One file a reply, whole or absent: a kill loses only the calls in flight, and commands can share the folder. */
export class FolderCache implements ReplyCache {
  constructor(
    private readonly folder: string,
    /** The reply has been paid for, so the work goes on. */
    private readonly onWriteFailure: (failure: NodeJS.ErrnoException) => void,
  ) {}

  private fileOf(digest: string): string {
    return join(this.folder, digest.slice(0, 2), `${digest.slice(2)}.json`);
  }

  async get(digest: string): Promise<unknown> {
    try {
      return JSON.parse(await readFile(this.fileOf(digest), 'utf8'));
    } catch {
      // A damaged file counts as none, and is replaced.
      return undefined;
    }
  }

  async set(digest: string, body: unknown): Promise<void> {
    const file = this.fileOf(digest);
    const draft = `${file}.${randomUUID()}.part`;
    try {
      // A reply may quote a question under embargo.
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFile(draft, JSON.stringify(body), { mode: 0o600 });
      await rename(draft, file);
    } catch (failure) {
      this.onWriteFailure(failure as NodeJS.ErrnoException);
    }
  }
}
