import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { LOIRE, run, TestCampaign, zip } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { edited } from '../support/folders.js';
import { button, download, expectAccessible, link, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';
import { unzipBytes } from '../support/zip.js';

describeInBrowser('campaign folders', () => {
  const server = useSharedServer();
  const browser = useBrowser();
  const get = (path: string) => ok(server.admin.get(path));

  const choose = (page: Page, buffer: Buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'campaign.zip', mimeType: 'application/zip', buffer });

  /** With SCREENSHOTS set to a folder, it leaves a picture of the page there. */
  async function look(page: Page, name: string) {
    await expectAccessible(page);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }

  async function downloaded() {
    const live = await TestCampaign.create(server, {
      campaign: { title: 'This year', language: 'fr', timezone: 'America/Montreal' },
      task: { guidelines: 'guidelines.md', runs: [{ team: 'one', file: 'a.tsv' }] },
      files: { 'guidelines.md': 'Be fair.', 'a.tsv': run(LOIRE) },
    });
    const page = await browser.join((await live.invitation('organizer')).link, `organizer-${live.id}`);
    await page.goto(`/c/${live.id}/settings`);
    return { live, page, archive: await download(page, 'Download the campaign (zip)') };
  }

  test('next year’s campaign starts from a download, and the live one keeps its edits', async () => {
    const { live, page, archive } = await downloaded();
    await page.getByLabel('Name', { exact: true }).fill('This year, corrected');
    await button(page, 'Save').click();
    await page.getByText('Saved.').waitFor();
    await ok(server.admin.patch(`${live.task}/questions/Q1`, { answers: ['la Loire'], confirm: true }));

    await page.goto('/');
    await link(page, 'New campaign').click();
    await page.getByLabel('A copy of one of my campaigns').check();
    await page.waitForFunction(() =>
      [...document.querySelectorAll('select')].some(({ value }) => value === 'America/Montreal'),
    );
    expect(await page.getByLabel('Language').inputValue()).toBe('fr');

    await page.getByLabel('A zipped folder').check();
    await choose(page, archive);
    await page.getByLabel('Name', { exact: true }).fill(live.id);
    await button(page, 'Create the campaign').click();
    await page.getByText('belongs to another campaign').waitFor();
    await look(page, 'new-from-folder');
    const next = new TestCampaign(server, `next-${live.id}`);
    await page.getByLabel('Name', { exact: true }).fill(`Next ${live.id}`);
    await button(page, 'Create the campaign').click();
    await page.getByText(`“${next.id}” is created`).waitFor();
    await look(page, 'created-from-folder');
    await link(page, 'Open the guided set-up').click();
    await page.getByText('4 questions').waitFor();

    expect(await get(next.path)).toMatchObject({
      title: `Next ${live.id}`,
      language: 'fr',
      timezone: 'America/Montreal',
      tasks: [{ guidelines: 'Be fair.', hasCorpus: true, timeline: { phase: 'draft' } }],
    });
    expect((await get(`${next.task}/questions`))[0].answers).toEqual(['Loire']);
    expect([await get(`${next.task}/runs`), await get(`${next.path}/teams`)]).toEqual([[], []]);
    expect(await get(live.path)).toMatchObject({
      title: 'This year, corrected',
      tasks: [{ timeline: { phase: 'open' } }],
    });
    expect((await get(`${live.task}/questions`))[0].answers).toEqual(['la Loire']);
    expect(await get(`${live.task}/runs`)).toHaveLength(1);
  }, 120_000);

  test('an update shows both sides of each conflict, and applies the choices', async () => {
    const { live, page, archive } = await downloaded();
    await ok(server.admin.patch(live.task, { guidelines: 'Be strict.', licence: 'Research only.' }));
    await ok(server.admin.patch(`${live.task}/questions/Q1`, { answers: ['la Loire'], confirm: true }));
    let files = edited(await unzipBytes(archive), 'tasks/main/questions.jsonl', '["Loire"]', '["Liger"]');
    files = edited(files, 'tasks/main/guidelines.md', 'fair', 'kind');
    files = edited(files, 'campaign.yaml', 'runs_per_team: 2', 'runs_per_team: 3');

    await choose(page, await zip(files));
    await page.getByText('2 conflicts await your choice.').waitFor();
    expect(await button(page, 'Apply the folder').isDisabled()).toBe(true);
    await look(page, 'folder-preview');
    await page.getByRole('radio', { name: 'On the server la Loire' }).check();
    await page.getByRole('radio', { name: 'In the folder Be kind.' }).check();

    await ok(server.admin.patch(live.task, { guidelines: 'Be brief.' }));
    await button(page, 'Apply the folder').click();
    await page.getByRole('radio', { name: 'On the server Be brief.' }).waitFor();
    await page.getByText('The campaign was edited meanwhile').waitFor();
    expect((await get(live.path)).tasks[0].rules.runsPerTeam).toBe(2);
    await page.getByRole('radio', { name: 'In the folder Be kind.' }).check();
    await button(page, 'Apply the folder').click();
    await page.getByText('The folder is applied').waitFor();

    expect((await get(live.path)).tasks[0]).toMatchObject({ guidelines: 'Be kind.', rules: { runsPerTeam: 3 } });
    expect((await get(`${live.task}/settings`)).licence).toBe('Research only.');
    expect((await get(`${live.task}/questions`))[0].answers).toEqual(['la Loire']);
  }, 120_000);
});
