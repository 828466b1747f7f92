import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import ExcelJS from 'exceljs';
import { palmares } from '../support/cli.js';
import { NQ301_COUNTS } from '../support/nq301.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { folderWith } from '../unit/formats/helpers.js';

describeWithData('nq301')('nq301, offline', () => {
  const cwd = sharedData('nq301/campaign');

  test.each(['exact', 'loose'] as const)('%s matching gives the known scores, in JSON and xlsx', async (matching) => {
    const xlsx = join(folderWith({}), 'results.xlsx');
    const runs = Object.keys(NQ301_COUNTS).map((name) => `runs/${name}.jsonl`);
    const options = `--questions questions.jsonl --judgments judgments.jsonl --matching ${matching} --json`.split(' ');
    const { code, stdout } = await palmares(['score', ...runs, ...options, '--xlsx', xlsx], { cwd });
    expect(code).toBe(0);
    const { scores } = JSON.parse(stdout);
    const sheet = (await new ExcelJS.Workbook().xlsx.readFile(xlsx)).getWorksheet('Ranking qa');
    const rows = sheet.getSheetValues().filter(Boolean) as unknown[][];
    const header = rows.find((row) => row.includes('MRR (answers)'))!;

    for (const [run, counts] of Object.entries(NQ301_COUNTS)) {
      const [correct, unjudged] = counts[matching];
      const value = expect.closeTo(correct / 301, 9);
      const upper = expect.closeTo((correct + unjudged) / 301, 9);
      const share = expect.closeTo(1 - unjudged / 301, 9);
      for (const measure of ['mrr', 'accuracy']) {
        const row = { run, unit: 'answer', measure, subset: 'all', value, upper, questions: 301 };
        expect(scores).toContainEqual({ ...row, judged_share: share, provisional: false });
      }
      const cells = rows.find((row) => row.includes(run))!;
      const shown = ['MRR (answers)', 'MRR (answers), upper bound'].map((title) => cells[header.indexOf(title)]);
      expect(shown).toEqual([value, upper]);
    }
  });

  test('the two judges agree with a kappa of 0.734571', async () => {
    const args = ['agreement', '--judgments', 'judgments.jsonl'];
    const { agreement } = JSON.parse((await palmares([...args, '--json'], { cwd })).stdout);
    const kappa = { unit: 'answer', measure: 'cohen_kappa', value: expect.closeTo(0.734571, 6), items: 1482 };
    expect(agreement).toContainEqual(kappa);
    expect((await palmares(args, { cwd })).stdout).toMatch(/cohen_kappa +0\.734571 +1482/);
  });
});
