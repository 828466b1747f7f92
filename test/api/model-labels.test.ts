import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { jsonLines, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { downloadFolder, edited, sendFolder } from '../support/folders.js';
import {
  BY_MODEL,
  BY_PEOPLE,
  labelTable,
  modelsIn,
  modelsPath,
  reportOf,
  rivers,
  rowsIn,
  sendLabels,
} from '../support/model-labels.js';
import { longAnswers } from '../support/nuggets.js';
import { testWithAll } from '../support/only-with-all.js';
import { TestServer, useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { readWorkbook } from '../support/workbook.js';
import { unzipBytes } from '../support/zip.js';

const server = useSharedServer();

const NO_MODEL = 'No model’s label enters these scores.';

async function exported(campaign: TestCampaign, name = 'bot') {
  const { id } = (await modelsIn(campaign)).find((one) => one.name === name);
  return rowsIn((await campaign.server.admin.get(`${modelsPath(campaign)}/${id}/file`)).text);
}

/** A new campaign from another's folder or package. */
async function copyOf({ id }: TestCampaign, files) {
  const copy = new TestCampaign(server);
  const job = await sendFolder(server.admin, edited(files, 'campaign.yaml', `id: ${id}`, `id: ${copy.id}`), {
    confirm: true,
  });
  expect(job).toMatchObject({ state: 'done' });
  return copy;
}

async function packageOf(campaign: TestCampaign) {
  const { bytes } = await server.admin.get(`${campaign.path}/exports/package?task=main&confirm=true`);
  const { SHA256SUMS, ...files } = await unzipBytes(bytes);
  expect(SHA256SUMS).toBeDefined();
  return files;
}

test('imported labels get a report card, which follows them and the verdicts', async () => {
  const campaign = await TestCampaign.create(server, rivers(BY_PEOPLE));
  expect(await ok(sendLabels(campaign, labelTable(BY_MODEL)))).toEqual({ labels: 8, models: ['bot'], problems: [] });
  expect(await ok(sendLabels(campaign, labelTable(BY_MODEL)))).toMatchObject({ labels: 0 });
  expect(await campaign.score('poor')).toMatchObject({ value: 0, upper: 0.25 });

  const { judges, models } = await reportOf(campaign);
  expect(judges).toEqual([{ unit: 'answer', items: 8, agreement: 7 / 8, kappa: 0.75 }]);
  expect(models).toMatchObject([{ model: 'bot', pool: { items: 8, labelled: 8 }, questions: 4, length: null }]);
  const [{ id, agreement, scores }] = models;
  expect(agreement).toMatchObject([
    { items: 7, accuracy: 4 / 7, cohenKappa: expect.closeTo(2 / 23, 9), judgesAccuracy: 1 },
  ]);
  expect(scores).toMatchObject([{ measure: 'mrr', tau: null, meanError: 0.5 }]);
  expect(scores[0].runs).toContainEqual(
    expect.objectContaining({ name: 'poor', people: { value: 0, upper: 0.25 }, model: { value: 0.75, upper: 0.75 } }),
  );

  // The model accepts Q4's too, which is in dispute.
  const cell = `${modelsPath(campaign)}/${id}/confusion?unit=answer&verdict=incorrect&label=correct`;
  const reasons = async () => (await ok(server.admin.get(cell))).items.map(({ reason }) => reason);
  expect(await reasons()).toEqual(['markreason Q2 wrong', 'markreason Q3 wrong']);

  await ok(sendLabels(campaign, labelTable([['Q2', 'wrong', 'bot', 'model', 'incorrect', '']])));
  expect((await reportOf(campaign)).models).toMatchObject([{ agreement: [{ accuracy: 5 / 7 }], scores: [{ tau: 1 }] }]);
  const decision = labelTable([['Q4', 'wrong', 'j3', 'adjudicator', 'incorrect', '']]);
  await ok(server.admin.upload(`${campaign.task}/judging/file`, 'decision.tsv', decision));
  expect((await reportOf(campaign)).models).toMatchObject([{ agreement: [{ items: 8, accuracy: 5 / 8 }] }]);
  expect(await reasons()).toEqual(['markreason Q3 wrong', 'markreason Q4 wrong']);
});

testWithAll('a table with a fault or with no model changes nothing, and each prompt has its own labels', async () => {
  const campaign = await TestCampaign.create(server, rivers([]));
  const faulty = await sendLabels(campaign, labelTable([...BY_MODEL, ['Q9', 'right', 'bot', 'model', 'correct', '']]));
  expect(faulty).toMatchObject({ status: 422, body: { problems: [{ code: 'unknown-question', line: 10 }] } });
  expect((await sendLabels(campaign, labelTable(BY_PEOPLE))).body.code).toBe('no-model-labels');
  expect(await modelsIn(campaign)).toEqual([]);

  const mixed = await ok(sendLabels(campaign, labelTable([...BY_PEOPLE, ...BY_MODEL])));
  expect(mixed).toMatchObject({ labels: 8, problems: [{ code: 'people-among-models' }] });
  expect(await campaign.score('good')).toMatchObject({ value: 0, upper: 1 });
  expect((await reportOf(campaign)).models).toMatchObject([{ agreement: [], questions: 0, scores: [] }]);

  const header = ['question', 'answer', 'judge', 'role', 'label', 'prompt_version'];
  const newer = tsv(header, ['Q1', 'right', 'bot', 'model', 'correct', 'v2']);
  expect(await ok(sendLabels(campaign, newer))).toMatchObject({ labels: 1, models: ['bot@v2'] });
  expect(await ok(sendLabels(campaign, newer))).toMatchObject({ labels: 0, models: ['bot@v2'] });
  const copy = await copyOf(campaign, await downloadFolder(server.admin, campaign.id));
  expect(await modelsIn(copy)).toMatchObject([
    { name: 'bot', prompt: null, labels: 8 },
    { name: 'bot@v2', prompt: 'v2', labels: 1 },
  ]);
});

testWithAll('the command imports, reports, exports and removes, except a model that the rules use', async () => {
  const campaign = await TestCampaign.create(server, rivers(BY_PEOPLE));
  const cwd = server.folder;
  const run = (line: string) =>
    palmares(['model-labels', ...line.split(' '), '--campaign', campaign.id, '--task', 'main'], {
      env: server.admin.env,
      cwd,
    });
  await writeFile(join(cwd, 'bot.tsv'), labelTable(BY_MODEL));
  expect((await run('import bot.tsv')).stdout).toBe('New or changed labels: 8. Models: bot.\n');
  expect((await run('report')).stdout).toMatch(/bot +answer +7 +0\.5714 +0\.0870[^]*poor +0\.0000–0\.2500 +0\.7500/);
  await run('export bot --out bot.jsonl');
  const saved = rowsIn(await readFile(join(cwd, 'bot.jsonl')));
  expect(saved.map((row) => [row.question, row.answer, row.judge, row.role, row.label, row.reason])).toEqual(BY_MODEL);

  await campaign.apply(rivers(BY_PEOPLE, { judging: { second: 'bot' } }));
  expect(await run('remove bot --yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('rules use') });
  await campaign.apply(rivers(BY_PEOPLE, { judging: { judges: 2 } }));
  expect(await run('remove bot')).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
  expect((await run('remove bot --yes')).stdout).toBe('Labels removed: 8.\n');
  expect(await run('export bot --out bot.jsonl')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no labels'),
  });
  expect((await run('import bot.jsonl')).stdout).toContain('labels: 8');
  expect(await exported(campaign)).toEqual(saved);
});

testWithAll('a stale folder asks before it replaces a model’s newer label', async () => {
  const campaign = await TestCampaign.create(server, rivers([...BY_PEOPLE, ...BY_MODEL]));
  const folder = await downloadFolder(server.admin, campaign.id);
  await ok(sendLabels(campaign, labelTable([['Q1', 'right', 'bot', 'model', 'correct', 'Newer']])));
  const stale = edited(folder, 'tasks/main/judgments.jsonl', 'markreason Q2 right', 'Reworded');
  expect(JSON.stringify(await sendFolder(server.admin, stale))).toContain('bot, Q1 right: incorrect');
  expect((await exported(campaign))[0]).toMatchObject({ question: 'Q1', label: 'correct', reason: 'Newer' });
});

testWithAll('publications, workbooks and packages say what models did, and backups keep their labels', async () => {
  const unpooled = ['Q1', 'never given', 'bot', 'model', 'correct', ''];
  const campaign = await TestCampaign.create(server, rivers([...BY_PEOPLE, ...BY_MODEL, unpooled]));
  await campaign.close();
  await ok(server.admin.post(`${campaign.path}/publications`, { audience: 'public', despiteMissingVerdicts: true }));
  expect((await ok(server.admin.get(`/api/public/${campaign.id}/results`))).tasks[0].modelUse).toEqual([NO_MODEL]);
  const workbook = await readWorkbook((await server.admin.get(`${campaign.path}/exports/workbook`)).bytes);
  expect(JSON.stringify(workbook)).toContain(NO_MODEL);

  const files = await packageOf(campaign);
  expect(String(files['DATASHEET.md'])).toContain(NO_MODEL);
  expect(String(files['DATASHEET.md'])).toContain('without their reasons: bot (8).');
  const kept = await exported(campaign);
  const shareable = kept.filter(({ answer }) => answer !== 'never given').map(({ reason, ...row }) => row);
  expect(await exported(await copyOf(campaign, files))).toEqual(shareable);

  const backup = join(server.folder, 'labels.jsonl.gz');
  await writeFile(backup, (await server.admin.get('/api/backup')).bytes);
  const restored = new TestServer({ backup });
  try {
    await restored.create();
    expect(await exported(new TestCampaign(restored, campaign.id))).toEqual(kept);
  } finally {
    await restored.destroy();
  }
});

testWithAll('a question and a task that only a model has labelled can be deleted', async () => {
  const options = rivers(BY_MODEL, { runs: [], schedule: undefined });
  const campaign = await TestCampaign.create(server, options);
  const questions = options.files['questions.tsv'].replace(/Q4.*\n/, '');
  await campaign.apply({ task: { ...options.task, judgments: undefined }, files: { 'questions.tsv': questions } });
  expect(await modelsIn(campaign)).toMatchObject([{ labels: 6 }]);
  await ok(server.admin.delete(campaign.task));
});

const answers = (text: string) => tsv(['question', 'answer'], ['Q1', text]);
const twoRuns = (task: object, first: string, second: string) => ({
  task: { corpus: undefined, runs: ['a', 'b'].map((name) => ({ team: name, file: `${name}.tsv` })), ...task },
  files: { 'questions.tsv': tsv(['id', 'text'], ['Q1', 'One?']), 'a.tsv': first, 'b.tsv': second },
});
const documents = (id: string) => tsv(['question', 'rank', 'document'], ['Q1', 1, id]);
const judging = { judges: 1 };

/** By kind: a task, the columns of its table, and rows that end in a judge's label and the model's. */
const OTHER_KINDS = {
  rating: [
    twoRuns({ kind: 'rating', judging }, answers('Good'), answers('Poor')),
    ['run', 'label'],
    [
      ['a', '5', '5'],
      ['b', '1', '4'],
    ],
  ],
  retrieval: [
    twoRuns({ kind: 'retrieval', corpus: 'corpus.jsonl', judging }, documents('D1'), documents('D2')),
    ['document', 'label'],
    [
      ['D1', '1', '1'],
      ['D2', '0', '1'],
    ],
  ],
  longform: [
    longAnswers(),
    ['run', 'nugget', 'label'],
    [
      ['markrun-a', 'n1', 'full', 'full'],
      ['markrun-b', 'n1', 'none', 'full'],
    ],
  ],
  pairwise: [
    twoRuns(
      { kind: 'pairwise', judging, settings: { criteria: ['interesting', 'coherent'] } },
      answers('Good'),
      answers('Poor'),
    ),
    ['run_a', 'run_b', 'criterion', 'choice'],
    [
      ['a', 'b', 'interesting', 'a', 'a'],
      ['a', 'b', 'coherent', 'a', 'b'],
    ],
  ],
} as const;

for (const [kind, [options, columns, rows]] of Object.entries(OTHER_KINDS)) {
  testWithAll(`${kind}: labels import a row at a time, have a card, and survive a folder and a package`, async () => {
    const campaign = await TestCampaign.create(server, options);
    const header = ['question', 'judge', 'role', 'reason', ...columns];
    const people = rows.map((row) => ['Q1', 'j1', 'judge', '', ...row.slice(0, -1)]);
    await ok(server.admin.upload(`${campaign.task}/judging/file`, 'people.tsv', tsv(header, ...people)));
    for (const row of rows) {
      await ok(sendLabels(campaign, tsv(header, ['Q1', 'bot', 'model', 'Because', ...row.slice(0, -2), row.at(-1)])));
    }

    const [{ id, agreement, scores }] = (await reportOf(campaign)).models;
    const cells = agreement.flatMap(({ unit, cells: own }) =>
      own.map(({ verdict, label }) => ({ unit, verdict, label })),
    );
    expect(cells.map(({ verdict, label }) => [verdict, label]).sort()).toEqual(rows.map((row) => row.slice(-2)).sort());
    expect(scores.some(({ meanError }) => meanError > 0)).toBe(true);
    const cell = await ok(server.admin.get(`${modelsPath(campaign)}/${id}/confusion?${new URLSearchParams(cells[0])}`));
    expect(cell.items).toMatchObject([{ question: { id: 'Q1' }, reason: 'Because' }]);

    const kept = await exported(campaign);
    expect(kept).toHaveLength(2);
    expect(await exported(await copyOf(campaign, await downloadFolder(server.admin, campaign.id)))).toEqual(kept);
    expect(await exported(await copyOf(campaign, await packageOf(campaign)))).toEqual(
      kept.map(({ reason, ...row }) => row),
    );
  });
}

describeWithData('nq301')('on nq301', () => {
  test('GPT-4 and BEM get the agreement that a count of the published files gives', async () => {
    const read = (name: string) => readFile(sharedData(`nq301/${name}`));
    const files = {
      'questions.jsonl': await read('campaign/questions.jsonl'),
      'people.jsonl': await read('campaign/judgments.jsonl'),
    };
    const ids = new Map(rowsIn(files['questions.jsonl']).map(({ id, text }) => [text, id]));
    const { parse } = globalThis.requireUnsandboxed('csv-parse/sync');
    const labels = [];
    for (const judge of ['gpt-4', 'BEM']) {
      for (const row of parse(await read(`NQ301_${judge}.tsv`), {
        delimiter: '\t',
        columns: true,
        relax_quotes: true,
      })) {
        const label = { Yes: 'correct', No: 'incorrect' }[row['Acceptable?']];
        if (label)
          labels.push({ question: ids.get(row['Question']), answer: row['Model answer'], judge, role: 'model', label });
      }
    }
    const table = `${files['people.jsonl']}${jsonLines(...labels)}`;
    const task = { corpus: undefined, questions: 'questions.jsonl', judgments: 'all.jsonl' };
    const campaign = await TestCampaign.create(server, { task, files: { ...files, 'all.jsonl': table } });
    await writeFile(join(server.folder, 'nq301.jsonl'), table);

    // Counted with Python's csv module.
    const expected = [
      ['BEM', 1487, expect.closeTo(0.806321, 5), expect.closeTo(0.61634, 5)],
      ['gpt-4', 1486, expect.closeTo(0.847914, 5), expect.closeTo(0.694873, 5)],
    ];
    const { stdout } = await palmares(['agreement', '--judgments', join(server.folder, 'nq301.jsonl'), '--json']);
    expect(JSON.parse(stdout).models.map((one) => [one.model, one.items, one.accuracy, one.cohen_kappa])).toEqual(
      expected,
    );
    const { models, judges } = await reportOf(campaign);
    expect(models.map(({ model, agreement: [one] }) => [model, one.items, one.accuracy, one.cohenKappa])).toEqual(
      expected,
    );
    expect(judges).toMatchObject([{ items: 1482, kappa: expect.closeTo(0.734571, 5) }]);
  });
});
