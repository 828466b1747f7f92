import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { jsonLines, LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { allSaved, current } from '../support/judging-page.js';
import { useSharedServer } from '../support/server.js';

const ranked = (...rows) => rows.map(([question, , ...rest], index) => [question, index + 1, ...rest]);
const BOTH = 'Loire is the longest river in France. The Seine';
const RIVERS = ranked(LOIRE, SEINE, ['Q1', 0, 'D2', 'Seine', 'Denmark is not in it'], ['Q1', 0, 'D1', 'Seine', BOTH]);
const HUGO = ['Q3', 1, 'D3', 'yes', 'Victor Hugo was born in Besançon'];

/** What a browser reports for the key that types a character, as [key, code, shift]. */
const LAYOUTS = {
  QWERTY: {
    1: ['1', 'Digit1'],
    2: ['2', 'Digit2'],
    m: ['m', 'KeyM'],
    q: ['q', 'KeyQ'],
    '/': ['/', 'Slash'],
    '?': ['?', 'Slash', true],
  },
  AZERTY: {
    1: ['&', 'Digit1'],
    2: ['é', 'Digit2'],
    m: ['m', 'Semicolon'],
    q: ['q', 'KeyA'],
    '/': ['/', 'Period', true],
    '?': ['?', 'KeyM', true],
  },
};

describeInBrowser('the keys of the judging screen', () => {
  const server = useSharedServer();
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  async function start(runs, { task = {}, corpus = undefined, ...options } = {}) {
    const files = Object.fromEntries(runs.map((rows, n) => [`${n}.tsv`, run(...rows)]));
    const entries = Object.keys(files).map((file, n) => ({ team: `team-${n}`, file }));
    if (corpus) files['corpus.jsonl'] = corpus;
    const campaign = await TestCampaign.create(server, { task: { runs: entries, ...task }, files });
    const judge = await campaign.join('judge');
    const viewport = { width: 1280, height: 800 };
    const context = await browser.newContext({ locale: 'en-GB', reducedMotion: 'reduce', viewport, ...options });
    context.setDefaultTimeout(20_000);
    const [name, value] = judge.cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(`${server.url}/c/${campaign.id}/t/main/judge`);
    await current(page);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const stored = async (question = 'Q1') => {
      await allSaved(page);
      const { items } = await ok(judge.get(`${campaign.task}/judging/questions/${question}`));
      const named = ({ answer, document, passage, mine }) => [answer ? `${answer} ${document}` : passage, mine];
      return Object.fromEntries(items.filter(({ mine }) => mine).map(named));
    };
    return { campaign, judge, page, press, stored };
  }

  test.each(Object.keys(LAYOUTS))('%s: label, search, comment, refer, undo and help', async (layout) => {
    const { campaign, judge, page, press, stored } = await start([[...RIVERS, HUGO]]);
    const input = await page.context().newCDPSession(page);
    const type = async (character) => {
      const [key, code, shift] = LAYOUTS[layout][character];
      await input.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code, text: key, modifiers: shift ? 8 : 0 });
      await input.send('Input.dispatchKeyEvent', { type: 'keyUp', key, code });
    };
    expect(await page.locator('.document-text [data-question]').allTextContents()).toEqual([
      'longest',
      'river',
      'France',
    ]);
    await type('/');
    await page.keyboard.insertText('thé');
    await press('Enter', 'Enter', 'Shift+Enter');
    await page.getByText('2/3').waitFor();
    await press('Escape');

    await type('m');
    await page.getByRole('textbox', { name: 'Comment' }).fill('1 012 km');
    await press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await press('r');
    await type('1');
    const loire = {
      'Loire D1': { label: 'correct', class: null, comment: '1 012 km', referred: true },
      [LOIRE[4]]: { label: 'correct', class: null, comment: null, referred: false },
      [BOTH]: { label: 'correct', class: null, comment: null, referred: false },
    };
    expect(await stored()).toEqual(loire);
    expect(await page.locator('.item-mark[data-gives="incorrect"]').count()).toBe(3);
    await type('2');
    expect((await current(page)).question.id).toBe('Q3');
    expect(Object.values(await stored()).filter(({ label }) => label === 'incorrect')).toHaveLength(4);
    expect((await ok(judge.get(`${campaign.task}/judging`))).secondsPerItem).toBeGreaterThan(0);

    await press('Backspace');
    await page.locator('[data-question="Q1"]').waitFor();
    expect(await stored()).toEqual(loire);
    expect(await page.locator('.item[data-label]').count()).toBe(3);
    for (const [character, name] of [
      ['?', 'Keys'],
      ['q', 'My questions'],
    ]) {
      await type(character);
      await page.getByRole('dialog', { name }).waitFor();
      await press('Escape');
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
    }
    await page.getByText(/min at your pace/).waitFor();
  });

  test('a key labels no item that is off the screen', async () => {
    const passages = (team) => [1, 2, 3, 4, 5].map((rank) => ['Q1', rank, 'D1', 'Seine', `Seine ${team} ${rank}`]);
    const runs = [1, 2, 3, 4, 5].map(passages);
    const text = runs.flatMap((rows) => rows.map((row) => row[4])).join('. ');
    const { page, press, stored } = await start(runs, { corpus: jsonLines({ id: 'D1', text }) });
    const frame = await page.getByRole('listbox').boundingBox();
    const bottoms = await page
      .locator('.item')
      .evaluateAll((rows) => rows.map((row) => row.getBoundingClientRect().bottom));
    const visible = bottoms.filter((bottom) => bottom <= frame.y + frame.height + 1).length;
    expect(visible).toBeLessThan(26);
    await press('2');
    expect(Object.keys(await stored())).toHaveLength(visible);
  });

  test('yes/no: one key for the right answer, then the support; in French no button is clipped', async () => {
    const no = (document) => [['Q3', 1, document, 'non', 'in']];
    const { page, press, stored } = await start([[HUGO], no('D1'), no('D2')], { locale: 'fr-FR' });
    const clipped = await page
      .locator('.judging-screen .mantine-Button-label')
      .evaluateAll((labels) =>
        labels.filter((label) => label.scrollWidth > label.clientWidth).map((label) => label.textContent),
      );
    expect(clipped).toEqual([]);
    expect(await accessibilityViolations(page)).toEqual([]);
    await press('ArrowLeft');
    await page.getByText(/Bonne réponse\s: Oui/).waitFor();
    await press('4');
    expect(await stored('Q3')).toMatchObject({
      'non D1': { label: 'incorrect' },
      'non D2': { label: 'incorrect' },
      'yes D3': { label: 'unsupported' },
    });
  });

  test('a flag reaches the organizer, a skipped question goes to another judge, and an ended task is read-only', async () => {
    const { campaign, judge, page, press, stored } = await start([RIVERS], { task: { judging: { judges: 1 } } });
    const organizer = await campaign.join('organizer');
    const other = await campaign.join('judge');
    await press('1', 'f');
    await page.getByRole('textbox', { name: 'What is wrong with it?' }).fill('Two rivers qualify');
    expect(await accessibilityViolations(page)).toEqual([]);
    await press('Enter');
    await page.getByText('The organizers have your message').waitFor();
    const flag = (client, question) =>
      client.post(`${campaign.task}/judging/questions/${question}/flag`, { message: 'x' });
    expect([(await flag(other, 'Q1')).status, (await flag(judge, 'Q2')).status]).toEqual([404, 404]);
    const reports = await ok(organizer.get(`${campaign.task}/question-reports`));
    expect(reports).toMatchObject([
      { question: 'Q1', team: null, judge: expect.any(String), message: 'Two rivers qualify' },
    ]);
    await ok(organizer.patch(`${campaign.task}/question-reports/${reports[0].id}`, { closed: true }));

    await press('s');
    await page.getByRole('listbox').waitFor({ state: 'hidden' });
    await current(page);
    expect((await ok(other.post(`${campaign.task}/judging/claim`, {}))).sheet.items).toHaveLength(4);

    await ok(organizer.patch(`${campaign.task}/judging/controls`, { ended: true }));
    await page.reload();
    await page.getByText('Judging has ended').waitFor();
    await page.goto(`${page.url()}?question=Q1`);
    await page.getByText('Read only').waitFor();
    await press('2');
    expect(await page.locator('.item[data-label="correct"]').count()).toBe(3);
    expect((await stored())['Loire D1'].label).toBe('correct');
  });
});
