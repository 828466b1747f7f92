import { run, TSC } from './commands.js';
import { isCi } from './counts.js';
import { OPTIMISE_LATE } from './node-flags.js';

const cachedIn = (name) => ['--cache', '--cache-location', `node_modules/.cache/${name}/results`];

const CHECKS = {
  ESLint: ['node_modules/eslint/bin/eslint.js', '--max-warnings', '0', ...cachedIn('eslint'), '.'],
  Prettier: ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', ...cachedIn('prettier'), '.'],
  'Server types': [TSC, '-p', 'tsconfig.json', '--noEmit'],
  'UI types': [TSC, '-p', 'judging-ui/tsconfig.json'],
};

const PYTHON_CHECKS = {
  Ruff: ['ruff', 'check', '--quiet', '.'],
  'Python format': ['ruff', 'format', '--check', '--quiet', '.'],
  'Python types': ['mypy', '--strict', '--no-error-summary', '--cache-dir', 'node_modules/.cache/mypy', 'src'],
};

/** Null if the program is not installed, which only CI counts as a failure. */
async function passesPythonCheck([program, ...parameters]) {
  try {
    return await run(program, parameters);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    console.log(`${program} is not installed.`);
    return isCi(process.env) ? false : null;
  }
}

/** Runs the checks, one at a time, and returns the names of those that failed. */
export async function lint({ withFormat = true } = {}) {
  const failed = [];
  for (const [name, command] of Object.entries(CHECKS)) {
    if (name === 'Prettier' && !withFormat) continue;
    const passed = await run(process.execPath, [...OPTIMISE_LATE, ...command], { givesWay: true });
    console.log(`${name}: ${passed ? 'ok' : 'FAILED'}`);
    if (!passed) failed.push(name);
  }
  for (const [name, command] of Object.entries(PYTHON_CHECKS)) {
    const passed = await passesPythonCheck(command);
    console.log(`${name}: ${passed === null ? 'skipped' : passed ? 'ok' : 'FAILED'}`);
    if (passed === false) failed.push(name);
  }
  return failed;
}
