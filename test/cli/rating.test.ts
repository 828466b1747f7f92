import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { writeFolder } from '../support/folders.js';
import { ALPHAS, PAIRS, QUESTIONS, RUN } from '../support/ratings.js';

const cwd = await mkdtemp(join(tmpdir(), 'palmares-rating-'));
afterAll(() => rm(cwd, { recursive: true }));

const HEADER = ['question', 'run', 'criterion', 'judge', 'role', 'label'];
const rowsOn = (criterion: string) =>
  Object.entries(PAIRS).flatMap(([id, pair]) =>
    pair.map((label, at) => [id, 'a', criterion, `j${at}`, 'judge', label]),
  );
const DECISION = ['Q3', 'a', 'quality', 'chair', 'adjudicator', 3];
const SCORE = 'score a.tsv --kind rating --questions questions.tsv';

async function run(line: string, rows: (string | number)[][]) {
  await writeFolder(cwd, { 'questions.tsv': QUESTIONS, 'a.tsv': RUN, 'ratings.tsv': tsv(HEADER, ...rows) });
  const { code, stdout } = await palmares(`${line} --judgments ratings.tsv --json`.split(' '), { cwd });
  const result = JSON.parse(stdout);
  return { code, ...result, codes: result.problems.map((problem) => problem.code) };
}

test('a dispute makes a range until it is adjudicated, and no answer gets the lowest option', async () => {
  expect((await run(SCORE, rowsOn('quality'))).scores.slice(0, 2)).toMatchObject([
    { measure: 'rating', subset: 'all', value: 2.125, upper: 3.125, questions: 4, judged_share: 2 / 3 },
    { measure: 'rating', subset: 'criterion=quality', value: 2.125, upper: 3.125 },
  ]);
  const { scores } = await run(SCORE, [...rowsOn('quality'), DECISION]);
  expect(scores[0]).toMatchObject({ value: 2.625, upper: 2.625, judged_share: 1 });
});

test('the judgments name the criteria, and never widen a scale', async () => {
  const rows = rowsOn('fluency');
  expect(await run(SCORE, rows)).toMatchObject({ code: 0, codes: expect.arrayContaining(['scale-assumed']) });
  const wider = rows.with(0, rows[0].with(5, 6));
  expect(await run(SCORE, wider)).toMatchObject({ code: 1, codes: expect.arrayContaining(['criteria-needed']) });
  const { scores } = await run(`${SCORE} --set criteria=fluency:0..7`, wider);
  expect(scores[0]).toMatchObject({ value: (5.5 + 2) / 4, upper: (5.5 + 2 + 7) / 4 });
});

test('agreement reads a table of ratings, with numbers or with the names that it is given', async () => {
  const alphas = Object.entries(ALPHAS).map(([level, value]) => ({
    unit: 'quality',
    measure: `krippendorff_alpha_${level}`,
    value: expect.closeTo(value, 6),
    items: 3,
  }));
  expect((await run('agreement', [...rowsOn('quality'), DECISION])).agreement).toEqual(expect.arrayContaining(alphas));

  const options = { 1: 'bad', 2: 'poor', 4: 'good', 5: 'fine' };
  const named = rowsOn('quality').map((row) => row.with(5, options[row[5]]));
  expect(await run('agreement', named)).toMatchObject({ code: 1, codes: ['criteria-needed'] });
  const stated = `agreement --set criteria=${JSON.stringify([{ name: 'quality', options }])}`;
  expect((await run(stated, named)).agreement).toEqual(expect.arrayContaining(alphas));
});

test('the manual’s example gives what it shows', async () => {
  const manual = await readFile('docs/rating.md', 'utf8');
  const [, line, shown] = /npx palmares (score .*)\n```\n\n```\n([^`]+)```/.exec(manual);
  const { stdout } = await palmares(line.split(' '), { cwd: 'campaigns/rating-demo' });
  for (const part of shown.trim().split('\n\n')) expect(stdout).toContain(part);
});
