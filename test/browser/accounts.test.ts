import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';

const PASSWORD = 'a long enough password';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

describeInBrowser('the account pages, from an empty database', () => {
  let folder, server, browser, origin, setupLink;

  async function open(address, options = {}) {
    const context = await browser.newContext({ baseURL: origin, locale: 'en-GB', reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const fill = (page, label, value) => page.getByLabel(label, { exact: true }).fill(value);
  async function signIn(page, password = PASSWORD) {
    await fill(page, 'Login', 'admin');
    await fill(page, 'Password', password);
    await press(page, 'Sign in');
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'palmares-accounts-'));
    const port = String(await freePort());
    origin = `http://127.0.0.1:${port}`;
    server = spawn(process.execPath, ['dist/src/cli/main.js', 'serve', '--port', port, '--data', folder], {
      env: { PATH: process.env.PATH, PALMARES_PUBLIC_URL: origin },
    });
    setupLink = await new Promise((resolve, reject) => {
      let output = '';
      const read = (text) => {
        const link = /(http\S+\/setup#\S+)\s/.exec((output += text));
        if (link) resolve(link[1]);
      };
      server.stdout.on('data', read);
      server.stderr.on('data', read);
      server.on('close', () => reject(new Error(`The server stopped: ${output}`)));
    });
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    if (server.kill('SIGKILL')) await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  });

  test('the printed link creates the administrator, who can sign out', async () => {
    const page = await open(setupLink);
    await fill(page, 'Name', 'Administrator');
    await fill(page, 'Login', 'admin');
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
    expect((await (await page.request.get('/api/session')).json()).user).toBeNull();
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
});
