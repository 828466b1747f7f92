import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { palmares } from '../support/cli.js';
import { asTrecEval, seededRankings, valuesIn } from '../support/rankings.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { describeWithTrecEval } from '../support/trec-eval.js';

const folder = mkdtempSync(join(tmpdir(), 'palmares-retrieval-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function scoresOf(...args: string[]) {
  const { code, stdout } = await palmares(['score', ...args, '--json']);
  expect(code).toBe(0);
  return JSON.parse(stdout).scores;
}

const score = (questions: string, qrels: string, ...runs: string[]) =>
  scoresOf(...runs, '--kind', 'retrieval', '--questions', questions, '--judgments', qrels);

test('the manual’s example prints what the manual shows', async () => {
  const manual = readFileSync('docs/retrieval.md', 'utf8');
  const [, line, printed] = /npx palmares (score .*)\n```\n\n```\n([^`]+)```/.exec(manual);
  const runs = ['hybrid.tsv', 'keywords.run', 'vectors.run'].map((name) => `runs/${name}`).join(' ');
  const { stdout } = await palmares(line.replace('runs/*', runs).split(' '), { cwd: 'campaigns/retrieval-demo' });
  expect(stdout).toContain(printed);
});

describeWithTrecEval()('against trec_eval', () => {
  test('seeded runs get its measures, and the judged share of --qrels', async () => {
    const { questions, qrels, runs } = seededRankings(16, 8);
    const paths = runs.map((text, at) => file(`run-${at}`, text));
    const scores = await score(file('questions.tsv', questions), file('qrels', qrels), ...paths);
    for (const [at, text] of runs.entries()) {
      expect(valuesIn(scores.filter(({ run }) => run === `run-${at}`))).toEqual(asTrecEval(folder, qrels, text));
    }
    const byQrels = await scoresOf(...paths, '--qrels', join(folder, 'qrels'));
    const shares = (rows) => rows.map((row) => `${row.run} ${row.unit} ${row.measure} ${row.judged_share}`).sort();
    expect(shares(scores)).toEqual(shares(byQrels));
  });
});

describeWithData('trec-eval-test')('NIST’s test files', () => {
  test.each([
    ['results.test', 0.178545, 0.406433],
    ['results.trunc', 0.101565, 0.166667],
  ])('%s gets NIST’s figures', async (name, map, mrr) => {
    const topics = file('topics.tsv', '301\tOne\n302\tTwo\n303\tThree\n');
    const scores = await score(topics, sharedData('trec-eval-test/qrels.test'), sharedData(`trec-eval-test/${name}`));
    expect(valuesIn(scores)).toMatchObject({ map: expect.closeTo(map, 5), mrr: expect.closeTo(mrr, 5) });
  });
});
