import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { inSeconds, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { button, expectAccessible, link, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('an organizer', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  async function organizerOf(campaign: TestCampaign) {
    const { link } = await campaign.invitation('organizer');
    return browser.join(link, `${campaign.id}-organizer`, { permissions: ['clipboard-read', 'clipboard-write'] });
  }

  test('keeps the links that are shown once, and can copy or download them all', async () => {
    const campaign = await TestCampaign.create(server);
    await campaign.invitation('participant', 'Lutèce');
    const page = await organizerOf(campaign);
    await link(page, 'People').click();
    await page.getByLabel('Role', { exact: true }).selectOption('judge');
    for (const name of ['judge-1', 'judge-2']) {
      await page.getByLabel('Name', { exact: true }).fill(name);
      await button(page, 'Create the link').click();
      await page.getByLabel(`Link for ${name}`, { exact: true }).waitFor();
    }
    await link(page, 'Overview').click();
    await button(page, 'Go back').click();
    await button(page, 'Copy all').click();
    const first = await page.getByLabel('Link for judge-1', { exact: true }).inputValue();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`${first} (judge-1)`);

    await button(page, 'Invite from a list').click();
    const dialog = page.getByRole('dialog', { name: 'Invite from a list' });
    await dialog
      .getByLabel('People to invite')
      .fill('=member,r&d@lab.fr,participant,lutece\njudge-3,,specialist\njudge-1,,judge');
    await dialog.getByText('is a new team, apart from').waitFor();
    await expectAccessible(page);
    await button(dialog, 'Invite them all').click();
    const third = await dialog.getByLabel('Link for judge-3').inputValue();
    await page.mouse.click(2, 2);
    await button(page, 'Go back').click();
    const [file] = await Promise.all([page.waitForEvent('download'), button(dialog, 'Download all (CSV)').click()]);
    const csv = await readFile(await file.path(), 'utf8');
    expect(csv).toContain(third);
    expect(csv).toContain(`"'=member","r&d@lab.fr"`);
    await button(dialog, 'Close').click();
    await link(page, 'Overview').click();
    await page.getByText('Where the tasks stand').waitFor();
  }, 120_000);

  test('is told of an extension before closing, and of a task without questions before opening', async () => {
    const schedule = { questions: '2020-01-01 09:00', deadline: '2020-01-08 09:00' };
    const campaign = await TestCampaign.create(server, { task: { schedule } });
    await campaign.invitation('participant', 'red');
    const extension = { team: 'red', deadline: inSeconds(86_400), reason: 'outage', confirm: true };
    await ok(server.admin.post(`${campaign.task}/extensions`, extension));
    await ok(server.admin.post(`${campaign.path}/tasks`, { id: 'empty', title: 'Empty' }));
    const page = await organizerOf(campaign);
    await page.getByText('end of the extension for red').waitFor();

    await page.goto(`/c/${campaign.id}/t/main`);
    await button(page, 'Close the task').click();
    await page.getByRole('alert', { name: 'Closing also ends this extension' }).getByText('red').waitFor();
    await page.goto(`/c/${campaign.id}/t/empty`);
    await button(page, 'Open the task').click();
    await page.getByRole('dialog').getByText('This task has no question').waitFor();
    await expectAccessible(page);
  }, 120_000);

  test('archives a campaign, and deletes it by typing its id', async () => {
    const campaign = await TestCampaign.create(server);
    await campaign.close();
    const page = await organizerOf(campaign);
    await link(page, 'Settings').click();
    await button(page, 'Archive the campaign').click();
    await button(page.getByRole('dialog'), 'Archive the campaign').click();
    await page.getByText('This campaign is archived').waitFor();
    await page.goto('/');
    await page.getByText('Archived campaigns (1)').waitFor();
    await expectAccessible(page);

    await page.goto(`/c/${campaign.id}/settings`);
    await button(page, 'Delete the campaign').click();
    expect(await button(page, 'Delete for good').isDisabled()).toBe(true);
    await page.getByLabel('To confirm, type its id').fill(campaign.id);
    await expectAccessible(page);
    await button(page, 'Delete for good').click();
    await page.getByText('You are in no campaign yet').waitFor();
    expect((await server.admin.get(campaign.path)).status).toBe(404);
  }, 120_000);
});
