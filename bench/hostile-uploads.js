// Usage: node bench/hostile-uploads.js. Checks 20 MB runs of hostile but legal content as the server does, and gives the
// longest time for which other requests would wait, as a ratio to that of an honest run of the same size.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { defaultRules } from '../dist/src/evaluation/rules.js';
import { fileSource } from '../dist/src/formats/disk.js';
import { checkRun } from '../dist/src/kinds/qa/check-run.js';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SIZE = 20e6;
const HEADER = 'question\tanswer\n';
const numbered = (count, write) => Array.from({ length: count }, (_, index) => write(index));
const RUNS = {
  'honest run': () => HEADER + numbered(1e5, (n) => `${n % 2e4}\t${n} ${'word '.repeat(37)}\n`).join(''),
  'a million one-cell rows': () => HEADER + 'x\n'.repeat(999_999),
  'a million answers to one question': () => HEADER + numbered(999_999, (n) => `1\t${n}\n`).join(''),
  'blank lines': () => HEADER + '\n'.repeat(SIZE),
  'one huge cell': () => `${HEADER}1\t${'é '.repeat(SIZE / 3)}\n`,
  'one row of empty cells': () => `${HEADER}1${'\t'.repeat(SIZE)}x\n`,
  'a header of two million names': () => `question\t${numbered(2e6, (n) => `c${n}`).join('\t')}\n1\n`,
  'deep JSON': () => `{"question":"1","answer":${'['.repeat(SIZE / 2)}${']'.repeat(SIZE / 2)}}`,
  'wide JSON': () => `{"question":"1","answer":[${'{},'.repeat(SIZE / 3)}{}]}`,
  'a million lines of broken JSON': () => `{"question":"1","answer":"x"}\n${'{\n'.repeat(999_999)}`,
};

const blank = {
  type: 'factual',
  text: '?',
  expectedCount: null,
  answers: [],
  rewordingOf: null,
  withdrawn: null,
  tags: {},
};
const questions = numbered(2e4, (n) => ({ id: String(n), ...blank }));
const task = { setup: { hasDocuments: false, language: 'fr', rules: defaultRules(false) }, questions, documents: null };
const folder = mkdtempSync(join(tmpdir(), 'palmares-bench-'));
let baseline;
for (const [name, write] of Object.entries(RUNS)) {
  if (baseline && !name.includes(process.argv[2] ?? '')) continue;
  writeFileSync(join(folder, 'run'), write());
  const delay = monitorEventLoopDelay();
  delay.enable();
  await setTimeout(20);
  const start = performance.now();
  const { problems } = await checkRun(fileSource(join(folder, 'run')), task);
  const seconds = (performance.now() - start) / 1000;
  await setTimeout(20);
  delay.disable();
  baseline ??= delay.max;
  const stall = `${(delay.max / 1e9).toFixed(2)} s (${(delay.max / baseline).toFixed(1)}×)`;
  console.log(`${name}: longest wait ${stall}, ${seconds.toFixed(1)} s in all, ${problems[0]?.code ?? 'accepted'}`);
}
rmSync(folder, { recursive: true });
