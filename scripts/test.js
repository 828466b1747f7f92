// Installs, builds, lints, and runs the main tests; with --all, every test. Any other arguments go to Jest, and leave
// the linters out. The last line is the count.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBuilt } from './lib/build.js';
import { report, runNode, stopWithNpm } from './lib/commands.js';
import { countLine, countResults, isCi, unexpectedSkips } from './lib/counts.js';
import { ensureInstalled } from './lib/install.js';
import { lint } from './lib/lint.js';
import { OPTIMISE_LATE } from './lib/node-flags.js';

const JEST = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning', 'node_modules/jest/bin/jest.js'];

const given = process.argv.slice(2);
if (given.length === 0) process.env.TEST_MAIN_ONLY = '1';

async function runJest() {
  const folder = mkdtempSync(join(tmpdir(), 'palmares-jest-'));
  const file = join(folder, 'results.json');
  try {
    const jestSucceeded = await runNode(
      ...OPTIMISE_LATE,
      ...JEST,
      '--json',
      `--outputFile=${file}`,
      ...given.filter((one) => one !== '--all'),
    );
    return { jestSucceeded, results: existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function runChecks() {
  if (given.includes('--all')) return lint();
  return given.length === 0 ? lint({ withFormat: false }) : [];
}

async function runEverything() {
  await ensureInstalled();
  await ensureBuilt();
  // Side by side, since the tests leave a core idle now and then.
  const [failedChecks, outcome] = await Promise.all([runChecks(), runJest()]);
  if (!process.env.TEST_DATABASE_URL) console.log('Set TEST_DATABASE_URL to also run the API tests on PostgreSQL.');
  if (failedChecks.length > 0) console.log(`Failed checks: ${failedChecks.join(', ')}`);
  const inCi = isCi(process.env);
  if (inCi) for (const name of unexpectedSkips(outcome.results)) console.log(`Skipped, which fails in CI: ${name}`);
  return countResults({ ...outcome, failedChecks: failedChecks.length, inCi });
}

stopWithNpm();
const counts = await runEverything().catch((error) => {
  report(error);
  return { passed: 0, failed: 1 };
});
console.log(countLine(counts));
process.exitCode = counts.failed > 0 ? 1 : 0;
