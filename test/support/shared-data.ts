import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describeIf } from './requirements.js';

/** The path of a real data set. These sit beside the project, not in it. */
export function sharedData(name: string): string {
  return fileURLToPath(new URL(`../../../shared/data/${name}`, import.meta.url));
}

export const describeWithData = (name: string) =>
  describeIf(existsSync(sharedData(name)), `the ${name} data set, in ${sharedData('')}`);
