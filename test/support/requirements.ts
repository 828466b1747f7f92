import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from '@jest/globals';

export const findProgram = (name: string) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].map((folder) => join(folder, name)).find(existsSync);

/** In CI, `npm test` counts a skipped test as failed: see `scripts/lib/counts.js`. */
function skipping<Runner extends { skip }>(runner: Runner) {
  return (isMet: unknown, requirement: string): Runner => {
    if (isMet) return runner;
    process.stderr.write(`Skipping the tests that need ${requirement}.\n`);
    return runner.skip;
  };
}

export const testIf = skipping(test);
export const describeIf = skipping(describe);
