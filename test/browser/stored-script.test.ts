import { expect, test } from '@jest/globals';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { jsonLines, run, TestCampaign, tsv } from '../support/campaign.js';
import { useSharedServer } from '../support/server.js';

const HTML = '<img src=x onerror="window.planted=1">';
const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>window.planted=1</script></svg>';

describeInBrowser('markup that users wrote', () => {
  const server = useSharedServer();

  test('stays text on an organizer’s pages, and an uploaded SVG is only ever a download', async () => {
    const campaign = await TestCampaign.create(server, {
      campaign: { title: `Title ${HTML}`, description: `Description ${HTML}` },
      task: { guidelines: 'guidelines.md', runs: [{ team: `Team ${HTML}`, file: 'run.tsv' }] },
      files: {
        'guidelines.md': `Guidelines ${HTML}`,
        'corpus.jsonl': jsonLines({ id: 'D1', text: `Document ${HTML}` }),
        'questions.tsv': tsv(['id', 'type', 'text'], ['Q1', 'factual', `Question ${HTML}`]),
        'run.tsv': run(['Q1', 1, 'D1', `Answer ${HTML}`, 'Document']),
      },
    });
    const organizer = await campaign.join('organizer');
    const [imported] = (await organizer.get(`${campaign.task}/runs`)).body;
    const picture = await campaign.submit(organizer, 'picture.svg', SVG, { team: imported.team });

    const browser = await launchChromium();
    try {
      const page = await browser.newPage({ baseURL: server.url, locale: 'en' });
      await page.context().addCookies([{ name: 'palmares', value: organizer.cookie.split('=')[1], url: server.url }]);
      const pages = {
        '': 'Description',
        '/t/main': 'Guidelines',
        '/t/main/questions': 'Question',
        '/t/main/runs': 'Team',
      };
      for (const [path, what] of Object.entries({
        ...pages,
        '/t/main/settings/corpus': 'Document',
        '/results': 'Team',
      })) {
        await page.goto(`/c/${campaign.id}${path}`);
        await page.getByText(`${what} ${HTML}`).locator('visible=true').first().waitFor();
        expect([path, await page.locator('img[src="x"]').count()]).toEqual([path, 0]);
      }
      const address = `${campaign.task}/runs/${picture.id}/file`;
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.evaluate((to) => location.assign(to), address),
      ]);
      expect([download.suggestedFilename(), await page.evaluate(() => window.planted)]).toEqual([
        'picture.svg',
        undefined,
      ]);
      expect((await organizer.get(address)).headers.get('x-content-type-options')).toBe('nosniff');
    } finally {
      await browser.close();
    }
  });
});
