import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('the schedule and the runs, from Paris', () => {
  const server = useSharedServer();
  let browser, campaign, organizer, team;

  async function open(client: Client, tab: string) {
    const context = await browser.newContext({ locale: 'en-GB', timezoneId: 'Europe/Paris', reducedMotion: 'reduce' });
    context.setDefaultTimeout(20_000);
    const [name, value] = client.cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(`${server.url}/c/${campaign.id}/t/main${tab}`);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const choose = (page, content) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.tsv', mimeType: 'text/plain', buffer: Buffer.from(content) });
  async function expectAccessible(page) {
    expect(await accessibilityViolations(page)).toEqual([]);
  }

  beforeAll(async () => {
    browser = await launchChromium();
    campaign = await TestCampaign.create(server, {
      campaign: { timezone: 'UTC-12' },
      task: { licence: 'licence.md' },
      files: { 'licence.md': 'For research only.' },
    });
    organizer = await campaign.join('organizer');
    team = await campaign.join('participant', 'one');
  });
  afterAll(() => browser?.close());

  test('a deadline typed in UTC-12 is one instant, which saving again does not move', async () => {
    const page = await open(organizer, '/schedule');
    const stored = async () => (await ok(organizer.get(`${campaign.task}/schedule`))).deadline;
    const save = () =>
      Promise.all([page.waitForResponse((reply) => reply.request().method() === 'PUT'), press(page, 'Save the dates')]);
    await page.getByLabel('Deadline for runs').fill('2099-10-02T23:59');
    await page.getByText(/3 Oct 2099, 13:59 CEST/).waitFor();
    await save();
    expect(await stored()).toBe('2099-10-03T11:59:00.000Z');
    await page.reload();
    expect(await page.getByLabel('Deadline for runs').inputValue()).toBe('2099-10-02T23:59');
    await expectAccessible(page);
    await save();
    expect(await stored()).toBe('2099-10-03T11:59:00.000Z');
  });

  test('a team accepts the licence, checks a run and submits it; an organizer disqualifies it', async () => {
    const page = await open(team, '');
    await page.getByText(/2 Oct 2099, 23:59 GMT-12/).waitFor();
    await page
      .getByRole('timer')
      .getByText(/Deadline in \d+ d/)
      .waitFor();
    await press(page, 'I accept this licence');
    await page.getByText('You accepted this licence').waitFor();
    await page.getByRole('link', { name: 'Corpus (JSON Lines)' }).waitFor();
    await expectAccessible(page);

    await page.getByRole('link', { name: 'Upload a run' }).click();
    await choose(page, run(LOIRE, SEINE));
    await press(page, 'Check only');
    await page.getByText('Q1 ⇥ 1 ⇥ D1 ⇥ Seine').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download the problems (CSV)')]);
    expect(await readFile(await download.path(), 'utf8')).toContain('duplicate-rank');
    await expectAccessible(page);

    await choose(page, run(LOIRE));
    await page.getByLabel('Description of the system').fill('BM25');
    await press(page, 'Upload');
    await page.getByText('This run counts').waitFor();
    expect(await ok(team.get(`${campaign.task}/runs`))).toMatchObject([{ description: 'BM25', shareable: false }]);

    const organizing = await open(organizer, '/runs');
    await press(organizing, 'Disqualify “a”');
    await organizing.getByRole('dialog').getByLabel('Reason').fill('Made by hand');
    await press(organizing, 'Disqualify');
    await organizing.getByRole('dialog').waitFor({ state: 'hidden' });
    await organizing.getByLabel('Team').first().fill('one');
    await choose(organizing, run(SEINE));
    await organizing.getByLabel('Late: unofficial').check();
    await organizing.getByLabel('Reason').fill('A late correction');
    await expectAccessible(organizing);
    await press(organizing, 'Upload');
    await organizing.getByText('This run is unofficial').waitFor();

    await ok(organizer.put(`${campaign.task}/suspension`, { reason: 'Repairs', until: '2099-01-01 00:00' }));
    await page.reload();
    await page.getByText('This run does not count: it is disqualified.').waitFor();
    await page.getByText(/Uploads resume: 1 Jan 2099, 13:00 CET/).waitFor();
    await expectAccessible(page);
  });
});
