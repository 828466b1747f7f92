import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { LOIRE, run, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { button, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

// accessibility.test.ts tries every page of the demo at this width. These are the widest words, which it lacks.
describeInBrowser('a phone', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  test('does not scroll sideways in French, with tags and with long names', async () => {
    const team = 'laboratoire_'.repeat(6);
    const questions = tsv(
      ['id', 'type', 'text', 'topic'],
      ...[1, 2, 3, 4, 5].map((number) => [`Q${number}`, 'factual', `Question ${number}?`, 'rivers']),
    );
    const campaign = await TestCampaign.create(server, {
      campaign: { title: 'evaluation_'.repeat(6) },
      task: { runs: [{ team, name: 'bm25_rerank_'.repeat(6), file: 'run.tsv' }] },
      files: { 'questions.tsv': questions, 'run.tsv': run(LOIRE) },
    });
    await campaign.close();
    await ok(server.admin.post(`${campaign.path}/publications`, { despiteMissingVerdicts: true }));
    const { link } = await campaign.invitation('participant', team);
    const page = await browser.join(link, `phone-of-${campaign.id}`, { viewport: { width: 390, height: 844 } });
    const excess = () => page.evaluate('document.documentElement.scrollWidth - innerWidth');
    await button(page, 'Français').click();
    await button(page, 'English').waitFor();

    await page.goto(`/c/${campaign.id}/results`);
    await page.getByText('Autres mesures').waitFor();
    expect(await excess()).toBe(0);
    await page.goto(`/c/${campaign.id}/t/main/runs`);
    await page.getByText('bm25_rerank_').first().waitFor();
    expect(await excess()).toBe(0);
  });
});
