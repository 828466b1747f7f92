import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { campaignFolder, run, TestCampaign, tsv, zip } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const QUESTIONS = latin1(tsv(['id', 'type', 'text'], ['Q4', 'definition', 'Où est né Hugo ?']));

describeInBrowser('one click reads a file that Excel saved on Windows', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  async function open(campaign: TestCampaign, role: string, path: string, team?: string) {
    const page = await browser.join((await campaign.invitation(role, team)).link, `${role}-${campaign.id}`);
    await page.goto(`/c/${campaign.id}${path}`);
    return page;
  }
  const choose = (page: Page, name: string, buffer: Buffer) =>
    page.locator('input[type=file]').first().setInputFiles({ name, mimeType: 'text/plain', buffer });

  /** With SCREENSHOTS set to a folder, it leaves a picture of the refusal there. */
  async function cure(page: Page, name: string) {
    const remedy = button(page, 'Read as Windows-1252 (Latin-1)');
    await remedy.waitFor();
    await expectAccessible(page);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
    await remedy.click();
  }

  test('a run, checked or sent', async () => {
    const page = await open(await TestCampaign.create(server), 'participant', '/t/main/runs', 'one');
    const file = latin1(run(['Q4', 1, 'D3', 'né à Besançon', 'born in Besançon']));
    await choose(page, 'a.tsv', file);
    await button(page, 'Check only').click();
    await cure(page, 'run-check');
    await page.getByText('Read as TSV, Windows-1252 (Latin-1), tabs.').waitFor();

    await choose(page, 'b.tsv', file);
    await button(page, 'Upload').click();
    await cure(page, 'run');
    await page.getByText('Read as TSV, Windows-1252 (Latin-1), tabs.').waitFor();
    await page.getByText('Accepted', { exact: true }).first().waitFor();
  });

  test('questions, a corpus and a list of people', async () => {
    const campaign = await TestCampaign.create(server, { task: { corpus: undefined, schedule: undefined } });
    const page = await open(campaign, 'organizer', '/setup/main/questions');
    await choose(page, 'q.tsv', QUESTIONS);
    await cure(page, 'questions');
    await page.getByText('Read as TSV, Windows-1252 (Latin-1), tabs.').waitFor();

    await page.goto(`/c/${campaign.id}/setup/main/corpus`);
    await choose(page, 'c.tsv', latin1('id\ttext\nD1\tAu c\x9Cur du Jura.\n'));
    await cure(page, 'corpus');
    await page.getByText('Au cœur du Jura.').waitFor();

    await page.goto(`/c/${campaign.id}/people`);
    await button(page, 'Invite from a list').click();
    await choose(page, 'p.csv', latin1('Nom;Courriel\nÉquipière;one@example.org\n'));
    await cure(page, 'people');
    await page.getByText('Read as CSV, Windows-1252 (Latin-1), semicolons.').waitFor();
  });

  test('one file of a campaign folder, whose other files are UTF-8', async () => {
    const campaign = await TestCampaign.create(server, { task: { schedule: undefined } });
    const page = await open(campaign, 'organizer', '/settings');
    const options = {
      campaign: { title: 'Été' },
      task: { schedule: undefined },
      files: { 'questions.tsv': QUESTIONS },
    };
    await choose(page, 'campaign.zip', await zip(campaignFolder(campaign.id, options)));
    await cure(page, 'folder');
    await button(page, 'Apply the folder').click();
    await page.getByText('The folder is applied').waitFor();
    expect((await ok(server.admin.get(campaign.path))).title).toBe('Été');
    expect(JSON.stringify(await ok(server.admin.get(`${campaign.task}/questions`)))).toContain('Où est né Hugo ?');
  });
});
