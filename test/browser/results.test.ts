import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { button, download, expectAccessible, link, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';
import { unzip } from '../support/zip.js';

describeInBrowser('the results', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  test('open down to the labels, into charts and tests, and out to a package', async () => {
    const { campaign, publish } = await judgedCampaign(server);
    await ok(publish());
    const page = await browser.join((await campaign.invitation('organizer')).link, 'results-organizer');
    await page.goto(`/c/${campaign.id}/results?details=on`);
    await page.getByText('[0.000, 1.000] a').waitFor();

    await button(page, 'Compare two runs').click();
    expect((await rowsOf(page, 'Compare two runs'))[0]).toEqual([
      'Q4',
      'Who was Victor Hugo?',
      '1.0000',
      '0.0000',
      '1.0000',
    ]);
    await button(page, 'Question difficulty').click();
    expect((await rowsOf(page, 'Question difficulty'))[0][1]).toMatch(/Nobody answered/);
    await button(page, 'Reliability').click();
    await page.getByText('Mean drop: 0.1667').waitFor();
    await expectAccessible(page);

    await button(page, 'Charts').click();
    const saved = async (name: RegExp) => {
      const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
      return readFile(await file.path());
    };
    expect(String(await saved(/as SVG: .*by run and question/))).toMatch(/^<svg .*xmlns=.*aardvark.*<rect/s);
    expect((await saved(/as PNG: .*intervals/)).subarray(1, 4).toString()).toBe('PNG');
    await expectAccessible(page);

    await button(page, 'Other exports').click();
    await page.getByRole('menuitem', { name: 'Evaluation package' }).click();
    expect(Object.keys(await unzip(await download(page, 'Download the package')))).toContain('DATASHEET.md');
    await page.getByRole('switch', { name: /^Keep the task open/ }).check();

    await link(page, '0.3333').first().click();
    await link(page, 'Q4').first().click();
    await page.getByText('The judges agree.').waitFor();
    expect((await rowsOf(page, 'Responses to Q4'))[0][2]).toMatch(
      /^Correct The judges agree\.( Judge · judge-\d+ Correct){2}$/,
    );
    await expectAccessible(page);
    expect((await ok(server.admin.get(campaign.path))).tasks[0].laterRuns.open).toBe(true);
  });
});
