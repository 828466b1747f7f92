import { beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { PASSWORD, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { button, expectAccessible, link, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('a login that expires while a form is being filled in', () => {
  const server = useSharedServer();
  const browser = useBrowser();
  let campaign: TestCampaign;

  const asking = (page: Page) => page.getByRole('dialog', { name: 'Sign in again' });
  const titleField = (page: Page) => page.getByRole('textbox', { name: 'Title' });

  async function signIn(page: Page, login: string) {
    await page.getByLabel('Login', { exact: true }).fill(login);
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(page, 'Sign in').click();
  }

  /** Writes an announcement, loses the login, and tries to send it. */
  async function interrupted(login: string) {
    const page = await browser.join((await campaign.invitation('organizer')).link, login);
    await link(page, 'Announcements').click();
    await button(page, 'Write an announcement').click();
    await titleField(page).fill(`From ${login}`);
    await page.getByRole('textbox', { name: 'Text' }).fill('The deadline moves.');
    await page.context().clearCookies();
    await page.locator('button[type=submit]').click();
    await asking(page).waitFor();
    return page;
  }

  beforeAll(async () => {
    campaign = await TestCampaign.create(server);
  });

  test('asks for the password in place, and the form can then be sent', async () => {
    const page = await interrupted('expiring-1');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    const password = asking(page).getByLabel('Password', { exact: true });
    await password.fill('not the password');
    await button(page, 'Sign in').click();
    await asking(page).getByRole('alert').waitFor();
    await password.fill(PASSWORD);
    await button(page, 'Sign in').click();
    await asking(page).waitFor({ state: 'hidden' });

    expect(await titleField(page).inputValue()).toBe('From expiring-1');
    await page.locator('button[type=submit]').click();
    await page.getByRole('heading', { name: 'From expiring-1' }).waitFor();
    const announcements = await ok(server.admin.get(`${campaign.path}/announcements`));
    expect(announcements).toMatchObject([{ title: 'From expiring-1', body: 'The deadline moves.' }]);
  });

  test.each([
    ['its author', 'expiring-2', true],
    ['nobody else', 'expiring-3', false],
  ])('a sign-in from another tab gives the form back to %s', async (_, login, isAuthor) => {
    const page = await interrupted(login);
    const [tab] = await Promise.all([
      page.context().waitForEvent('page'),
      link(page, 'Sign in another way, in a new tab').click(),
    ]);
    await signIn(tab, isAuthor ? login : (await campaign.join('organizer')).user.login);
    await tab.getByRole('heading', { name: 'My campaigns', level: 1 }).waitFor();
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
    await asking(page).waitFor({ state: 'hidden' });
    expect(await titleField(page).count()).toBe(isAuthor ? 1 : 0);
  });

  test('the form can be given up', async () => {
    const page = await interrupted('expiring-4');
    await button(page, 'Discard it and sign out').click();
    await page.waitForURL('**/sign-in?next=*');
    expect(await titleField(page).count()).toBe(0);
  });
});
