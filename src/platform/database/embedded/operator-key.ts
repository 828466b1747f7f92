import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A server that holds the embedded database leaves its address and a key in the data folder. Whoever can read them
 * could read the database's files too, and may back it up through the server.
 */
export interface OperatorKey {
  url: string;
  token: string;
}

const fileIn = (folder: string): string => join(folder, 'server.json');

export function removeOperatorKey(folder: string): void {
  rmSync(fileIn(folder), { force: true });
}

export function writeOperatorKey(folder: string, key: OperatorKey): void {
  removeOperatorKey(folder);
  writeFileSync(fileIn(folder), JSON.stringify(key), { mode: 0o600, flag: 'wx' });
}

export function readOperatorKey(folder: string): OperatorKey | null {
  try {
    return JSON.parse(readFileSync(fileIn(folder), 'utf8')) as OperatorKey;
  } catch {
    return null;
  }
}
