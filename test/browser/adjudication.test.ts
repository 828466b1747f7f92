import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { LOIRE, run, SEINE } from '../support/campaign.js';
import { judged, second } from '../support/judged-campaign.js';
import { current, labelAll } from '../support/judging-page.js';
import { button, expectAccessible, link, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const THREE = run(LOIRE, second(SEINE), ['Q1', 3, 'D1', 'Paris', 'The Seine flows through Paris']);
const rightly = ({ answer }) => (answer === 'Loire' ? 'correct' : 'incorrect');

describeInBrowser('adjudication and practice', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  async function open(campaign, client, address) {
    const page = await browser.open(`${server.url}/api/health`);
    const [name, value] = client.cookie.split('=');
    await page.context().addCookies([{ name, value, url: server.url }]);
    await page.goto(`/c/${campaign.id}/t/main/${address}`);
    return page;
  }

  async function sees(page, text, { axe = false } = {}) {
    await page.getByText(text).first().waitFor();
    await page.locator('[aria-busy="true"]').waitFor({ state: 'hidden' });
    if (axe) await expectAccessible(page);
  }

  async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  async function overrule(page, key, reason) {
    await press(page, key);
    await page.getByLabel('Reason').fill(reason);
    await press(page, 'Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  }

  test('of three answers, the one on which the judges differ awaits the adjudicator, who alone sees both labels', async () => {
    const { campaign, judges } = await judged(server, { one: THREE });
    const unsure = { label: 'inexact', comment: 'Half a name?' };
    await campaign.judgeAll(judges[0], (item) => (item.answer === 'Loire' ? unsure : 'incorrect'));
    const judge = await open(campaign, judges[1], 'judge');
    await labelAll(judge, rightly);
    const progress = await campaign.progress();
    expect(progress).toMatchObject({ settled: 2, disputed: 1 });
    expect(progress.agreement.find(({ measure }) => measure === 'raw_agreement').value).toBeCloseTo(2 / 3);
    await judge.goto(`/c/${campaign.id}/t/main/judge?question=Q1`);
    await sees(judge, 'Loire');
    expect(await judge.getByRole('listbox').innerText()).not.toMatch(/inexact|Half a name/i);

    const page = await open(campaign, await campaign.join('adjudicator'), 'verdicts');
    expect(await rowsOf(page, 'Judged questions')).toEqual([[expect.stringContaining('Q1'), '3', '1', '0']]);
    await expectAccessible(page);
    await page.getByLabel('Find a question').fill('RÍVER longest');
    await press(page, 'Enter');
    await sees(page, 'Half a name?', { axe: true });
    const row = await page.getByRole('option', { selected: true }).innerText();
    for (const shown of [/Loire/, /Disputed/, /Correct/, /Inexact/]) expect(row).toMatch(shown);
    await press(page, 'Digit1');
    await sees(page, 'Undo my decision');
    expect(await campaign.progress()).toMatchObject({ settled: 3, disputed: 0 });
    await press(page, 'Backspace');
    await sees(page, 'Disputed');
    await press(page, 'ArrowDown');
    await overrule(page, 'Digit4', 'Not in this document');
    await sees(page, 'Not in this document');
  });

  test('classes are settled, merged and split by keyboard, and the score follows', async () => {
    const names = ['Belgium', 'Holland', 'Netherlands', 'Luxembourg'];
    const { campaign, judges } = await judged(server, {
      one: run(...names.map((name, n) => ['Q2', n + 1, 'D2', name, ''])),
    });
    await campaign.judgeAll(judges[0], ({ answer }) => ({ label: 'correct', class: answer }));
    await campaign.judgeAll(judges[1], ({ answer }) => ({
      label: 'correct',
      class: answer.replace('Holland', 'Netherlands'),
    }));
    const page = await open(campaign, await campaign.join('adjudicator'), 'verdicts/items?question=Q2');
    await link(page, 'Merge or split its classes').click();
    await sees(page, 'with Netherlands', { axe: true });
    const niap = async () => (await campaign.score('one-run', 'niap')).value;
    // Holland, on top, joins the Netherlands, at the bottom. New classes then come at ranks 1, 2 and 4.
    await press(page, 'c', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
    await page.getByText('To be placed in a class').waitFor({ state: 'hidden' });
    await sees(page, 'Merge the class');
    await sees(page, '3 classes of correct answers · 3 expected');
    expect(await niap()).toBeCloseTo((1 + 1 + 3 / 4) / 3);
    await press(page, 's');
    await sees(page, '4 classes of correct answers');
    await press(page, 'Backspace');
    await sees(page, '3 classes of correct answers');
    await press(page, 'm', 'ArrowUp', 'ArrowUp', 'Enter');
    await sees(page, '2 classes of correct answers');
    expect(await niap()).toBeCloseTo(2 / 3);
  });

  test('overruling a list answer to correct asks for its class, and copies of a text can be parted', async () => {
    const given = [
      ['D2', 'Netherlands'],
      ['D2', 'Holland'],
      ['D2', 'Belgium'],
      ['D1', 'Belgium'],
    ];
    const { campaign, judges } = await judged(server, {
      one: run(...given.map((one, n) => ['Q2', n + 1, ...one, ''])),
    });
    for (const judge of judges.slice(0, 2)) {
      await campaign.judgeAll(judge, ({ answer }) => (answer === 'Holland' ? 'incorrect' : 'correct'));
    }
    const page = await open(campaign, await campaign.join('adjudicator'), 'verdicts/items?question=Q2');
    await page.getByRole('option').filter({ hasText: 'Holland' }).click();
    await press(page, 'Digit1');
    await page.getByLabel('Reason').fill('A usual name');
    await press(page, 'Enter');
    await sees(page, 'name the same thing', { axe: true });
    await page.getByRole('radio', { name: 'Netherlands' }).check();
    await press(page, 'Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(await campaign.score('one-run', 'niap')).toMatchObject({ upper: expect.closeTo((1 + 2 / 3) / 3) });

    await link(page, 'Merge or split its classes').click();
    await sees(page, '2 classes of correct answers');
    await press(page, 'p');
    await sees(page, '3 classes of correct answers');
    await press(page, 'Backspace');
    await sees(page, '2 classes of correct answers');
  });

  test('inconsistencies are checked or overruled, and so is a sample', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, ['Q1', 2, 'D2', 'Loire', '']) });
    for (const judge of judges.slice(0, 2))
      await campaign.judgeAll(judge, ({ document }) => (document === 'D1' ? 'correct' : 'incorrect'));
    const adjudicator = await campaign.join('adjudicator');
    const page = await open(campaign, adjudicator, 'inconsistencies');
    await sees(page, 'Mark as checked', { axe: true });
    await press(page, 'v');
    await sees(page, 'Either the verdict or the known answer');
    await sees(page, 'Mark as checked');
    await overrule(page, 'Digit4', 'Right, though');
    await sees(page, 'No inconsistency');

    await link(page, 'Sample').click();
    await sees(page, 'To check: 1 · confirmed: 0 · overruled: 1');
    await sees(page, 'Judge 1:', { axe: true });
    await press(page, 'v');
    await sees(page, 'The sample is checked');
    await page.reload();
    await sees(page, 'To check: 0 · confirmed: 1 · overruled: 1');
  });

  test('the organizer makes a practice set, and a judge is led through it', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) });
    const organizer = await open(campaign, await campaign.join('organizer'), 'judging');
    const form = organizer.getByRole('dialog');
    async function add(label, explanation) {
      await form.getByLabel(label, { exact: true }).check();
      await form.getByLabel('Explanation').fill(explanation);
      await sees(organizer, 'Add the example', { axe: true });
      await button(form, 'Add the example').click();
      await form.waitFor({ state: 'hidden' });
    }
    await button(organizer, 'Write an example').click();
    await form.getByLabel('Question').fill('What is the capital of Peru?');
    await form.getByLabel('Answer').fill('Lima');
    await form.getByLabel('Text of the document').fill('Lima is large.');
    await add('Unsupported', 'Right, but not said there.');
    await button(organizer, 'Pick from the pool').click();
    await form.getByRole('document').waitFor();
    await add('Correct', 'The document says so.');

    const page = await open(campaign, judges[0], 'judge');
    await sees(page, 'Example 1 of 2', { axe: true });
    await press(page, 'Digit1');
    await sees(page, 'Right, but not said there.', { axe: true });
    await press(page, 'Enter', 'Digit1');
    await sees(page, 'The organizer agrees');
    await press(page, 'Enter');
    await sees(page, '1 of 2 as expected');
    await press(page, 'Enter');
    expect((await current(page)).item.answer).toBe('Seine');
    await organizer.reload();
    expect(await rowsOf(organizer, 'Practice results')).toEqual([[judges[0].user.name, '1 of 2', '1 (Correct)']]);
  });
});
