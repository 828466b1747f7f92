import { mkdtempSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { campaignFolder, LOIRE, run, SEINE, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { editRows } from '../support/workbook.js';

const cwd = mkdtempSync(join(tmpdir(), 'palmares-package-'));
const json = async (...args: string[]) => JSON.parse((await palmares([...args, '--json'], { cwd })).stdout);
const POET = ['Q4', 1, 'D3', 'a poet', 'He wrote'];
const FILES = {
  'good.tsv': run(LOIRE, POET),
  'weak.tsv': run(SEINE, LOIRE.with(1, 2)),
  'new.tsv': run(LOIRE, ['Q4', 1, 'D3', '-a writer', 'He wrote'], ['Q3', 1, 'D3', 'yes', 'Victor Hugo was born']),
  'judgments.tsv': tsv(
    ['question', 'document', 'answer', 'label'],
    ['Q1', 'D1', 'Loire', 'correct'],
    ['Q1', 'D1', 'Seine', 'incorrect'],
    ['Q4', 'D3', 'a poet', 'correct'],
  ),
};

beforeAll(async () => {
  const runs = ['good', 'weak'].map((team) => ({ team, file: `${team}.tsv` }));
  const folder = campaignFolder('old', { task: { units: ['answer'], runs, judgments: 'judgments.tsv' }, files: FILES });
  for (const [name, content] of Object.entries(folder)) await writeFile(join(cwd, name), content);
});
afterAll(() => rm(cwd, { recursive: true }));

describe('a new run against a package', () => {
  const score = (...args: string[]) => json('score', 'new.tsv', '--package', '.', ...args);

  test('gets a range, its judged share, its places, and an estimate inside the range', async () => {
    const [mrr] = (await score()).scores;
    // The official MRRs are 2/3 and 1/6.
    expect(mrr).toMatchObject({
      run: 'new',
      measure: 'mrr',
      value: 1 / 3,
      upper: 1,
      judged_share: 1 / 3,
      place: { best: 1, worst: 2, among: 2 },
    });
    expect(mrr.automatic_estimate).toBeGreaterThan(1 / 3);
    expect(mrr.automatic_estimate).toBeLessThan(1);
    const { stdout } = await palmares(['score', 'new.tsv', '--package', '.'], { cwd });
    expect(stdout).toMatch(/new +MRR \(answers\) +0\.3333–1\.0000 +0\.33 +1–2 \/ 3.*The estimate is automatic/s);
  });

  test.each<[string, (bytes: Buffer) => string | Promise<Buffer>]>([
    ['tsv', (bytes) => String(bytes).replace(/(He wrote\t)/, '$1correct')],
    ['csv', (bytes) => String(bytes).replace('"He wrote",', '"He wrote",correct')],
    ['xlsx', (bytes) => editRows(bytes, 'judgments', (rows) => rows.with(1, { ...rows[1], label: 'correct' }))],
  ])('narrows as its %s of unjudged items is filled in', async (extension, fill) => {
    const name = `left.${extension}`;
    expect((await score('--unjudged', name)).unjudged).toBe(2);
    await writeFile(join(cwd, name), await fill(await readFile(join(cwd, name))));
    const { scores, problems } = await score('--judgments', name);
    expect(scores[0]).toMatchObject({ value: 2 / 3, upper: 1 });
    expect(problems.filter(({ file }) => file === name)).toMatchObject([{ code: 'unlabelled-rows', line: 2 }]);
  });

  test('cannot overturn a verdict, lose its labels, or quote what the corpus does not say', async () => {
    await writeFile(join(cwd, 'mine.tsv'), FILES['judgments.tsv'].replace('Loire\tcorrect', 'Loire\tincorrect'));
    const { scores, problems } = await score('--judgments', 'mine.tsv');
    expect([scores[0].value, problems.at(-1).code]).toEqual([1 / 3, 'already-settled']);
    expect((await score('--judgments', 'mine.tsv', '--unjudged', './mine.tsv')).error).toMatch(/would be lost/);
    await writeFile(join(cwd, 'wrong.tsv'), run(LOIRE.with(4, 'The Loire is blue')));
    expect((await json('score', 'wrong.tsv', '--package', '.')).problems).toContainEqual(
      expect.objectContaining({ code: 'passage-not-in-document' }),
    );
  });

  test('is told of a changed file, and of a task that is not there', async () => {
    await writeFile(join(cwd, 'SHA256SUMS'), `${'0'.repeat(64)}  judgments.tsv\n`);
    expect((await score()).problems).toContainEqual(expect.objectContaining({ code: 'changed-file', line: 1 }));
    expect((await score('--task', 'other')).error).toBe('The package has no task "other". Choose with --task: main.');
  });
});

test('`compare` tests each pair, and `diagnose` examines the questions', async () => {
  const files = ['good.tsv', 'weak.tsv', '--questions', 'questions.tsv', '--judgments', 'judgments.tsv'];
  const { comparisons, trials, seed } = await json('compare', ...files, '--seed', '7');
  // They differ by 1/2 and by 1: two of the four patterns of signs go as far.
  expect([trials, seed, comparisons[0]]).toMatchObject([
    10_000,
    7,
    { measure: 'mrr', a: 'good', b: 'weak', p: 0.5, distinct: false },
  ]);
  expect((await palmares(['compare', '--package', '.'], { cwd })).stdout).toMatch(
    /good +weak +0\.5000 +\[.*\] +0\.5000 +0\.5000 +no/,
  );
  const { questions, reusability } = await json('diagnose', ...files);
  expect(questions[0]).toMatchObject({ question: 'Q1', difficulty: 0.25 });
  expect(reusability[0].largest_drop).toBeCloseTo(1 / 3);
  expect((await palmares(['compare', 'good.tsv'], { cwd })).code).toBe(2);
});

describeWithData('trec-qa-runs')('answer patterns', () => {
  const data = (path: string) => sharedData(`trec-qa-runs/${path}`);
  const QUESTIONS = { 2006: 'TREC-2006.xml', 2007: 'QA2007_testset.xml' };

  test.each([
    ['team-a/2006', 2006, ['--case-sensitive'], 386, 0.390364270146, 0.268501844668],
    ['team-a/2007', 2007, ['--case-sensitive'], 290, 0.415578587723, 0.26704210807],
    ['team-a/2006-early', 2006, ['--case-sensitive'], 386, 0.059585492228, 0.0466321243523],
    ['team-b/2006', 2006, [], 386, 0.19383154705, 0.0478966197878],
  ])('give the MRR that was published for %s', async (name, year, flags, questions, alone, withDocument) => {
    const key = [
      '--questions',
      data(`questions/${QUESTIONS[year]}`),
      '--patterns',
      data(`patterns/factoid-docs.${year}.txt`),
    ];
    expect((await json('score', data(`${name}.run`), ...key, '--max-answers', '20', ...flags)).scores).toMatchObject([
      { measure: 'mrr_pattern', value: expect.closeTo(alone, 10), questions },
      { measure: 'mrr_pattern_doc', value: expect.closeTo(withDocument, 10), questions },
    ]);
  });
});
