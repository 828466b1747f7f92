import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { button, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('the rules form', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  test('shows each kind its own fields, and saves them', async () => {
    const campaign = await TestCampaign.create(server);
    for (const kind of ['qa', 'pairwise', 'classification']) {
      await ok(server.admin.post(`${campaign.path}/tasks`, { id: kind, title: kind, kind }));
    }
    const page = await join((await campaign.invitation('organizer')).link, `${campaign.id}-organizer`);
    const open = async (task: string) => {
      await page.goto(`/c/${campaign.id}/t/${task}/settings`);
      await page.getByLabel('Runs per team').waitFor();
      return page.locator('form legend').allTextContents();
    };
    const save = async (task: string) => {
      const saved = page.waitForResponse((response) => response.request().method() === 'PATCH');
      await button(page, 'Save').click();
      expect((await saved).status()).toBe(200);
      await page.getByText('Saved.', { exact: true }).first().waitFor();
      return (await ok(server.admin.get(campaign.path))).tasks.find(({ id }) => id === task).rules;
    };

    expect(await open('qa')).toEqual([
      'Runs',
      'Most responses to a question',
      'Judging and scores',
      'Questions to aim for',
    ]);
    expect(await page.getByLabel('Passages', { exact: true }).isDisabled()).toBe(true);
    await page.getByLabel('Specialists among them').fill('3');
    await button(page, 'Save').click();
    await page.getByText('No more than there are judges.').waitFor();
    await page.getByLabel('Specialists among them').fill('1');
    await page.getByLabel('Specialists are needed').selectOption('disputes');
    const rules = await save('qa');
    expect(rules.judging).toMatchObject({ specialists: 1, specialistsFor: 'disputes' });
    expect(rules).not.toHaveProperty('settings');

    expect(await open('pairwise')).toEqual(['Runs', 'Judging and scores', 'Side-by-side comparison']);
    await button(page, 'Generated questions').click();
    await page.getByLabel('Budget').fill('40');
    expect((await save('pairwise')).settings).toEqual({
      criteria: ['factuality', 'specificity'],
      problems: [],
      pairing: 'all',
      budget: 40,
    });

    expect(await open('classification')).toEqual(['Runs', 'Classification']);
    await page.getByLabel('Labels', { exact: true }).fill('yes, really\nno');
    expect((await save('classification')).settings).toEqual({ labels: ['yes, really', 'no'] });
  });
});
