import { expect, test } from '@jest/globals';
import { LOIRE, run } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';
import { editRows, readWorkbook } from '../support/workbook.js';

const server = useSharedServer();
const WRITER = ['Q4', 1, 'D3', 'a writer', 'He wrote'];
const REASON = { reason: 'New guidelines' };

/** A judge has labelled the two rows of a workbook as correct, and imported it. */
async function imported() {
  const { campaign, judges } = await judged(server, { one: run(LOIRE, WRITER) });
  const [judge] = judges;
  const judging = `${campaign.task}/judging`;
  const exportFile = async () => (await judge.post(`${judging}/offline/workbook`, {})).bytes;
  const fill = (file: Buffer, Label: string | number) =>
    editRows(file, 'Items', (rows) => rows.map((row) => ({ ...row, Label })));
  const send = (file: Buffer) => judge.upload(`${judging}/offline/labels`, 'filled.xlsx', file);
  const file = await fill(await exportFile(), 'correct');
  expect(await ok(send(file))).toMatchObject({ saved: 2, problems: [] });
  return { campaign, judge, judging, exportFile, fill, send, file };
}

const warningsOf = ({ problems }) => problems.map(({ line, code }) => `${line} ${code}`);

test('after a reopening, an old workbook is told that its label no longer counts; a new one gives it again', async () => {
  const { judge, judging, exportFile, fill, send, file } = await imported();
  await ok(server.admin.post(`${judging}/questions/Q1/reopening`, REASON));
  const receipt = await ok(send(file));
  expect(receipt).toMatchObject({ saved: 0, unchanged: 1, uncounted: 1, empty: 0 });
  expect(warningsOf(receipt)).toEqual(['2 label-lapsed']);
  expect((await ok(judge.get(judging))).labelled).toBe(1);

  expect(await ok(send(await fill(await exportFile(), 'correct')))).toMatchObject({ saved: 1, uncounted: 0 });
  expect(await ok(send(file))).toMatchObject({ saved: 0, unchanged: 2, uncounted: 0, problems: [] });
});

test('the labels of a judge who was set aside and readmitted are not called known', async () => {
  const { campaign, judging, send, file } = await imported();
  const [{ id }] = (await campaign.progress()).judges;
  await ok(server.admin.post(`${judging}/judges/${id}/exclusion`, REASON));
  await ok(server.admin.delete(`${judging}/judges/${id}/exclusion`));
  const receipt = await ok(send(file));
  expect(receipt).toMatchObject({ saved: 0, unchanged: 0, uncounted: 2 });
  expect(warningsOf(receipt)).toEqual(['2 label-lapsed', '3 label-lapsed']);
});

test('rows that were taken back or changed on the site are pointed out', async () => {
  const { campaign, judge, judging, send, file } = await imported();
  const itemOf = async (question: string) => (await ok(judge.get(`${judging}/questions/${question}`))).items[0];
  await ok(campaign.label(judge, await itemOf('Q1'), null));
  await ok(campaign.label(judge, await itemOf('Q4'), 'inexact'));
  const receipt = await ok(send(file));
  expect(receipt).toMatchObject({ saved: 0, uncounted: 1 });
  expect(warningsOf(receipt)).toEqual(['2 label-lapsed', '3 label-outdated']);
  expect(receipt.problems[1].message).toContain('“inexact”');
});

test('a workbook gives its labels no numbers, and a digit is never read as one', async () => {
  const { fill, send, file } = await imported();
  const headings = (await readWorkbook(file))['Instructions'].map((row) => row.Task);
  expect(headings.filter((text) => /correct|unsupported|inexact/.test(text))).toEqual([
    'incorrect',
    'unsupported',
    'inexact',
    'correct',
  ]);
  // On the screen 1 is "correct", and in the instructions of workbooks of version 0.1.0 it is "incorrect".
  for (const label of [1, '1. incorrect']) {
    expect(warningsOf((await send(await fill(file, label))).body)).toEqual(['2 unknown-label', '3 unknown-label']);
  }
});
