import { expect, test } from '@jest/globals';
import { tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { writeFolder } from '../support/folders.js';
import { BY_MODEL, BY_PEOPLE, labelTable, RIVER_FILES } from '../support/model-labels.js';
import { testWithAll } from '../support/only-with-all.js';
import { newFolder } from '../support/scripts.js';

async function commandIn(files: Record<string, string>) {
  const cwd = await writeFolder(newFolder(), { ...RIVER_FILES, ...files });
  return async (line: string) => JSON.parse((await palmares([...line.split(' '), '--json'], { cwd })).stdout);
}

const TABLES = { 'people.tsv': labelTable(BY_PEOPLE), 'all.tsv': labelTable([...BY_MODEL, ...BY_PEOPLE]) };

test('`agreement` sets a model against the verdicts, and `score` ignores it', async () => {
  const run = await commandIn(TABLES);
  const { agreement, models } = await run('agreement --judgments all.tsv');
  // 4 of 7 are equal. Chance gives (4 × 5 + 3 × 2) / 49, so kappa is (28 − 26) / (49 − 26).
  const figures = { accuracy: expect.closeTo(4 / 7, 9), cohen_kappa: expect.closeTo(2 / 23, 9) };
  expect(models).toEqual([{ model: 'bot', unit: 'answer', items: 7, ...figures }]);
  expect(await run('agreement --judgments people.tsv')).toMatchObject({ agreement, models: [] });

  const score = 'score good.tsv poor.tsv --questions questions.tsv --judgments';
  const { scores } = await run(`${score} all.tsv`);
  expect(scores).toEqual((await run(`${score} people.tsv`)).scores);
  expect(scores).toContainEqual(expect.objectContaining({ run: 'poor', measure: 'mrr', value: 0, upper: 0.25 }));
});

testWithAll('a model’s rating is set against the judges’ mean', async () => {
  const given = { Q1: [4, 5, 5], Q2: [2, 2, 3], Q3: [1, 1, 1] };
  const rows = Object.entries(given).flatMap(([id, [first, second, model]]) => [
    [id, 'a', 'quality', 'j1', '', first],
    [id, 'a', 'quality', 'j2', '', second],
    [id, 'a', 'quality', 'bot', 'model', model],
  ]);
  const run = await commandIn({
    'rated.tsv': tsv(['question', 'run', 'criterion', 'judge', 'role', 'label'], ...rows),
  });
  const { models } = await run('agreement --judgments rated.tsv');
  expect(models).toMatchObject([{ model: 'bot', unit: 'quality', items: 3, accuracy: expect.closeTo(2 / 3, 9) }]);
});

testWithAll('a model’s rows need its name, do not decide the rules, and stay a model’s when converted', async () => {
  const cited = BY_MODEL.map((row) => [...row, 'D1']);
  const header = ['question', 'answer', 'judge', 'role', 'label', 'reason', 'document'];
  const many = Array.from({ length: 60 }, (_, at) => ['Q1', 'right', `bot-${at}`, 'model', 'correct', '']);
  const run = await commandIn({
    ...TABLES,
    'cited.tsv': tsv(header, ...cited, ...BY_PEOPLE.map((row) => [...row, ''])),
    'nameless.tsv': labelTable([['Q1', 'right', '', 'Modèle', 'correct', '']]),
    'many.tsv': labelTable(many),
  });
  const problemsOf = async (file: string) => (await run(`agreement --judgments ${file}`)).problems;
  expect(await problemsOf('nameless.tsv')).toMatchObject([{ code: 'model-without-name', line: 2 }]);
  expect(await problemsOf('many.tsv')).toMatchObject([{ code: 'too-many-models', line: 52 }]);

  const score = 'score good.tsv --questions questions.tsv --judgments';
  expect((await run(`${score} cited.tsv`)).scores).toEqual((await run(`${score} people.tsv`)).scores);

  await run('convert all.tsv --out native.jsonl');
  const { agreement, models } = await run('agreement --judgments all.tsv');
  expect(await run('agreement --judgments native.jsonl')).toMatchObject({ agreement, models });
});
