import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { PASSWORD, TestCampaign } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { startProvider } from '../support/identity-provider.js';
import { button, expectAccessible, rowsOf, useBrowser } from '../support/pages.js';
import { freePort } from '../support/program.js';
import { useServer } from '../support/server.js';

describeInBrowser('sign-in through OpenID Connect', () => {
  const env = {};
  let provider, campaign: TestCampaign;
  beforeAll(async () => {
    server.url = `http://127.0.0.1:${await freePort()}`;
    provider = await startProvider(server.url);
    Object.assign(env, provider.env);
  });
  const server = useServer({ env });
  const { open, join } = useBrowser();
  beforeAll(async () => {
    campaign = await TestCampaign.create(server);
  });
  afterAll(() => provider.stop());

  const userOf = async (page: Page) => (await (await page.request.get('/api/session')).json()).user;
  async function signInAs(visitor, address = `${server.url}/sign-in?next=/account`) {
    provider.visitor = visitor;
    const page = await open(address);
    await button(page, 'Sign in with the university').click();
    return page;
  }

  test('takes an invited judge into the campaign, knows them by their subject, and lets them erase themselves', async () => {
    const visitor = { sub: '1', email: 'Judge-1@example.org', email_verified: true, name: 'Juge Un' };
    const page = await signInAs(visitor, (await campaign.invitation('judge')).link);
    await button(page, 'Join with this account').click();
    await page.getByRole('navigation', { name: 'Campaign pages' }).waitFor();
    const user = await userOf(page);
    expect(user).toMatchObject({ login: 'judge-1@example.org', name: 'Juge Un', hasPassword: false, linked: true });

    const other = await signInAs({ ...visitor, email: 'renamed@example.org' });
    expect((await rowsOf(other, 'Where you are signed in')).map((row) => row.at(-1))).toEqual(['This one', 'Sign out']);
    await expectAccessible(other);
    await button(other, 'Sign out everywhere else').click();
    await button(other, 'Sign out everywhere else').waitFor({ state: 'hidden' });
    expect([await userOf(page), (await userOf(other)).id]).toEqual([null, user.id]);

    await button(other, 'Erase my account').click();
    await other.getByRole('dialog').getByRole('button').last().click();
    await other.waitForURL('**/sign-in');
    expect(await ok(server.admin.get('/api/accounts'))).toEqual([]);
  });

  test('never takes over an account for its address, until its owner links it', async () => {
    const visitor = { sub: '2', email: 'judge-2@example.org', email_verified: true };
    const owner = await join((await campaign.invitation('judge')).link, visitor.email);
    const stranger = await signInAs(visitor);
    await stranger.getByText('An account already has your address as its login.').waitFor();
    expect(await userOf(stranger)).toBeNull();

    await owner.goto('/account');
    await owner.getByRole('region', { name: 'Sign-in with the university' }).getByLabel('Your password').fill(PASSWORD);
    await button(owner, 'Link my account').click();
    await owner.getByText('This account is linked').waitFor();
    await button(stranger, 'Sign in with the university').click();
    await stranger.waitForURL('**/account');
    expect((await userOf(stranger)).id).toBe((await userOf(owner)).id);
  });

  test('says so when the provider refuses, and takes no answer that was meant for another browser', async () => {
    const page = await signInAs(null);
    await page.getByText('the university did not confirm who you are.').waitFor();

    provider.visitor = { sub: '3', email: 'claimed@example.org', email_verified: false, preferred_username: 'judge-3' };
    const sender = new Client(server.url);
    const victim = new Client(server.url);
    let { url } = await ok(sender.post('/api/session/provider', {}));
    while (!url.startsWith(server.url))
      url = new URL((await page.request.get(url, { maxRedirects: 0 })).headers().location, url).href;
    const outcomeFor = async (client: Client) =>
      (await client.get(url.slice(server.url.length))).headers.get('location').split('=')[1];
    expect(await outcomeFor(victim)).toBe('expired');
    await ok(victim.post('/api/session/provider', {}));
    expect([await outcomeFor(victim), await outcomeFor(sender), await outcomeFor(sender)]).toEqual([
      'failed',
      'done',
      'expired',
    ]);
    expect([(await ok(victim.get('/api/session'))).user, (await ok(sender.get('/api/session'))).user.login]).toEqual([
      null,
      'judge-3',
    ]);
  });
});
