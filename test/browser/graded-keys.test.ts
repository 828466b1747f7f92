import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { jsonLines, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { currentSheet, decideDispute, gradeAll, gradeQuestion, selectWords, SLIP_MS } from '../support/graded-page.js';
import { allSaved } from '../support/judging-page.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const FLOOD = 'The Seine flooded Paris in January 1910.';
const METRO = 'It closed the Métro for three months.';
const DOCUMENT = [
  'In January 1910 the Seine flooded Paris.\n',
  'Barges carry grain and gravel along the quays, as they always have.\n'.repeat(3000),
  'The Métro stayed closed for three months.\n',
].join('');
const NUGGETS = ['The flood came in 1910.', 'The Métro closed.', 'The Zouave got wet.'];

describeInBrowser('the keys of the form for grades', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  function create(nuggets: string[], answers: unknown[]) {
    const runs = answers.map((answer, n) => [`run-${n}.jsonl`, jsonLines({ question: 'Q1', answer })]);
    return TestCampaign.create(server, {
      task: {
        kind: 'longform',
        nuggets: 'nuggets.tsv',
        schedule: { questions: '2020-01-01 09:00', deadline: '2020-01-08 09:00' },
        runs: runs.map(([file], n) => ({ team: `team-${n}`, file })),
      },
      files: {
        ...Object.fromEntries(runs),
        'corpus.jsonl': jsonLines({ id: 'D1', title: 'The Seine', text: DOCUMENT }),
        'questions.tsv': tsv(['id', 'text'], ['Q1', 'What happened in the great flood of Paris?']),
        'nuggets.tsv': tsv(['question', 'nugget', 'text'], ...nuggets.map((text, n) => ['Q1', `n${n}`, text])),
      },
    });
  }

  async function openScreen(campaign: TestCampaign, role: 'judge' | 'adjudicator') {
    const { link } = await campaign.invitation(role);
    const page = await join(link, `${campaign.id}-${role}`, { viewport: { width: 1280, height: 800 } });
    await page.goto(`/c/${campaign.id}/t/main/${role === 'judge' ? 'judge' : 'adjudicate'}`);
    await currentSheet(page);
    return page;
  }

  async function press(page: Page, ...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
  }

  /** The second press comes as soon as the first is drawn, however slow the machine. */
  function pressTwice(page: Page, key: string, code: string) {
    return page.evaluate(
      async (init) => {
        dispatchEvent(new KeyboardEvent('keydown', init));
        await Promise.resolve();
        dispatchEvent(new KeyboardEvent('keydown', init));
      },
      { key, code },
    );
  }

  async function write(page: Page, field: string, text: string) {
    await page.getByRole('textbox', { name: field }).fill(text);
    await press(page, 'Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  }

  /** What the server holds of the judge's labels on one text. */
  async function stored(page: Page, campaign: TestCampaign, text: string) {
    await allSaved(page);
    const { items, documents } = await (await page.request.get(`${campaign.task}/judging/questions/Q1`)).json();
    const { id } = documents.find((document) => document.text === text);
    return items
      .filter(({ read }) => read === id)
      .sort((a, b) => a.place - b.place)
      .map(({ mine }) => mine);
  }

  const gradesOf = (labels: { grade: string }[]) => labels.map((label) => label?.grade ?? null);

  test('a judge marks 30 nuggets, and nothing is confirmed unseen', async () => {
    const nuggets = Array.from({ length: 30 }, (_, n) => `Fact ${n + 1} about the flood.`);
    const campaign = await create(nuggets, [`${FLOOD} Nobody drowned.`, `${FLOOD} ${METRO}`]);
    const page = await openScreen(campaign, 'judge');
    const { text: first } = (await currentSheet(page)).text;
    const expected = Array(30).fill(null);

    await selectWords(page, 'nuary 191');
    await press(page, 'b', 'c', 'c', 'd', 'd', 'd', 'Shift+A');
    await page.keyboard.down('a');
    await page.keyboard.down('a');
    await page.keyboard.up('a');
    Object.assign(expected, { 0: 'full', 1: 'full', 2: 'partial', 17: 'full' });
    const labels = await stored(page, campaign, first);
    expect(gradesOf(labels)).toEqual(expected);
    expect(labels.map((label) => label?.evidence).filter(Boolean)).toEqual([labels[1].evidence]);

    await page.reload();
    expect((await currentSheet(page)).rows.map(({ grade }) => grade)).toEqual(expected);
    expect(await page.locator('.graded-body mark').allInnerTexts()).toEqual(['January 1910']);
    await expectAccessible(page);

    await page.waitForTimeout(SLIP_MS.confirm);
    await press(page, 'Enter');
    expect((await currentSheet(page)).notice).toContain('out of sight');
    expect(gradesOf(await stored(page, campaign, first))).toEqual(expected);
    await page.waitForTimeout(SLIP_MS.confirm);
    await pressTwice(page, 'Enter', 'Enter');
    const second = await currentSheet(page);
    expect(second.notice).toContain('Too soon');
    expect(gradesOf(await stored(page, campaign, first))).toEqual(expected.map((grade) => grade ?? 'none'));
    expect(gradesOf(await stored(page, campaign, second.text.text))).toEqual(Array(30).fill(null));

    await press(page, 'Backspace');
    expect((await currentSheet(page)).text.text).toBe(first);
    expect(gradesOf(await stored(page, campaign, first))).toEqual(expected);

    await page.context().setOffline(true);
    await gradeQuestion(page, (_, { statement }) => (statement === nuggets[29] ? 'partial' : 'none'));
    await page.context().setOffline(false);
    expect(gradesOf(await stored(page, campaign, second.text.text))).toEqual([...Array(29).fill('none'), 'partial']);
    expect(await campaign.progress()).toMatchObject({ items: 60, awaiting: 60 });
  });

  test('Enter shows the end of a long answer before it confirms, and no key labels once judging has ended', async () => {
    const answer = `${'The water rose.\n'.repeat(30)}${METRO}`;
    const campaign = await create(NUGGETS, [answer]);
    const page = await openScreen(campaign, 'judge');
    await press(page, 'a', 'Enter');
    const { notice, text } = await currentSheet(page);
    expect(notice).toContain('out of sight');
    expect(await page.locator('.graded-body').evaluate((body) => body.scrollTop)).toBeGreaterThan(0);
    await press(page, 'b', 'Enter');
    await page.getByText('Nothing left to judge').waitFor();
    expect(gradesOf(await stored(page, campaign, text.text))).toEqual(['full', 'full', 'none']);

    await ok(server.admin.patch(`${campaign.task}/judging/controls`, { ended: true }));
    await page.goto(`/c/${campaign.id}/t/main/judge?question=Q1`);
    await page.getByText('You can no longer change your labels').waitFor();
    await press(page, 'c', 'Digit2', 'Backspace');
    expect(gradesOf((await currentSheet(page)).rows)).toEqual(['full', 'full', 'none']);
  });

  test('sentences are graded against one document, then adjudicated and overruled', async () => {
    const campaign = await create(NUGGETS, [[FLOOD, METRO].map((text) => ({ text, citations: ['D1'] }))]);
    const other = await campaign.join('judge');
    const { sheet } = await campaign.claim(other);
    const labels = sheet.items.map(({ id }) => ({ id: randomUUID(), item: id, grade: 'full' }));
    await ok(other.post(`${campaign.task}/judging/labels`, { labels }));

    const page = await openScreen(campaign, 'judge');
    await press(page, 'Digit1', 'm');
    await write(page, 'Comment', 'It names no line.');
    await press(page, 'Digit3');
    await pressTwice(page, '1', 'Digit1');
    const shown = await currentSheet(page);
    expect(shown).toMatchObject({ text: { document: 'D1', text: DOCUMENT }, rows: [{ grade: null }, { grade: null }] });
    expect(shown.notice).toContain('double press');

    const passages = {
      [FLOOD]: 'In January 1910 the Seine flooded Paris.',
      [METRO]: 'The Métro stayed closed for three months.',
    };
    for (const key of ['ArrowDown', 'ArrowUp']) {
      await press(page, key);
      const { statement } = (await currentSheet(page)).current;
      expect(await page.locator('.graded-body mark').allTextContents()).toEqual([passages[statement]]);
      expect(await page.locator('.graded-answer mark').innerText()).toBe(statement);
      await page.waitForFunction(() => {
        const [pane, mark] = ['.graded-body', '.graded-body mark'].map((one) =>
          document.querySelector(one).getBoundingClientRect(),
        );
        return mark.top >= pane.top && mark.bottom <= pane.bottom;
      });
    }
    await page.waitForTimeout(SLIP_MS.grade);
    await button(page.getByRole('group', { name: METRO }), 'Partly supported').click();
    await gradeAll(page, () => 'full');
    expect(await campaign.progress()).toMatchObject({ items: 5, settled: 3, disputed: 2 });

    const cell = await ok(server.admin.get(`${campaign.task}/judging/confusion?unit=coverage&row=full&column=full`));
    expect(cell.items[0].withTexts.documents).toMatchObject([{ text: `${FLOOD} ${METRO}` }]);

    const adjudicator = await openScreen(campaign, 'adjudicator');
    await adjudicator.getByText('It names no line.').waitFor();
    await expectAccessible(adjudicator);
    await adjudicator.waitForTimeout(SLIP_MS.confirm);
    await press(adjudicator, 'a', 'Enter');
    expect(await currentSheet(adjudicator)).toMatchObject({
      rows: [{ grade: null }],
      notice: 'Give each row its grade first.',
    });
    const disputes = [await decideDispute(adjudicator, 'full'), await decideDispute(adjudicator, 'none')];
    expect(disputes.map(({ statement, opinions }) => [statement, opinions.sort()])).toEqual([
      [NUGGETS[1], ['Absent', 'Given']],
      [METRO, ['Partly supported', 'Supported']],
    ]);
    expect((await campaign.score('run-0', 'citation_precision')).value).toBe(0.5);

    await adjudicator.goto(`/c/${campaign.id}/t/main/verdicts/items?question=Q1`);
    await adjudicator.getByText('Text 1 of 2').waitFor();
    await press(adjudicator, 'ArrowDown', 'ArrowDown', 'Digit3');
    await adjudicator.getByText('Change the verdict to “Absent”').waitFor();
    await write(adjudicator, 'Reason', 'The answer names no statue.');
    await expectAccessible(adjudicator);
    expect((await campaign.score('run-0', 'nuggets_all')).value).toBeCloseTo(2 / 3);
  });
});
