import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { useServer } from '../support/server.js';

const PASSWORD = 'a long enough password';

describeInBrowser('the account pages', () => {
  const server = useServer({ demo: true });
  let browser, origin;

  async function open(address, options = {}) {
    const context = await browser.newContext({ baseURL: origin, locale: 'en-GB', reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const fill = (page, label, value) => page.getByLabel(label, { exact: true }).fill(value);
  async function signIn(page, login = 'root') {
    await fill(page, 'Login', login);
    await fill(page, 'Password', PASSWORD);
    await press(page, 'Sign in');
  }

  const printedLink = (page) => new RegExp(`http\\S+/${page}#\\S+`).exec(server.output)[0];
  const userOf = async (page) => (await (await page.request.get('/api/session')).json()).user;

  beforeAll(async () => {
    origin = server.url;
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test('the printed link creates the administrator, who can sign out', async () => {
    const page = await open(printedLink('setup'));
    await fill(page, 'Name', 'Administrator');
    await fill(page, 'Login', 'root');
    await fill(page, 'Password', 'short');
    await press(page, 'Create the administrator');
    await page.getByText('This password is too short.').waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await fill(page, 'Password', PASSWORD);
    await press(page, 'Create the administrator');
    await page.waitForURL(`${origin}/`);
    await press(page, 'Account menu: Administrator');
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await page.waitForURL('**/sign-in');
    expect(await userOf(page)).toBeNull();
  });

  test("the language is the browser's until it is switched, and is then remembered", async () => {
    const page = await open('/sign-in', { locale: 'fr-CA', colorScheme: 'dark' });
    await fill(page, 'Identifiant', 'nobody');
    await fill(page, 'Mot de passe', 'wrong');
    await press(page, 'Se connecter');
    expect(await page.getByRole('alert').innerText()).toMatch(/mot de passe/);
    expect(await page.getAttribute('html', 'lang')).toBe('fr');
    expect(await accessibilityViolations(page)).toEqual([]);

    await press(page, 'English');
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    expect(await page.getAttribute('html', 'lang')).toBe('en');
  });

  test('an API token works from its creation to its revocation', async () => {
    const page = await open('/account');
    await signIn(page);
    await fill(page, 'Token name', '<b>laptop</b>');
    await press(page, 'Create a token');
    const headers = { authorization: `Bearer ${await page.getByLabel('Your new token').inputValue()}` };
    const status = async () => (await fetch(`${origin}/api/account/tokens`, { headers })).status;
    expect(await status()).toBe(200);
    expect(await accessibilityViolations(page)).toEqual([]);

    await press(page, 'Revoke “<b>laptop</b>”');
    await press(page, 'Revoke');
    await page.getByText('You have no API token').waitFor();
    expect(await status()).toBe(401);
  });

  test('a lost connection is said, and a page without a login leads to the sign-in page', async () => {
    const page = await open('/account');
    await signIn(page);
    await fill(page, 'Token name', 'desk');
    await page.context().setOffline(true);
    await press(page, 'Create a token');
    await page.getByText('The server cannot be reached.').first().waitFor();
    await page.context().setOffline(false);
    await page.context().clearCookies();
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    expect(page.url()).toBe(`${origin}/sign-in?next=%2Faccount`);
  });

  test('signing in never leads to another site', async () => {
    const page = await open(`/sign-in?next=${origin.replace('http:', '')}/elsewhere`);
    await signIn(page);
    await page.waitForURL((url) => url.pathname !== '/sign-in');
    expect(page.url()).toBe(`${origin}/`);
  });

  test('a sign-in link works once, and its owner can then choose a password', async () => {
    const page = await open(printedLink('welcome'));
    await page.waitForURL(`${origin}/`);
    await page.goto('/account');
    await fill(page, 'New password', PASSWORD);
    await press(page, 'Save the password');
    await page.getByText('Your password is saved.').waitFor();
    expect((await userOf(page)).hasPassword).toBe(true);

    const second = await open(printedLink('welcome'));
    await second.getByRole('heading', { name: 'This link does not work' }).waitFor();
    expect(await userOf(second)).toBeNull();
  });

  test('an invitation makes a new account, or goes to an existing one', async () => {
    const asAdmin = (path, init) =>
      fetch(`${origin}/api/campaigns${path}`, {
        headers: { authorization: `Bearer ${server.adminToken}`, 'content-type': 'application/json' },
        ...init,
      }).then((response) => response.json());
    const invite = async (role) =>
      (await asAdmin('/equer-demo/invitations', { method: 'POST', body: JSON.stringify({ name: 'Guest', role }) }))
        .link;

    const first = await open(await invite('judge'));
    await fill(first, 'Login', 'guest');
    await fill(first, 'Password', PASSWORD);
    expect(await accessibilityViolations(first)).toEqual([]);
    await press(first, 'Create my account and join');
    await first.waitForURL('**/c/equer-demo');

    const second = await open(await invite('adjudicator'));
    await second.getByRole('link', { name: 'I already have an account' }).click();
    await second.getByRole('heading', { name: 'Sign in' }).waitFor();
    await signIn(second, 'guest');
    await press(second, 'Join with this account');
    await second.waitForURL('**/c/equer-demo');

    const { members } = await asAdmin('/equer-demo/people');
    expect(members.find(({ login }) => login === 'guest').roles.sort()).toEqual(['adjudicator', 'judge']);
  });
});
