import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { PASSWORD, run, tsv } from '../support/campaign.js';
import { eventually } from '../support/client.js';
import { judged } from '../support/judged-campaign.js';
import { allSaved, current, label } from '../support/judging-page.js';
import { button, expectAccessible, rowsOf } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';
import { editRows } from '../support/workbook.js';

const IDS = ['Q1', 'Q2', 'Q3', 'Q4', 'Q5', 'Q6'];
const LABELS_ROUTE = '**/judging/labels';

describeInBrowser('saving labels', () => {
  const server = useSharedServer();
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  /** A judge at the first of six questions of one item each, with the next four taken in advance. */
  async function atWork(script = '') {
    const { campaign, judges } = await judged(
      server,
      { one: run(...IDS.map((id) => [id, 1, 'D1', 'Loire', 'The Loire'])) },
      { units: ['answer'], judging: { judges: 1 } },
      { 'questions.tsv': tsv(['id', 'type', 'text'], ...IDS.map((id) => [id, 'factual', `Which river is ${id}?`])) },
    );
    const context = await browser.newContext({ baseURL: server.url, locale: 'en-GB', reducedMotion: 'reduce' });
    context.setDefaultTimeout(30_000);
    const [name, value] = judges[0].cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    await context.addInitScript(script);
    context.on('dialog', (dialog) => dialog.accept());
    const page = await context.newPage();
    const claims = [];
    page.on('requestfinished', (request) => request.url().endsWith('/claim') && claims.push(request));
    const task = `/c/${campaign.id}/t/main`;
    await page.goto(`${task}/judge`);
    await eventually(
      () => Promise.resolve(claims.length),
      (count) => count >= 5,
    );
    await current(page);
    const history = async () =>
      (
        await server.sql(
          `SELECT i.question, j.value ->> 'label' AS label, u.login FROM judgments j JOIN items i ON i.id = j.item_id
           JOIN judges ON judges.id = j.judge_id JOIN users u ON u.id = user_id JOIN campaigns c ON c.id = campaign_id
           WHERE c.slug = $1 ORDER BY j.sequence`,
          [campaign.id],
        )
      ).map(
        ({ question, label, login }) => `${question} ${label}${login === judges[0].user.login ? '' : ` by ${login}`}`,
      );
    return { campaign, judges, context, page, task, history };
  }

  const shown = async (page) => (await current(page)).question?.id;

  async function signIn(page, { user }) {
    await page.getByLabel('Login', { exact: true }).fill(user.login);
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(page, 'Sign in').click();
  }

  test('a label that version 0.1.0 left in the browser is sent', async () => {
    const { campaign, judges, page, history } = await atWork();
    const { sheet } = await campaign.claim(judges[0]);
    const question = sheet.question.id;
    const left = { question, item: sheet.items[0].id, label: 'inexact', class: null, id: randomUUID(), sequence: 1 };
    await page.evaluate(
      ([key, entry]) => localStorage.setItem(key, entry),
      [
        `palmares.label\n${judges[0].user.id}/judge/${campaign.id}/main\n${left.id}`,
        JSON.stringify({ label: left, fate: 'waiting' }),
      ],
    );
    await page.reload();
    await allSaved(page);
    expect(await history()).toEqual([`${question} inexact`]);
  });

  test('a judge labels while offline, reloads, carries on, reconnects, and loses nothing', async () => {
    const { context, page, history } = await atWork();
    await page.evaluate('navigator.serviceWorker.ready');
    await context.setOffline(true);
    // Requests can slip through the emulation during a reload.
    await context.route('**/api/**', (route) => route.abort());
    // Nothing waits between these keys, and each lands on a question of its own.
    for (const key of ['1', '2']) await page.keyboard.press(key);
    await page.locator('[data-save="failed"]', { hasText: '2 labels not saved' }).waitFor();
    await expectAccessible(page);

    await page.reload();
    expect(await shown(page)).toBe('Q3');
    await label(page, 'inexact');
    expect(await shown(page)).toBe('Q4');
    await page.locator('[data-save="failed"]', { hasText: '3 labels not saved' }).waitFor();
    expect(await history()).toEqual([]);

    await context.unroute('**/api/**');
    await context.setOffline(false);
    await allSaved(page);
    expect(await history()).toEqual(['Q1 correct', 'Q2 incorrect', 'Q3 inexact']);
  });

  test("labels outlast an expired login, and never leave under someone else's", async () => {
    const { context, page, judges, history } = await atWork();
    await context.clearCookies();
    await label(page, 'correct');
    await page.getByText('Your login has ended, and 1 label is waiting').waitFor();
    await button(page, 'Sign in').waitFor();
    await expectAccessible(page);
    await signIn(page, judges[1]);
    await page.getByText('1 label of another account').waitFor();
    await current(page);
    await page.getByRole('button', { name: judges[1].user.name }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await page.waitForURL('**/sign-in');
    expect(await page.evaluate(`Object.keys(sessionStorage).filter((key) => key.startsWith('palmares'))`)).toEqual([]);
    expect(await history()).toEqual([]);

    // This lands on the list of campaigns: any page sends them.
    await signIn(page, judges[0]);
    expect(await eventually(history, (labels) => labels.length > 0)).toEqual(['Q1 correct']);
  });

  test('two tabs share their labels, and one sends those of the other, under a new login', async () => {
    const { context, page, task, judges, history } = await atWork();
    await context.route(LABELS_ROUTE, (route) => route.abort());
    await label(page, 'inexact');
    const other = await context.newPage();
    await other.goto(`${task}/judge?question=Q1`);
    await other.locator('[data-label="inexact"]').first().waitFor();
    await label(other, 'unsupported');
    await label(page, 'correct');
    await other.locator('[data-save="failed"]', { hasText: '3 labels not saved' }).waitFor();
    await page.close();

    await other.getByRole('button', { name: judges[0].user.name }).click();
    await other.getByRole('menuitem', { name: 'Sign out' }).click();
    await button(other.getByRole('dialog', { name: '3 labels not saved' }), 'Cancel').click();

    await context.clearCookies();
    await context.request.post('/api/session', { data: { login: judges[0].user.login, password: PASSWORD } });
    await context.unroute(LABELS_ROUTE);
    await allSaved(other);
    expect(await history()).toEqual(['Q1 inexact', 'Q1 unsupported', 'Q2 correct']);
  });

  test('after a lost answer, a failed save and changes of mind, each label is there once and the last counts', async () => {
    const { campaign, page, task, judges, history } = await atWork();
    await page.route(LABELS_ROUTE, async (route) => {
      await route.fetch();
      await route.fulfill({ status: 500 });
    });
    for (const choice of ['correct', 'incorrect', 'correct']) {
      await page.goto(`${task}/judge?question=Q1`);
      await label(page, choice);
      await page.getByText('HTTP 500').waitFor();
    }
    await button(page, 'Try again').click();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await allSaved(page);
    expect(await history()).toEqual(['Q1 correct', 'Q1 incorrect', 'Q1 correct']);
    const { body } = await judges[0].get(`${campaign.task}/judging/questions/Q1`);
    expect(body.items).toMatchObject([{ mine: { label: 'correct' } }]);
  });

  test('a refused label outlasts a reload, and can be downloaded', async () => {
    const { page } = await atWork();
    await page.route(LABELS_ROUTE, (route) => route.fulfill({ status: 400 }));
    await label(page, 'inexact');
    await page.getByText('The server refused 1 label (Q1)').waitFor();
    await page.goto('/');
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the labels').click()]);
    expect(JSON.parse(await readFile(await file.path(), 'utf8')).labels).toMatchObject([
      { question: 'Q1', label: 'inexact' },
    ]);
  });

  test('without storage the screen says so, and leaving gives back what was taken in advance', async () => {
    const { campaign, page, judges } = await atWork(`Storage.prototype.setItem = () => { throw new Error('full'); }`);
    await page.route(LABELS_ROUTE, (route) => route.abort());
    await label(page, 'correct');
    await page.getByText('This browser cannot store your labels').waitFor();
    await page.unroute(LABELS_ROUTE);
    await allSaved(page);
    await page.goto('/');
    const held = async () => (await campaign.progress()).judges.find(({ name }) => name === judges[0].user.name).held;
    await eventually(held, (items) => items <= 2);
    expect((await campaign.claim(judges[1])).sheet.question.id).toBe('Q3');
  });

  test('a judge exports a workbook, is shown its errors, and imports it', async () => {
    const { page, task, history } = await atWork();
    await page.goto(task);
    await page.getByRole('textbox', { name: 'Questions' }).fill('2');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export a workbook').click()]);
    const file = await readFile(await download.path());
    async function send(Label: string) {
      const buffer = await editRows(file, 'Items', ([first, ...rest]) => [{ ...first, Label }, ...rest]);
      await page
        .locator('input[accept=".xlsx"]')
        .setInputFiles({ name: 'a.xlsx', mimeType: 'application/zip', buffer });
    }
    await send('maybe');
    expect(await rowsOf(page, 'Problems in the workbook')).toEqual([
      ['Items, row 2, Label', expect.stringContaining('“maybe” is not a label')],
    ]);
    await expectAccessible(page);
    await send('correct');
    await page.getByText('1 label imported. 1 row is still empty.').waitFor();
    expect(await history()).toEqual(['Q1 correct']);
  });
});
