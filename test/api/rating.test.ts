import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { importExample, importFolder } from '../support/examples.js';
import { downloadFolder, edited, sendFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { ALPHAS, PAIRS, QUESTIONS, RUN } from '../support/ratings.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip } from '../support/zip.js';

const server = useSharedServer();

const grade = (campaign: TestCampaign, client, item, value: number, route = 'judging') =>
  client.post(`${campaign.task}/${route}/labels`, {
    labels: [{ id: randomUUID(), item: item.id, grade: String(value) }],
  });

async function rangesOf(campaign: TestCampaign, run: string, client = server.admin) {
  const { tasks } = await ok(client.get(`${campaign.path}/results`));
  const scores = tasks[0].runs.find(({ name }) => name === run).scores.filter(({ measure }) => measure === 'rating');
  return Object.fromEntries(scores.map(({ subset, value, upper }) => [subset, [value, upper]]));
}

const criteriaOf = async (campaign: TestCampaign) =>
  (await ok(server.admin.get(campaign.path))).tasks[0].rules.settings.criteria;

test('a run is rated, disputed and adjudicated, and reaches the workbook, the package and another campaign', async () => {
  const campaign = await TestCampaign.create(server, {
    task: { kind: 'rating', corpus: undefined },
    files: { 'questions.tsv': QUESTIONS },
  });
  const team = await campaign.join('participant', 'north');
  expect(await campaign.submit(team, 'zebra.tsv', RUN, { shareable: 'true' })).toMatchObject({ status: 'accepted' });
  await campaign.close();
  const items = {};
  for (const seat of [0, 1]) {
    const judge = await campaign.join('judge');
    for (let { sheet } = await campaign.claim(judge); sheet; { sheet } = await campaign.claim(judge)) {
      expect(JSON.stringify(sheet)).not.toMatch(/zebra|north/);
      const [item] = (items[sheet.question.id] = sheet.items);
      expect((await grade(campaign, judge, item, 6)).status).toBe(400);
      await ok(grade(campaign, judge, item, PAIRS[sheet.question.id][seat]));
    }
  }
  expect(await rangesOf(campaign, 'zebra')).toEqual({ all: [2.125, 3.125], 'criterion=quality': [2.125, 3.125] });
  const ordered = { ordinal: expect.closeTo(ALPHAS.ordinal, 6), interval: expect.closeTo(ALPHAS.interval, 6) };
  const progress = await campaign.progress();
  expect(progress).toMatchObject({ items: 3, settled: 2, disputed: 1 });
  expect(progress.groups[0].ordered).toEqual(ordered);

  await ok(grade(campaign, await campaign.join('adjudicator'), items['Q3'][0], 3, 'adjudication'));
  await ok(server.admin.post(`${campaign.path}/publications`, { anonymous: false, audience: 'participants' }));
  const final = { all: [2.625, 2.625], 'criterion=quality': [2.625, 2.625] };
  expect(await rangesOf(campaign, 'zebra', team)).toEqual(final);

  const sheets = await readWorkbook((await server.admin.get(`${campaign.path}/exports/workbook`)).bytes);
  const rowsIn = (name: RegExp) => Object.entries<object[]>(sheets).find(([title]) => name.test(title))[1];
  expect(rowsIn(/Ranking/)).toMatchObject([{ Run: 'zebra', Rating: 2.625 }]);
  expect(rowsIn(/Agreement/)).toContainEqual(
    expect.objectContaining({ Measure: 'Krippendorff’s alpha, ordinal', Value: ordered.ordinal }),
  );

  const packed = await unzip((await server.admin.get(`${campaign.path}/exports/package`)).bytes);
  expect(JSON.parse(packed['results.json']).agreement).toContainEqual(
    expect.objectContaining({ measure: 'krippendorff_alpha_interval', value: ordered.interval }),
  );
  expect(await rangesOf(await importFolder(server, packed), 'zebra')).toEqual(final);
});

testWithAll('other numbers reopen one criterion and lose no label, and other words reopen nothing', async () => {
  const campaign = await importExample(server, 'rating-demo');
  const [accuracy, clarity] = await criteriaOf(campaign);
  const set = (criteria, more = {}) =>
    server.admin.patch(campaign.task, { rules: { settings: { criteria } }, ...more });
  const before = await rangesOf(campaign, 'teacher');
  // Four questions have verdicts, of 5, 5, 4.5 and 5, and the fifth has none.
  expect(before['criterion=accuracy']).toEqual([20.5 / 5, 24.5 / 5]);
  expect(await campaign.progress()).toMatchObject({ items: 28, settled: 21, disputed: 1 });

  const reworded = { ...accuracy, question: 'True?', options: accuracy.options.with(0, { number: 1, name: 'False' }) };
  await ok(set([clarity, { ...reworded, tolerance: 2 }]));
  expect(await campaign.progress()).toMatchObject({ items: 28, settled: 22, disputed: 0 });
  expect(await rangesOf(campaign, 'teacher')).toEqual(before);

  const narrower = [{ ...accuracy, options: '1..3' }, clarity];
  expect((await set(narrower)).body).toMatchObject({ code: 'needs-confirmation' });
  await ok(set(narrower, { confirm: true }));
  expect(await rangesOf(campaign, 'teacher')).toMatchObject({
    'criterion=accuracy': [1, 3],
    'criterion=clarity': before['criterion=clarity'],
  });
  const { settled, groups, agreement } = await campaign.progress();
  expect([settled, ...new Set([...groups, ...agreement].map(({ unit }) => unit))]).toEqual([11, 'clarity']);
  const { text } = await server.admin.get(`${campaign.path}/audit-log`);
  expect(text).toContain('→ accuracy “Is what the answer says true?” [1, 2, 3] ±1; clarity');

  const copy = await importFolder(server, await downloadFolder(server.admin, campaign.id), { version: undefined });
  for (const one of [campaign, copy]) {
    await ok(server.admin.patch(one.task, { rules: { settings: { criteria: [accuracy, clarity] } }, confirm: true }));
    expect(await rangesOf(one, 'teacher')).toEqual(before);
  }
});

testWithAll('neither a stale form nor a stale folder undoes a change of criteria', async () => {
  const campaign = await importExample(server, 'rating-demo');
  const read = await criteriaOf(campaign);
  const folder = await downloadFolder(server.admin, campaign.id);
  const ask = (question: string) =>
    server.admin.patch(campaign.task, {
      rules: { settings: { criteria: read.with(0, { ...read[0], question }) } },
      base: { rules: { settings: { criteria: read } } },
    });
  await ok(ask('True?'));
  await ok(ask('True?'));
  expect((await ask('Right?')).body.code).toBe('edit-conflict');

  expect(await sendFolder(server.admin, folder)).toMatchObject({ state: 'done' });
  const conflict = JSON.stringify(await sendFolder(server.admin, edited(folder, 'campaign.yaml', 'twelve', 'ten')));
  expect(conflict).toMatch(/twelve.*child of ten/);
  expect((await criteriaOf(campaign)).map(({ question }) => question)).toEqual(['True?', read[1].question]);
});

testWithAll('a practice example on a removed criterion keeps no judge out', async () => {
  const campaign = await importExample(server, 'rating-demo');
  const examples = `${campaign.task}/judging/examples`;
  const { items } = await ok(server.admin.get(`${examples}/candidates/R5`));
  const item = items.find(({ scale }) => scale === 'clarity').id;
  await ok(server.admin.post(`${examples}/picked`, { item, label: '3', explanation: 'Some words are hard.' }));
  const judge = await campaign.join('judge');
  expect((await campaign.claim(judge)).state).toBe('practice');
  await ok(server.admin.patch(campaign.task, { rules: { settings: { criteria: ['accuracy'] } }, confirm: true }));
  expect((await campaign.claim(judge)).sheet.items).toHaveLength(3);
});
