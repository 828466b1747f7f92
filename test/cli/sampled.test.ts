import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { writeFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { judgmentsOf, NUMBERS, questionsOf, runOf } from '../support/sampled.js';
import { readWorkbook } from '../support/workbook.js';

const FIRST_30 = NUMBERS.slice(0, 30);
const sampleOf = (numbers: number[]) => tsv(['question'], ...numbers.map((n) => [`q${n}`]));
const near = (figure: number) => expect.closeTo(figure, 4);
const WITH_MODEL = { estimate: near(0.6267), low: near(0.5188), high: near(0.7345), questions: 30 };
const ALONE = { estimate: near(0.5833), low: near(0.4467), high: near(0.72), questions: 30 };
const FILES = '--questions questions.tsv --judgments judgments.tsv --sample sample.tsv';

async function command(line: string, files: Record<string, string> = {}) {
  const cwd = await writeFolder(await mkdtemp(join(process.env.TEST_FOLDER, 'sampled-')), {
    'questions.tsv': questionsOf(),
    'alpha.tsv': runOf('alpha'),
    'beta.tsv': runOf('beta'),
    'judgments.tsv': judgmentsOf(FIRST_30),
    'sample.tsv': sampleOf(FIRST_30),
    ...files,
  });
  return { cwd, ...(await palmares(line.split(' '), { cwd })) };
}

async function scored(options = '', files: Record<string, string> = {}) {
  const { code, stdout } = await command(`score alpha.tsv ${FILES} --json ${options}`.trim(), files);
  const { scores = [], problems = [], ...rest } = JSON.parse(stdout);
  const sampledIn = (measure: string, subset = 'all') =>
    scores.find((one) => one.measure === measure && one.subset === subset)?.sampled;
  return { ...rest, code, problems, sampledIn };
}

test('gives the vector’s estimates, with a model and without', async () => {
  const { sampledIn, sample } = await scored('--model robot');
  expect(sampledIn('mrr')).toEqual(WITH_MODEL);
  expect(sampledIn('mrr', 'factual')).toEqual(WITH_MODEL);
  expect(sample).toMatchObject({ questions: 30, total: 60, model: 'robot' });
  expect((await scored()).sampledIn('mrr')).toEqual(ALONE);
});

testWithAll(
  'verdicts outside the sample do not enter, and an item that the model skipped is wrong for it',
  async () => {
    const labelled = NUMBERS.filter((n) => n % 3 !== 0 || n > 48);
    const { sampledIn } = await scored('--model robot', { 'judgments.tsv': judgmentsOf(NUMBERS, labelled) });
    expect(sampledIn('mrr')).toEqual(WITH_MODEL);
  },
);

testWithAll('a model that labelled the sample alone is left out', async () => {
  const { sampledIn, problems } = await scored('--model robot', { 'judgments.tsv': judgmentsOf(FIRST_30, FIRST_30) });
  expect(sampledIn('mrr')).toEqual(ALONE);
  expect(problems.map(({ code }) => code)).toContain('model-left-out');
});

testWithAll('refuses an unsettled or unknown question by name, a small sample, and an unknown model', async () => {
  const errorsOf = async (files: Record<string, string>) => {
    const { code, problems } = await scored('', files);
    expect(code).toBe(1);
    return problems.filter(({ severity }) => severity === 'error');
  };
  // Its first answer is correct, so its value is known: it is still not settled.
  const lacking = judgmentsOf(FIRST_30).replace('q4\talpha 2\tincorrect\t\tverdict\n', '');
  expect(await errorsOf({ 'judgments.tsv': lacking })).toMatchObject([
    { code: 'sample-unsettled', line: 5, message: expect.stringContaining('"q4"') },
  ]);
  expect(await errorsOf({ 'sample.tsv': sampleOf([...FIRST_30, 61]) })).toMatchObject([{ code: 'unknown-question' }]);
  expect(await errorsOf({ 'sample.tsv': sampleOf([...FIRST_30.slice(1), 2]) })).toMatchObject([
    { code: 'sample-too-small' },
  ]);
  expect(await command(`score alpha.tsv ${FILES} --model robto`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Models found: robot'),
  });
  expect((await command(`score alpha.tsv ${FILES.replace('--sample sample.tsv', '--model robot')}`)).code).toBe(2);
});

testWithAll('a measure that is no mean says so', async () => {
  const { sampledIn, sample } = await scored('--measure c@1');
  expect(sampledIn('c@1')).toBeUndefined();
  expect(sample.missing).toContainEqual({ unit: 'answer', measure: 'c@1', reason: 'not-a-mean' });
});

testWithAll('the table and the workbook name the estimates, and compare tests their difference', async () => {
  const { stdout, cwd } = await command(`score alpha.tsv beta.tsv ${FILES} --model robot --xlsx out.xlsx`);
  expect(stdout).toMatch(/MRR, estimate.*\n.*alpha +0\.6267 \[0\.5188, 0\.7345\]/);
  expect(stdout).toContain('30 of the 60 questions');
  const sheets = await readWorkbook(await readFile(join(cwd, 'out.xlsx')));
  expect(sheets['Ranking qa'][0]).toMatchObject({ Run: 'alpha', 'MRR (answers), estimate': near(0.6267) });
  expect(JSON.stringify(sheets['About'])).toContain('30 of the 60 questions');

  const { comparisons } = JSON.parse(
    (await command(`compare alpha.tsv beta.tsv ${FILES} --model robot --json`)).stdout,
  );
  expect(comparisons.find(({ measure }) => measure === 'mrr')).toMatchObject({
    a: 'alpha',
    estimated: true,
    difference: near(0.22608),
    interval: [near(0.01295), near(0.43921)],
    p: near(0.03841),
  });
});

// In each kind, the first 30 of 60 questions are judged, and the even ones are at the top of the scale.
const graded = (columns: string[], cells: string[], top: string, bottom: string) =>
  tsv(
    ['question', ...columns, 'label', 'judge', 'role'],
    ...FIRST_30.map((n) => [`q${n}`, ...cells, n % 2 ? bottom : top, '', 'verdict']),
    ...NUMBERS.map((n) => [`q${n}`, ...cells, n % 2 || n > 50 ? bottom : top, 'robot', 'model']),
  );
const each = (header: string[], ...cells: (string | number)[]) =>
  tsv(header, ...NUMBERS.map((n) => [`q${n}`, ...cells]));

testWithAll('long answers, ratings and rankings of documents are estimated too', async () => {
  const questions = { 'questions.tsv': each(['id', 'text'], 'Why?') };
  const answers = { ...questions, 'alpha.tsv': each(['question', 'answer'], 'Because.') };
  // The model is right on the whole sample, so the estimate is its mean: 25 of 60.
  const estimate = near(25 / 60);
  const longform = await scored('--model robot --kind longform --nuggets nuggets.tsv', {
    ...answers,
    'nuggets.tsv': each(['question', 'nugget', 'text', 'importance'], 'n1', 'A fact', 'vital'),
    'judgments.tsv': graded(['run', 'nugget'], ['alpha', 'n1'], 'full', 'none'),
  });
  expect(longform.sampledIn('nuggets_vital_strict')).toMatchObject({ estimate });
  const ranking = {
    ...questions,
    'alpha.tsv': each(['question', 'rank', 'document'], 1, 'D1'),
    'judgments.tsv': graded(['document'], ['D1'], '1', '0'),
  };
  expect((await scored('--model robot --kind retrieval', ranking)).sampledIn('map')).toMatchObject({ estimate });
  expect((await scored('--kind retrieval --set depth=0', ranking)).code).toBe(1);
  const rating = await scored('--model robot --kind rating', {
    ...answers,
    'judgments.tsv': graded(['run', 'criterion'], ['alpha', 'quality'], '5', '1'),
  });
  expect(rating.sampledIn('rating')).toMatchObject({ estimate: near(1 + (4 * 25) / 60) });
});
