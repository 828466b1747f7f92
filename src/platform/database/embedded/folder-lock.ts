import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { StartupError } from '../../startup-error.js';

interface FileLocks {
  tryLock(descriptor: number): boolean;
}

export class FolderInUse extends StartupError {}

/**
 * Creates the folder, takes it for this process, and returns the function that gives it back.
 * The lock is the operating system's, so it ends with the process however that dies. The file itself means
 * nothing and is never deleted: two starters could otherwise lock two different files of the same name.
 */
export function lockFolder(folder: string): () => void {
  let descriptor: number | undefined;
  try {
    // A native addon, loaded late so that platforms without one can still use a PostgreSQL server.
    // Its version 1.6.0 crashes Node 20.
    const locks = createRequire(import.meta.url)('fs-native-extensions') as FileLocks;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const opened = (descriptor = openSync(join(folder, 'lock'), 'a', 0o600));
    if (locks.tryLock(opened)) return () => closeSync(opened);
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    const cause = (error as Error).message.split('\n')[0];
    throw new StartupError(`The data folder ${folder} cannot be used (${cause}): choose another, or set DATABASE_URL.`);
  }
  closeSync(descriptor);
  throw new FolderInUse(
    `The data folder ${folder} is in use by another Palmares process: stop that one, or choose another folder.`,
  );
}
