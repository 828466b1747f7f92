import { parentPort, workerData } from 'node:worker_threads';
import fc from 'fast-check';
import { mutationProperties } from './mutations.js';
import { roundTripProperties } from './round-trips.js';

const { seed, seconds, only } = workerData;
const CASES_A_ROUND = 20;
const announce = (name, bytes) => parentPort.postMessage({ reading: { name, bytes: Uint8Array.from(bytes) } });
const properties = new Map(
  Object.entries({ ...roundTripProperties(announce), ...(await mutationProperties(announce)) }).filter(([name]) =>
    name.includes(only),
  ),
);

const end = Date.now() + 1000 * seconds;
let round = 0;
do {
  for (const [name, { property, examples = [] }] of properties) {
    const result = await fc.check(property, { seed: seed + round, numRuns: CASES_A_ROUND, examples });
    if (!result.failed) continue;
    // Once more on the smallest failing case, so that it is the last file announced.
    await fc.check(property, { examples: [result.counterexample], numRuns: 1, endOnFailure: true });
    parentPort.postMessage({
      failure: `${result.errorInstance?.stack}\nAgain: --seconds 0 --seed ${seed + round} --only "${name}"`,
    });
    properties.delete(name);
  }
  round += 1;
} while (Date.now() < end && properties.size > 0);
parentPort.postMessage({ done: true });
