// Runs every reference system on a real model, through the command, and prints the figures of docs/baseline.md.
// Replies are cached, so a second run, or one with more parts, repeats no call.
import { mkdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { maskedProbes } from './systems/masked.js';
import { conditions, methods, retrieval } from './systems/piaf.js';
import { stories } from './systems/stories.js';

const PARTS = { retrieval, conditions, methods, stories, probes: ({ python }) => maskedProbes({ python }) };
const USAGE = `Usage: node bench/systems.js piaf-v1.0.json --out DIR --endpoint URL --model NAME --embedding-model NAME
  [--embedding-endpoint URL] [--python PROGRAM] [--questions 100] [--concurrency 1] [--only ${Object.keys(PARTS).join(',')}]`;

const texts = [
  'out',
  'endpoint',
  'model',
  'embedding-endpoint',
  'embedding-model',
  'python',
  'only',
  'questions',
  'concurrency',
];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(texts.map((name) => [name, { type: 'string' }])),
});
const parts = values.only?.split(',') ?? Object.keys(PARTS);
const isComplete = ['out', 'endpoint', 'model', 'embedding-model'].every((name) => values[name]);
if (positionals.length !== 1 || !isComplete || !parts.every((part) => part in PARTS)) {
  console.error(USAGE);
  process.exit(2);
}

await mkdir(values.out, { recursive: true });
for (const part of parts) {
  console.log(`\n## ${part}`);
  await PARTS[part]({ ...values, piaf: positionals[0], questions: Number(values.questions ?? 100) });
}
