import { expect, test } from '@jest/globals';
import { LOIRE, run } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { withNoteAndTable } from '../support/handmade-workbook.js';
import { judged } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';
import { editRows } from '../support/workbook.js';

const server = useSharedServer();

test('a judge’s workbook is taken after openpyxl added a note and a table', async () => {
  const { campaign, judges } = await judged(server, { lutece: run(LOIRE) }, { units: ['answer'] });
  const [judge] = judges;
  const offline = `${campaign.task}/judging/offline`;
  const { bytes } = await judge.post(`${offline}/workbook`, {});
  const filled = await editRows(bytes, 'Items', (rows) => rows.map((row) => ({ ...row, Label: 'inexact' })));

  const receipt = await ok(judge.upload(`${offline}/labels`, 'filled.xlsx', await withNoteAndTable(filled)));
  expect(receipt).toMatchObject({ saved: 1, problems: [] });
  const { items } = await ok(judge.get(`${campaign.task}/judging/questions/Q1`));
  expect(items[0].mine.label).toBe('inexact');
});
