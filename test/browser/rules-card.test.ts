import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { TestCampaign } from '../support/campaign.js';
import { button, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('the rules card', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  test("gives question answering's own rules, in the reader's language", async () => {
    const campaign = await TestCampaign.create(server);
    const page = await join((await campaign.invitation('participant', 'team-1')).link, `${campaign.id}-team`);
    await page.goto(`/c/${campaign.id}/t/main`);
    const rules = page.getByRole('list').filter({ hasText: 'Each team may enter' });
    const text = await rules.innerText();
    expect(text).toMatch(/may give is \d+ to a factual question/);
    expect(text).toContain('Each response cites the document that supports it');
    expect(text).toMatch(/A passage has at most \d+ characters/);
    expect(text).toContain('Short answers and passages are judged and scored separately.');

    await button(page, 'Français').click();
    await page.getByText('Chaque réponse cite le document qui la justifie').waitFor();
  });
});
