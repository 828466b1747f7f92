import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from '@jest/globals';

export const findProgram = (name: string) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].map((folder) => join(folder, name)).find(existsSync);

/** CI has everything, so there a missing requirement is a failure, and no skip can go unnoticed. */
function skipping<Runner extends { skip }>(runner: Runner) {
  return (isMet: unknown, requirement: string): Runner => {
    if (isMet) return runner;
    if (process.env.CI) {
      test(`CI has ${requirement}`, () => {
        throw new Error(`These tests need ${requirement}.`);
      });
    }
    process.stderr.write(`Skipping the tests that need ${requirement}.\n`);
    return runner.skip;
  };
}

export const testIf = skipping(test);
export const describeIf = skipping(describe);
