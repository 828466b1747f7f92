import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { NQ301_COUNTS } from '../support/nq301.js';
import { useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { readWorkbook } from '../support/workbook.js';

describeWithData('nq301')('nq301 on a server', () => {
  const server = useSharedServer();

  test('gives the known scores in `results` and in the workbook, and the known kappa', async () => {
    expect((await palmares(['campaign', 'apply', sharedData('nq301/campaign')], server.admin)).code).toBe(0);
    const { scores } = JSON.parse((await palmares(['results', 'nq301', '--json'], server.admin)).stdout);
    const xlsx = join(server.folder, 'results.xlsx');
    await palmares(['export', 'nq301', '--xlsx', xlsx], server.admin);
    const ranking = (await readWorkbook(await readFile(xlsx)))['Ranking open'];

    for (const [run, { loose }] of Object.entries(NQ301_COUNTS)) {
      const value = expect.closeTo(loose[0] / 301, 9);
      const upper = expect.closeTo((loose[0] + loose[1]) / 301, 9);
      const row = { task: 'open', team: run, run, unit: 'answer', measure: 'mrr', subset: 'all', value, upper };
      expect(scores).toContainEqual(expect.objectContaining(row));
      expect(ranking).toContainEqual(
        expect.objectContaining({ Run: run, 'MRR (answers)': value, 'MRR (answers), upper bound': upper }),
      );
    }
    const { agreement } = await new TestCampaign(server, 'nq301', 'open').progress();
    expect(agreement).toContainEqual({
      unit: 'answer',
      measure: 'cohen_kappa',
      value: expect.closeTo(0.734571, 6),
      items: 1482,
    });
  });
});
