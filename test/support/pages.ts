import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect } from '@jest/globals';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { accessibilityViolations } from './accessibility.js';
import { launchChromium } from './browser.js';
import { PASSWORD } from './campaign.js';

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string) => within.getByRole('link', { name, exact: true });

/** One Chromium for a `describe`. Each `open` is another person's browser, and an uncaught error fails the tests. */
export function useBrowser() {
  let browser: Browser;
  const errors: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    if (errors.length > 0) throw new Error(`Pages threw errors:\n${errors.join('\n')}`);
  });

  async function open(address: string, options: BrowserContextOptions = {}) {
    const baseURL = new URL(address).origin;
    const context = await browser.newContext({ baseURL, locale: 'en-GB', reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.stack));
    await page.goto(address);
    return page;
  }

  /** Creates an account from an invitation's link, and lands on the campaign's page. */
  async function join(invitation: string, login: string, options: BrowserContextOptions = {}) {
    const page = await open(invitation, options);
    await page.getByLabel('Login', { exact: true }).fill(login);
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(page, 'Create my account and join').click();
    await page.getByRole('navigation', { name: 'Campaign pages' }).waitFor();
    return page;
  }

  return { open, join };
}

/** On the People page: adds a person, and returns their one-time link. */
export async function invite(page: Page, name: string, role: string, team?: string) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByLabel('Role', { exact: true }).selectOption(role);
  if (team) await page.getByLabel('Team', { exact: true }).fill(team);
  await button(page, 'Create the link').click();
  const field = page.getByLabel(`Link for ${name}`, { exact: true });
  // The page asks before leaving a link that was not copied.
  await field.press('ControlOrMeta+c');
  return field.inputValue();
}

/** On the Runs page. */
export async function chooseRun(page: Page, name: string, content: string) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a file').click()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

export async function dropRun(page: Page, name: string, content: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page.getByText('Drop the run’s file here').dispatchEvent('drop', { dataTransfer });
}

/** The headings under which a run's report groups its problems: a count, then a kind. */
export async function problemKinds(page: Page) {
  const headings = await page.getByRole('heading', { name: /^\d+ (error|warning)/ }).allInnerTexts();
  return headings.map((text) => text.replace(/\s+/g, ' ').trim());
}

/** The texts of a table's body, row by row. */
export async function rowsOf(page: Page, name: string | RegExp) {
  const table = page.getByRole('table', { name, exact: true });
  await table.waitFor();
  return table
    .locator('tbody tr')
    .evaluateAll((rows: HTMLTableRowElement[]) =>
      rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, ' ').trim())),
    );
}

/** Without the intervals, which come a moment after the scores. */
export async function rankingOf(page: Page, name: string | RegExp) {
  return (await rowsOf(page, name)).map((row) => row.map((cell) => cell.replace(/ \[.*/, '')));
}

export async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), link(page, name).first().click()]);
  return readFile(await file.path());
}

export async function expectAccessible(page: Page) {
  await page.getByText('Loading…').first().waitFor({ state: 'hidden' });
  expect(await accessibilityViolations(page)).toEqual([]);
}
