import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from '@jest/globals';
import { describeIf } from './requirements.js';

/** The path of a real data set. These sit beside the project, not in it. */
export function sharedData(name: string): string {
  return fileURLToPath(new URL(`../../../shared/data/${name}`, import.meta.url));
}

/** A machine may have none of the data. One that has the folder must have each set, or CI fails. */
export function describeWithData(name: string): typeof describe | typeof describe.skip {
  if (existsSync(sharedData(''))) return describeIf(existsSync(sharedData(name)), `the ${name} data set`);
  process.stderr.write(`Skipping the tests on the ${name} data set: ${sharedData('')} is absent.\n`);
  return describe.skip;
}
