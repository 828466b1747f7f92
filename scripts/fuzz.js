// Usage: node scripts/fuzz.js [--seconds 120] [--seed N] [--only TEXT]. Runs the file formats' property tests on the built
// server, in rounds, until the time is up. They run in a thread of their own, so that a hang can be seen from here.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';

const HANG_MS = 20_000;
const option = (value) => ({ type: 'string', default: String(value) });
const { values } = parseArgs({ options: { seconds: option(120), seed: option(randomInt(2 ** 30)), only: option('') } });
const workerData = { seconds: Number(values.seconds), seed: Number(values.seed), only: values.only };
console.log(`Seed ${workerData.seed}, for ${workerData.seconds} s.`);

const worker = new Worker(new URL('../test/fuzz/worker.js', import.meta.url), {
  workerData,
  resourceLimits: { maxOldGenerationSizeMb: 256 },
});
let last = { name: 'start', bytes: [] };
let files = 0;
let failures = 0;
let finished = false;

function fail(cause) {
  failures += 1;
  console.error(
    `\n${last.name}: ${cause}\nIts bytes, in Latin-1: ${JSON.stringify(Buffer.from(last.bytes).toString('latin1'))}`,
  );
}

const watchdog = setTimeout(() => void worker.terminate(), HANG_MS);
worker.on('message', ({ reading, failure, done }) => {
  watchdog.refresh();
  if (reading) {
    last = reading;
    files = files + 1;
  }
  if (failure) fail(failure);
  finished ||= done;
});
worker.on('error', (error) => console.error(error));
worker.on('exit', () => {
  clearTimeout(watchdog);
  if (!finished) fail('the reader crashed, or never answered.');
  console.log(`${files} files read, ${failures} failures.`);
  process.exitCode = failures > 0 || files === 0 ? 1 : 0;
});
