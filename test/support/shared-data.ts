import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from '@jest/globals';

/** The path of a real data set. These sit beside the project, not in it. */
export function sharedData(name: string): string {
  return fileURLToPath(new URL(`../../../shared/data/${name}`, import.meta.url));
}

export function describeWithData(name: string): typeof describe | typeof describe.skip {
  if (existsSync(sharedData(name))) return describe;
  process.stderr.write(`Skipping the tests on the ${name} data set: ${sharedData(name)} is absent.\n`);
  return describe.skip;
}
