import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeIf } from './requirements.js';

/** The path of a real data set. These sit beside the project, not in it. */
export function sharedData(name: string): string {
  return fileURLToPath(new URL(`../../../shared/data/${name}`, import.meta.url));
}

/** Like `describe`, for tests on a real data set. They belong to `npm test -- --all`, and `npm test` leaves them out. */
export function describeWithData(name: string): (title: string, body: () => void) => void {
  if (process.env.TEST_MAIN_ONLY) return () => undefined;
  return describeIf(existsSync(sharedData(name)), `the ${name} data set, in ${sharedData('')}`);
}
