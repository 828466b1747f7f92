import { mkdtempSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { jsonLines, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { writeFolder } from '../support/folders.js';
import { ATLANTIC, LONG_FILES, LONGEST } from '../support/nuggets.js';
import { testWithAll } from '../support/only-with-all.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const cwd = mkdtempSync(join(tmpdir(), 'palmares-nuggets-'));
const run = (...args: string[]) => palmares(args, { cwd });
const recordsIn = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const KIND = ['--kind', 'longform', '--questions', 'questions.tsv'];

const NUGGETS = [
  { text: LONGEST, importance: 'vital' },
  { text: ATLANTIC, importance: 'okay' },
];
const assigned = (name: string, ...assignments: string[]) => ({
  qid: 'Q1',
  run_id: name,
  nuggets: NUGGETS.map((nugget, at) => ({ ...nugget, assignment: assignments[at] })),
});

beforeAll(() =>
  writeFolder(cwd, {
    ...LONG_FILES,
    'nuggetizer.jsonl': jsonLines({ query: 'The Loire?', qid: 'Q1', nuggets: NUGGETS }),
    'assignments.jsonl': jsonLines(
      assigned('markrun-a', 'support', 'partial_support'),
      assigned('markrun-b', 'not_support', 'not_support'),
    ),
  }),
);
afterAll(() => rm(cwd, { recursive: true }));

test.each(['nuggets.tsv', 'nuggetizer.jsonl', 'assignments.jsonl'])('score takes its nuggets from %s', async (file) => {
  const { stdout } = await run(
    'score',
    'markrun-a.jsonl',
    'markrun-b.jsonl',
    ...KIND,
    '--nuggets',
    file,
    '--judgments',
    'assignments.jsonl',
    '--json',
  );
  const scores = JSON.parse(stdout).scores.filter(
    ({ measure, subset }) => measure === 'nuggets_all' && subset === 'all',
  );
  expect(scores).toMatchObject([
    { run: 'markrun-a', value: 0.75, upper: 0.75 },
    { run: 'markrun-b', value: 0 },
  ]);
});

testWithAll('init writes the table, and names it in campaign.yaml', async () => {
  expect(await run('init', 'made', ...KIND, '--nuggets', 'nuggets.tsv')).toMatchObject({ code: 0 });
  expect(await readFile(join(cwd, 'made/nuggets.tsv'), 'utf8')).toBe(LONG_FILES['nuggets.tsv']);
  expect(await readFile(join(cwd, 'made/campaign.yaml'), 'utf8')).toContain('\n    nuggets: nuggets.tsv\n');
});

testWithAll('a nugget without an id gets the same one wherever it stands', async () => {
  const idsOf = async (nuggets: object[]) => {
    const { stdout } = await palmares(['convert', '-'], { input: jsonLines({ qid: 7, nuggets }) });
    return recordsIn(stdout).map(({ question, nugget }) => `${question} ${nugget}`);
  };
  const [first, second] = await idsOf(NUGGETS);
  expect(await idsOf([NUGGETS[1], NUGGETS[0], NUGGETS[0]])).toEqual([second, first, `${first}-2`]);
});

testWithAll('each fault of a table is named, with its line', async () => {
  await writeFolder(cwd, {
    'bad.tsv': tsv(
      ['Question', 'Pépite', 'Texte', 'Importance', 'Poids'],
      ['Q1', 'a', 'Sound', 'Essentielle', '0,5'],
      ['Q1', 'a', 'Twice', '', ''],
      ['Q1', 'b', '', '', ''],
      ['Q1', 'c', 'Heavy', '', '2'],
      ['Q1', 'd', 'Odd', 'crucial', ''],
      ['Q1', 'e', 'x'.repeat(1001), '', ''],
      ...Array.from({ length: 201 }, (_, at) => ['Q2', at, `Fact ${at}`, '', '']),
    ),
  });
  const { code, stdout } = await run('check', 'markrun-a.jsonl', ...KIND, '--nuggets', 'bad.tsv', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout).problems.map((problem) => `${problem.line} ${problem.code}`)).toEqual([
    '3 duplicate-id',
    '4 missing-value',
    '5 invalid-weight',
    '6 invalid-choice',
    '7 cell-too-long',
    '208 too-many-nuggets',
  ]);
});

describeWithData('trec-qa-topics')('TREC QA’s nuggets', () => {
  const data = (name: string) => sharedData(`trec-qa-topics/${name}`);

  // Counted with awk: nuggets, vital ones (in a pyramid, from a weight of 0.5), questions, and the sum of the weights.
  test.each<[string, number, number, number, number]>([
    ['trec12answers_definition', 417, 207, 50, 0.0],
    ['trec13answers_other', 580, 234, 64, 0.0],
    ['trec14answers_other', 758, 308, 75, 0.0],
    ['trec15answers_other', 675, 254, 75, 0.0],
    ['trec15answers_other_pyramid', 675, 242, 75, 264.037],
    ['trec16answers_other_pyramid', 735, 302, 70, 310.878],
  ])('%s converts as it is', async (name, nuggets, vital, questions, weights) => {
    const { stdout, stderr } = await run('convert', data(name));
    const records = recordsIn(stdout);
    expect(stderr).toContain(`read as nuggets (nuggets: ${nuggets}, vital: ${vital}, questions: ${questions})`);
    expect(records).toHaveLength(nuggets);
    expect(records.reduce((total, { weight = 0 }) => total + weight, 0)).toBeCloseTo(weights, 2);
  });

  test('a pyramid joins the questions of its year', async () => {
    const files = ['--questions', data('trec16questions.xml'), '--nuggets', data('trec16answers_other_pyramid')];
    expect(await run('init', 'trec16', '--kind', 'longform', ...files)).toMatchObject({ code: 0 });
    expect(await readFile(join(cwd, 'trec16/nuggets.tsv'), 'utf8')).toContain(
      '216.8\t2\tKrugman opposes major changes to Social Security\tvital\t0.5\n',
    );
  });
});
