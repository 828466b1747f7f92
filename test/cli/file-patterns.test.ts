import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { palmares } from '../support/cli.js';
import { folderWith, tsv } from '../unit/formats/helpers.js';

// No shell stands between these tests and the command, as on Windows.
const RUN = tsv('question|answer', 'q1|Loire');
const cwd = folderWith({
  'questions.tsv': tsv('id|type|text', 'q1|factual|Which river?'),
  'judgments.tsv': tsv('question|answer|label', 'q1|Loire|correct'),
  'runs (2027) [final]/a.tsv': RUN,
  'runs (2027) [final]/b.tsv': RUN,
  'runs (2027) [final]/notes.txt': 'Not a run.',
  'c.tsv': RUN,
});
const PATTERN = 'runs (2027) [final]/*.tsv';
const score = (...runs: string[]) =>
  palmares(['score', ...runs, '--questions', 'questions.tsv', '--judgments', 'judgments.tsv', '--json'], { cwd });

test.each([PATTERN, `./${PATTERN}`, join(cwd, PATTERN)])('score expands a pattern (%#)', async (pattern) => {
  const { scores } = JSON.parse((await score(pattern, '?.tsv')).stdout);
  expect([...new Set(scores.map(({ run }) => run))].sort()).toEqual(['a', 'b', 'c']);
});

test('a pattern that matches nothing is named', async () => {
  const { code, stdout } = await score('c.tsv', 'none/*.tsv');
  expect([code, JSON.parse(stdout).problems]).toMatchObject([
    1,
    expect.arrayContaining([expect.objectContaining({ file: 'none/*.tsv', code: 'unreadable-file' })]),
  ]);
});

test('init expands the runs', async () => {
  await palmares(['init', 'made', '--questions', 'questions.tsv', '--run', PATTERN, 'c.tsv'], { cwd });
  const files = readdirSync(join(cwd, 'made'), { recursive: true }).filter((path) => /runs.\w\./.test(String(path)));
  expect(files).toHaveLength(3);
});
