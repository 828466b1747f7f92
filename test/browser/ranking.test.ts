import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { LOIRE, run } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged, judgedCampaign } from '../support/judged-campaign.js';
import { expectAccessible, link, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('a ranking', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  test('shows the main scores and a bar, and the rest on a switch that the address keeps', async () => {
    const { campaign, publish } = await judgedCampaign(server);
    await ok(publish());
    const page = await browser.join((await campaign.invitation('organizer')).link, `${campaign.id}-organizer`);
    await page.goto(`/c/${campaign.id}/results`);
    await page.getByRole('img', { name: 'Score: 0.33. 95% interval: 0.00 to 1.00.' }).waitFor();
    // Massalia is right on one question of three, and gives no list.
    expect((await rowsOf(page, /^Ranking/))[0]).toEqual(['1', 'Massalia', 'aardvark', '0.33', '0.00']);
    await expectAccessible(page);

    await page.getByRole('switch', { name: 'Show all figures' }).click();
    await page.getByText('[0.000, 1.000] a').waitFor();
    await link(page, '0.3333').first().click();
    await link(page, 'Back to the rankings').click();
    await page.getByRole('columnheader', { name: /Accuracy/ }).waitFor();
    expect(new URL(page.url()).search).toBe('?details=on');

    await page.getByRole('switch', { name: 'Show all figures' }).click();
    await link(page, '0.33').first().click();
    await page.getByText('MRR, the mean of 3 questions').waitFor();
  });

  test('never shows a range as an exact score, and fits a phone', async () => {
    const { campaign } = await judged(server, { lutece: run(LOIRE) }, { units: ['answer', 'passage'] });
    await ok(server.admin.post(`${campaign.path}/publications`, { audience: 'public', despiteMissingVerdicts: true }));
    const page = await browser.open(`${server.url}/public/${campaign.id}`, { viewport: { width: 390, height: 844 } });
    // Its one response, to one question of three, has no verdict.
    await page.getByRole('img', { name: /^Between 0\.00 and 0\.33, as judgments are missing/ }).waitFor();
    expect(await rowsOf(page, /^Ranking/)).toEqual([['1', 'lutece lutece-run', '0.00–0.33', '0.00–0.33']]);
    await page.getByText('Range left by missing judgments').waitFor();
    const ranking = page.getByRole('group', { name: /^Ranking/ });
    expect(await ranking.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await expectAccessible(page);
  });
});
