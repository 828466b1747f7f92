import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { answerOn, MODEL, secondedCampaign } from '../support/second-judge.js';
import { useSharedServer } from '../support/server.js';

const ANSWERS = [
  { question: 'Q1', answer: answerOn('Q1', 'agreed'), label: 'correct' },
  { question: 'Q1', answer: answerOn('Q1', 'contradicted'), label: 'incorrect' },
  { question: 'Q1', answer: answerOn('Q1', 'audited', true), label: 'correct' },
];

describeInBrowser('a model as second judge', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  test('the organizer chooses it and reads its audit, and the adjudicator takes a second look', async () => {
    const campaign = await secondedCampaign(server, ANSWERS, {});
    const task = `/c/${campaign.id}/t/main`;
    const join = async (role: string) => browser.join((await campaign.invitation(role)).link, `${campaign.id}-${role}`);
    const organizer = await join('organizer');
    async function choose(address: string, rule: string) {
      await organizer.goto(`${task}/${address}`);
      const field = organizer.getByRole('combobox', { name: rule });
      await field.selectOption(MODEL);
      await expectAccessible(organizer);
      await button(organizer.locator('form', { has: field }), 'Save').click();
      await organizer.getByText('Saved').waitFor();
    }
    await choose('settings', 'Second judge');
    await choose('judging/models', 'Second look');

    for (const seat of [1, 2]) {
      expect(await campaign.judgeAll(await campaign.join('judge'), () => 'correct')).toHaveLength(4 - seat);
    }
    await organizer.goto(`${task}/judging`);
    await organizer.getByText('0% of the time (95% interval: 0% to 79.3%)').waitFor();
    await organizer.getByText('no random sample').waitFor();
    await expectAccessible(organizer);

    // While a sample is being judged, the report card keeps the ranking out of sight.
    const runInCard = organizer.getByRole('rowheader', { name: 'zebra (north)' });
    await organizer.goto(`${task}/judging/models`);
    await runInCard.waitFor();
    await organizer.getByRole('radio', { name: 'A random sample' }).check();
    await button(organizer.getByRole('region', { name: 'How much is judged' }), 'Save').click();
    await runInCard.waitFor({ state: 'hidden' });
    await organizer.getByText('it shows the ranking').click();
    await runInCard.waitFor();

    const page = await join('adjudicator');
    await page.goto(`${task}/second-look`);
    for (const open of [2, 1]) {
      await page.getByText(`To check: ${open}`).waitFor();
      await page.getByText('Judge 2:').waitFor();
      expect(await page.getByText('secret reason').count()).toBe(0);
      await page.keyboard.press('v');
      await page.getByText('secret reason').waitFor();
      await expectAccessible(page);
      await page.keyboard.press('n');
      await page.getByText('secret reason').waitFor({ state: 'hidden' });
    }
    await page.getByText('Every verdict has had its second look').waitFor();
  });
});
