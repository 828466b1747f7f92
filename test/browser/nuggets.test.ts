import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { ATLANTIC, judgeNuggets, longAnswers, nuggetsOf, sheetPath } from '../support/nuggets.js';
import { button, expectAccessible, link, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const field = (page: Page, number: number) => page.getByRole('textbox', { name: `Nugget ${number}`, exact: true });

describeInBrowser('writing nuggets', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  test('a judge writes them from the answers, and the organizer sees which no run found', async () => {
    const campaign = await TestCampaign.create(server, longAnswers());
    await judgeNuggets(campaign, await campaign.join('judge'));
    const page = await browser.join((await campaign.invitation('judge')).link, `judge-${campaign.id}`);
    const { keyboard } = page;
    await link(page, 'Write nuggets: 2 questions left').click();

    await button(page, 'Start a nugget from: Hugo was a French novelist.').press('Enter');
    await keyboard.press('Alt+v');
    await keyboard.press('Enter');
    await keyboard.type('He was a poet.');
    await keyboard.press('Enter');
    await keyboard.type('He wrote plays.');
    await keyboard.press('Alt+m');
    await button(page, 'Read D3').first().click();
    await page
      .getByRole('group', { name: 'Document D3' })
      .getByText('Besançon', { exact: true })
      .dblclick({ position: { x: 20, y: 10 } });
    await page.locator('button:enabled', { hasText: 'Make the selection a nugget' }).waitFor();
    await keyboard.press('Enter');
    await keyboard.type(' is his birthplace.');
    await keyboard.press('Alt+ArrowUp');
    await keyboard.press('Alt+ArrowUp');
    await keyboard.press('Enter');
    await keyboard.type('A slip');
    await keyboard.press('Alt+x');
    await expectAccessible(page);
    await keyboard.press('Control+Enter');
    await page.getByText('No run has answered this question').waitFor();
    expect(await nuggetsOf(campaign, 'Q2')).toEqual([
      { id: 'n1', text: 'Besançon is his birthplace.', importance: 'vital' },
      { id: 'n2', text: 'Hugo was a French novelist.', importance: 'okay' },
      { id: 'n3', text: 'He was a poet. He wrote plays.', importance: 'vital' },
    ]);

    await link(page, 'All the questions').click();
    await link(page, 'Q1 · Tell me about the Loire.').click();
    await field(page, 1).fill('The Loire is long');
    await page.getByText('Saving will set 2 labels aside.').waitFor();
    const base = await nuggetsOf(campaign);
    const theirs = [{ ...base[0], importance: 'okay' }, base[1], { text: 'It has castles', importance: 'vital' }];
    await ok(server.admin.put(sheetPath(campaign), { base, nuggets: theirs }));
    await keyboard.press('Control+s');
    await page.getByText('Yours: The Loire is long (Vital)').waitFor();
    await button(page, 'Keep mine').click();
    await button(page, 'Save').click();
    await page.getByRole('dialog').getByText('sets labels aside: 2').waitFor();
    await page.getByRole('dialog').getByRole('button').last().click();
    await page.getByText('Saved', { exact: true }).waitFor();
    expect((await nuggetsOf(campaign)).map(({ text }) => text)).toEqual([
      'The Loire is long',
      ATLANTIC,
      'It has castles',
    ]);
    await page.setViewportSize({ width: 390, height: 844 });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);

    const organizer = await browser.join((await campaign.invitation('organizer')).link, `organizer-${campaign.id}`);
    await organizer.goto(`/c/${campaign.id}/t/main`);
    await link(organizer, 'Nuggets').click();
    expect(await rowsOf(organizer, 'Runs that give each nugget')).toEqual([['Q1', ATLANTIC, 'Okay', '0', '0', '0']]);
    await expectAccessible(organizer);
  });
});
