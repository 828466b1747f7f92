import { expect, test } from '@jest/globals';
import { bytesWrittenBy } from '../../../src/cli/offline/write-file.js';
import { writeSheets } from '../../../src/outputs/workbook/write-sheets.js';
import { readWorkbook } from '../../support/workbook.js';

test('a sheet with more rows than Excel takes goes on in another, under its header', async () => {
  const sheet = (name: string, values: string) => ({
    name,
    columns: [{ header: 'h', width: 9 }],
    frozenColumns: 0,
    rows: [...values].map((value) => [value]),
  });
  const bytes = await bytesWrittenBy((output) =>
    writeSheets('', [sheet('A', 'abcde'), sheet('A (2)', 'yz')], output, 2),
  );
  const sheets = Object.entries<{ h: string }[]>(await readWorkbook(bytes));
  expect(sheets.map(([name, rows]) => `${name}: ${rows.map(({ h }) => h).join('')}`)).toEqual([
    'A: ab',
    'A (3): cd',
    'A (4): e',
    'A (2): yz',
  ]);
});
