import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { jsonLines, run, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const FILES = {
  'corpus.jsonl': jsonLines(
    { id: 'D1', title: 'Rivers', text: '🌊 The Loire is a river. Nantes lies on the Loire.' },
    { id: 'D2', title: 'Peaks', text: 'Mont Blanc is a mountain, <b>not</b> a hill.' },
  ),
  'questions.tsv': tsv(['id', 'type', 'text', 'answers'], ['Q09', 'factual', 'Which river does Nantes lie on?', 'NIL']),
  'a.tsv': run(['Q09', 1, 'D2', 'Mont Blanc', 'Mont Blanc is a mountain']),
};

describeInBrowser('searching the corpus', () => {
  const server = useSharedServer();
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  async function open(client, path) {
    const context = await browser.newContext({ locale: 'en-GB', reducedMotion: 'reduce' });
    context.setDefaultTimeout(20_000);
    const [name, value] = client.cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(server.url + path);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name }).click();

  test('an organizer disproves a NIL and writes a question; a judge checks a fact and returns', async () => {
    const campaign = await TestCampaign.create(server, {
      task: { runs: [{ team: 'a', file: 'a.tsv' }] },
      files: FILES,
    });
    const home = `/c/${campaign.id}/t/main`;
    const page = await open(await campaign.join('organizer'), `${home}/questions`);

    await page.getByRole('link', { name: 'Look up Q09' }).click();
    await press(page, /Rivers · D1/);
    const marks = page.locator('[role=document]').locator('div > mark');
    await marks.first().waitFor();
    expect(await marks.allTextContents()).toEqual(expect.arrayContaining(['river', 'Nantes']));
    await page.getByLabel('Answer', { exact: true }).fill('loire');
    await page.keyboard.press('ArrowDown');
    await page.getByText('2 of 2').waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    await press(page, 'Add to the key of Q09');
    await press(page, 'Save');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await page.getByRole('searchbox').fill('mountains');
    await page.keyboard.press('Enter');
    await press(page, /Peaks · D2.*<b>not/);
    expect(new URL(page.url()).searchParams.get('q')).toBe('mountains');
    await page.locator('[role=document]').getByText('mountain', { exact: true }).dblclick();
    await press(page, 'Write a question');
    await page.getByRole('textbox', { name: 'Question', exact: true }).fill('What is Mont Blanc?');
    await press(page, 'Save');
    await press(page, 'Do it anyway');
    await page.getByText(/^Saved.*new question/).waitFor();
    expect(await ok(server.admin.get(`${campaign.task}/questions`))).toMatchObject([
      { id: 'Q09', answers: ['Loire'], source: { document: 'D1', answer: 'Loire', start: 43 } },
      { id: 'Q10', answers: ['mountain'], source: { document: 'D2', answer: 'mountain', start: 16 } },
    ]);

    await campaign.close();
    const judge = await open(await campaign.join('judge'), `${home}/judge`);
    await judge.getByText('Source: D1').waitFor();
    await judge.keyboard.press('e');
    const panel = judge.getByRole('dialog');
    expect(await panel.locator('mark[data-answer]').textContent()).toBe('Loire');
    await panel.locator('input:focus').waitFor();
    await judge.keyboard.type('hill 1\n');
    await panel.getByRole('button', { name: /Peaks/ }).waitFor();
    await judge.keyboard.press('Escape');
    await panel.waitFor({ state: 'detached' });
    await judge.getByText(/^0 of 2/).waitFor();
    await judge.keyboard.press('2');
    await judge.getByText(/^0 of 2/).waitFor({ state: 'detached' });
  });
});
