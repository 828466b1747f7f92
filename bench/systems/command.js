import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLI } from '../lib/harness.js';

export async function palmares(args, { out }) {
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...args, '--json'], { cwd: out }).catch(
    ({ stdout, stderr }) => Promise.reject(new Error(`palmares ${args[0]} was refused: ${stdout}${stderr}`)),
  );
  return JSON.parse(stdout);
}

export const asSettings = (settings) =>
  Object.entries(settings).flatMap(([name, value]) => ['--set', `${name}=${value}`]);

/** Writes NAME.jsonl, has it checked, and gives its lines and what it cost. `task` has the options of both commands. */
export async function runSystem(name, args, task, options) {
  const file = `${name}.jsonl`;
  const { endpoint, concurrency = '1' } = options;
  const model = ['--endpoint', endpoint, '--model', options.model, '--concurrency', concurrency, '--timeout', '300'];
  const { usage, failed } = await palmares(['baseline', ...args, ...task, ...model, '--yes', '--out', file], options);
  await palmares(['check', file, ...task], options);
  const text = await readFile(join(options.out, file), 'utf8');
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const cost = `${usage.calls} calls (${usage.cached} more cached), ${usage.inputTokens} tokens in, ${usage.outputTokens} out`;
  return { text, lines, cost: failed > 0 ? `${cost}, ${failed} questions failed` : cost };
}
