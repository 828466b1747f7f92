import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import ExcelJS from 'exceljs';
import { answersTo, vote, voteOnAll } from '../support/ballots.js';
import { ok } from '../support/client.js';
import { importExample, importFolder } from '../support/examples.js';
import { downloadFolder, sendFolder } from '../support/folders.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const stories = () => importExample(server, 'stories-demo', { judgments: undefined, judging: { judges: 1 } });

test('a vote can be taken back, and averaged votes have no adjudication', async () => {
  const campaign = await stories();
  const judge = await campaign.join('judge');
  const [ballot] = (await campaign.claim(judge)).sheet.items;
  await ok(
    vote(
      campaign,
      judge,
      ballot,
      answersTo(ballot, () => 'a'),
    ),
  );
  expect(await campaign.progress()).toMatchObject({ items: 9, settled: 1 });
  await ok(vote(campaign, judge, ballot, null));
  expect(await campaign.progress()).toMatchObject({ items: 9, settled: 0 });
  expect((await campaign.label(judge, ballot, 'correct')).body.code).toBe('wrong-label');
  const adjudicator = await campaign.join('adjudicator');
  expect((await adjudicator.get(`${campaign.task}/adjudication`)).body.code).toBe('judged-otherwise');
});

test('a ballot picked for practice is settled by it, and judges practise before they vote', async () => {
  const campaign = await stories();
  const examples = `${campaign.task}/judging/examples`;
  const [ballot] = (await ok(server.admin.get(`${examples}/candidates/S1`))).items;
  const pick = (label: string) =>
    server.admin.post(`${examples}/picked`, { item: ballot.id, label, explanation: 'A holds together.' });
  expect((await pick('a')).body.code).toBe('wrong-label');
  await ok(pick('a|a|both|b'));

  const judge = await campaign.join('judge');
  expect((await campaign.claim(judge)).state).toBe('practice');
  const [example] = (await ok(judge.get(`${campaign.task}/judging/practice`))).examples;
  expect(example.content.texts).toEqual(ballot.texts);
  const feedback = await ok(judge.post(`${campaign.task}/judging/practice/${example.id}`, { label: 'b|a|both|b' }));
  expect(feedback).toMatchObject({ given: 'b|a|both|b', expected: 'a|a|both|b' });
  const seen = await voteOnAll(campaign, judge);
  expect([seen.length, seen.some(({ id }) => id === ballot.id)]).toEqual([8, false]);
  expect(await campaign.score('planner', 'win_rate')).toMatchObject({ provisional: false });

  const folder = await server.admin.get(`${campaign.path}/folder`);
  const { job } = await ok(server.admin.upload('/api/imports', 'campaign.zip', folder.bytes));
  expect(await server.admin.finished(job)).toMatchObject({ state: 'done' });
  expect(await campaign.progress()).toMatchObject({ items: 9, settled: 9 });
});

test('a judge votes in a workbook, where a ballot counts once all its rows are filled in', async () => {
  const campaign = await stories();
  const judge = await campaign.join('judge');
  const exported = await judge.post(`${campaign.task}/judging/offline/workbook`, { questions: 1 });
  const workbook = await new ExcelJS.Workbook().xlsx.read(Readable.from(exported.bytes));
  const items = workbook.getWorksheet('Items');
  expect((items.getRow(1).values as string[]).filter(Boolean).join()).toBe(
    'No.,Question,Known answers,To judge,Label,Comment,Texts,Ballot,Item id',
  );
  // Three ballots on the prompt, and four criteria for each.
  expect(items.rowCount).toBe(1 + 3 * 4);
  expect(workbook.getWorksheet('Documents').rowCount).toBeGreaterThan(3 * 2);
  expect(JSON.stringify(workbook.worksheets.map((sheet) => sheet.getSheetValues()))).not.toMatch(
    /planner|drafter|rambler/,
  );
  ['A', 'b', 'Both', 'neither', 'A'].forEach((label, index) => (items.getCell(`E${index + 2}`).value = label));
  const send = async () =>
    ok(
      judge.upload(
        `${campaign.task}/judging/offline/labels`,
        'filled.xlsx',
        await buffer(Readable.from([await workbook.xlsx.writeBuffer()])),
      ),
    );
  expect(await send()).toMatchObject({ saved: 4, problems: [{ code: 'incomplete-item', line: 6 }] });
  expect(await send()).toMatchObject({ saved: 0, unchanged: 4 });

  const { sheet } = await campaign.claim(judge);
  const votes = sheet.items.flatMap(({ mine }) => (mine ? [mine.answers.map(({ choices }) => choices[0])] : []));
  expect(votes).toEqual([['a', 'b', 'both', 'neither']]);
});

test('a workbook of ballots that has the columns of question answering still imports', async () => {
  const campaign = await stories();
  const judge = await campaign.join('judge');
  const exported = await judge.post(`${campaign.task}/judging/offline/workbook`, { questions: 1 });
  const workbook = await new ExcelJS.Workbook().xlsx.read(Readable.from(exported.bytes));
  const ballots = workbook
    .getWorksheet('Items')
    .getRows(2, 8)
    .map((row) => [row.getCell('H').text, row.getCell('I').text]);
  workbook.removeWorksheet('Items');
  const items = workbook.addWorksheet('Items');
  items.addRow(['Answer', 'Passage', 'Label', 'Class', 'Comment', 'Document', 'Item id']);
  items.addRows(ballots.map((ballot) => [null, null, 'A', null, null, ...ballot]));
  const send = async () =>
    judge.upload(`${campaign.task}/judging/offline/labels`, 'old.xlsx', Buffer.from(await workbook.xlsx.writeBuffer()));
  expect(await ok(send())).toMatchObject({ saved: 8, problems: [] });
  expect(await campaign.progress()).toMatchObject({ settled: 2 });

  // The reference of another ballot shows that only some columns were sorted.
  items.getCell('F2').value = items.getCell('F9').value;
  expect((await send()).body.problems).toMatchObject([{ code: 'altered-row', line: 2 }]);
});

test('a cell of the confusion matrix has the texts of its ballots, and names no run', async () => {
  const campaign = await importExample(server, 'stories-demo', { judgments: undefined, judging: { judges: 2 } });
  const seen = await voteOnAll(campaign, await campaign.join('judge'), () => 'a');
  await voteOnAll(campaign, await campaign.join('judge'), () => 'b');
  const cell = await ok(
    server.admin.get(`${campaign.task}/judging/confusion?unit=${seen[0].fields[0].key}&row=a&column=b`),
  );
  const textsById = (ballots) => Object.fromEntries(ballots.map(({ id, texts }) => [id, texts]));
  expect(cell.total).toBe(9);
  expect(textsById(cell.items)).toEqual(textsById(seen));
  expect(JSON.stringify(cell)).not.toMatch(/planner|drafter|rambler|"runs"/);
});

test('a referred tag and its decision go through a downloaded folder unchanged', async () => {
  const campaign = await importExample(server, 'text-demo', { judgments: undefined, judging: { judges: 1 } });
  const judge = await campaign.join('judge');
  const [ballot] = (await campaign.claim(judge)).sheet.items;
  const tag = answersTo(ballot, (_, field) => field.options[0].value);
  await ok(vote(campaign, judge, ballot, tag, { referred: true, comment: 'Two tags fit.' }));
  expect(await campaign.progress()).toMatchObject({ settled: 0, disputed: 1 });

  const files = await downloadFolder(server.admin, campaign.id);
  expect(await (await importFolder(server, files)).progress()).toMatchObject({ settled: 0, disputed: 1 });
  const appliedAgain = async () => {
    const job = await sendFolder(server.admin, await downloadFolder(server.admin, campaign.id));
    expect(job).toMatchObject({ state: 'done' });
    expect(job.differences ?? []).toEqual([]);
  };
  await appliedAgain();
  expect(await campaign.progress()).toMatchObject({ settled: 0, disputed: 1 });

  // No copy of the decision stays behind when it is taken back.
  const adjudicator = await campaign.join('adjudicator');
  await ok(vote(campaign, adjudicator, ballot, tag, {}, 'adjudication'));
  await appliedAgain();
  expect(await campaign.progress()).toMatchObject({ settled: 1, disputed: 0 });
  await ok(vote(campaign, adjudicator, ballot, null, {}, 'adjudication'));
  expect(await campaign.progress()).toMatchObject({ settled: 0, disputed: 1 });
});
