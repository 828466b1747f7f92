import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import ExcelJS from 'exceljs';
import { palmares } from '../support/cli.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { folderWith } from '../unit/formats/helpers.js';

/** Of 301 questions, the responses that are correct and those without a verdict, as the set's notes count them. */
const COUNTS = {
  'text-davinci-003-fewshot-n64': { exact: [227, 4], loose: [227, 1] },
  'text-davinci-003-zeroshot': { exact: [210, 6], loose: [214, 0] },
  'ance-plus-fid': { exact: [197, 1], loose: [197, 1] },
  'contriever-fid': { exact: [199, 1], loose: [199, 1] },
  dpr: { exact: [164, 39], loose: [175, 10] },
  emdr2: { exact: [218, 29], loose: [220, 27] },
  evigen: { exact: [201, 2], loose: [201, 2] },
  'fid-kd': { exact: [220, 1], loose: [220, 1] },
  fid: { exact: [194, 1], loose: [194, 1] },
  'gar-plus-fid': { exact: [207, 1], loose: [207, 1] },
  r2d2: { exact: [214, 1], loose: [214, 1] },
  'rocketv2-fid': { exact: [210, 2], loose: [210, 2] },
};

describeWithData('nq301')('nq301, offline', () => {
  const cwd = sharedData('nq301/campaign');

  test.each(['exact', 'loose'] as const)('%s matching gives the known scores, in JSON and xlsx', async (matching) => {
    const xlsx = join(folderWith({}), 'results.xlsx');
    const runs = Object.keys(COUNTS).map((name) => `runs/${name}.jsonl`);
    const options = `--questions questions.jsonl --judgments judgments.jsonl --matching ${matching} --json`.split(' ');
    const { code, stdout } = await palmares(['score', ...runs, ...options, '--xlsx', xlsx], { cwd });
    expect(code).toBe(0);
    const { scores } = JSON.parse(stdout);
    const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(xlsx)).worksheets;
    const rows = sheet.getSheetValues().filter(Boolean) as unknown[][];
    const header = rows.find((row) => row.includes('MRR (answers)'))!;

    for (const [run, counts] of Object.entries(COUNTS)) {
      const [correct, unjudged] = counts[matching];
      const [value, upper] = [expect.closeTo(correct / 301, 9), expect.closeTo((correct + unjudged) / 301, 9)];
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
