import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeInBrowser } from '../support/browser.js';
import { voteOnAll } from '../support/ballots.js';
import type { TestCampaign } from '../support/campaign.js';
import { importExample } from '../support/examples.js';
import { allSaved } from '../support/judging-page.js';
import { button, expectAccessible, link, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const REASONING = 'Reasoning error, loops included';
const SEARCH = 'The search gave nothing useful';
const INVENTED = 'Invented reasoning or facts';

describeInBrowser('ballots, from the vote to the appeal', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  async function joinAs(campaign: TestCampaign, role: string, team?: string) {
    return join((await campaign.invitation(role, team)).link, `${campaign.id}-${role}`);
  }

  async function press(page: Page, ...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
  }

  const prompt = (page: Page) => page.getByRole('heading', { level: 1 }).innerText();

  test('a judge tags offline and undoes, and a disputed tag is adjudicated, overruled and appealed', async () => {
    // Two of this run's failures are the whole sample.
    const campaign = await importExample(server, 'text-demo', {
      settings: { preset: 'error-analysis', sample: 2, success_tags: [] },
      runs: [{ team: 'south', file: 'runs/guesser.jsonl' }],
      judgments: undefined,
      judging: { judges: 2 },
    });
    const home = `/c/${campaign.id}/t/main`;
    await voteOnAll(campaign, await campaign.join('judge'), () => 'reasoning-error');

    const judge = await joinAs(campaign, 'judge');
    let claims = 0;
    const nextIsLoaded = judge.waitForEvent('requestfinished', (one) => one.url().endsWith('/claim') && ++claims === 3);
    await judge.getByRole('link', { name: /^Judge/ }).click();
    await nextIsLoaded;
    await judge.context().setOffline(true);
    const disputed = await prompt(judge);
    await press(judge, 'Digit3', 'Enter');
    await judge.getByText('1 label not saved').waitFor();
    expect(await prompt(judge)).not.toBe(disputed);
    await expectAccessible(judge);
    await judge.context().setOffline(false);
    await allSaved(judge);
    expect(await campaign.progress()).toMatchObject({ items: 2, disputed: 1 });

    await press(judge, 'Backspace');
    await judge.getByRole('heading', { name: disputed }).waitFor();
    await allSaved(judge);
    expect(await campaign.progress()).toMatchObject({ disputed: 0, awaiting: 2 });
    expect(await judge.getByLabel(INVENTED).isChecked()).toBe(true);
    await press(judge, 'Digit2', 'r', 'm');
    await judge.getByRole('textbox', { name: 'Comment' }).fill('It read nothing.');
    await press(judge, 'Enter');
    await judge.getByRole('dialog').waitFor({ state: 'hidden' });
    await press(judge, 'Enter');
    await judge.getByRole('heading', { name: disputed }).waitFor({ state: 'hidden' });
    const agreed = await prompt(judge);
    await press(judge, 'Digit1', 'Enter');
    await judge.getByText('Nothing left to judge').waitFor();
    expect(await campaign.progress()).toMatchObject({ disputed: 1, settled: 1 });

    const organizer = await joinAs(campaign, 'organizer');
    await organizer.goto(`${home}/judging`);
    expect((await rowsOf(organizer, 'Agreement: Category'))[0]).toEqual(expect.arrayContaining(['2', '50%']));
    await expectAccessible(organizer);
    await organizer.getByRole('button', { name: new RegExp(`^1 · .*${SEARCH}`) }).click();
    await organizer.getByRole('dialog').getByText('It read nothing.').waitFor();
    await organizer
      .getByRole('dialog')
      .getByText(/^Answer/)
      .first()
      .waitFor();
    await expectAccessible(organizer);

    const adjudicator = await joinAs(campaign, 'adjudicator');
    await adjudicator.getByRole('link', { name: /^Adjudicate/ }).click();
    await adjudicator.getByText(`${SEARCH} referred it to you It read nothing.`).waitFor();
    await expectAccessible(adjudicator);
    await press(adjudicator, 'Digit2', 'Enter');
    await adjudicator.getByText('No dispute left').waitFor();

    await adjudicator.goto(`${home}/verdicts`);
    await adjudicator.getByRole('link', { name: agreed }).click();
    await adjudicator.getByText(`Verdict: ${REASONING}`).waitFor();
    await press(adjudicator, 'Digit3', 'Enter');
    await adjudicator.getByRole('textbox', { name: 'Reason' }).fill('No source says so.');
    await button(adjudicator, 'Overrule').click();
    await adjudicator.getByText(`Verdict: ${INVENTED} No source says so.`).waitFor();
    await expectAccessible(adjudicator);

    await campaign.close();
    await organizer.goto(`/c/${campaign.id}/results`);
    await button(organizer, 'Publish the results').click();
    await button(organizer, 'Publish').click();
    await organizer.getByText('Publication 1 is out.').waitFor();
    const team = await joinAs(campaign, 'participant', 'south');
    await team.goto(`/c/${campaign.id}/results`);
    await link(team, 'guesser').first().click();
    await team.getByRole('searchbox').fill(disputed);
    await team.getByText(SEARCH).waitFor();
    await expectAccessible(team);
    await team.getByRole('button', { name: /^Contest/ }).click();
    await team.getByLabel('Your reasons').fill('It searched for nothing.');
    await button(team, 'Send the appeal').click();
    await link(team, 'Appeal filed').click();

    await adjudicator.goto(`${home}/appeals`);
    await adjudicator.getByRole('link', { name: disputed }).click();
    await adjudicator.getByLabel(`Change it to “${REASONING}”`).check();
    await adjudicator.getByLabel('Your reasoned reply').fill('It only guessed.');
    await expectAccessible(adjudicator);
    await button(adjudicator, 'Send the decision').click();
    await adjudicator.getByText('Contested verdicts').waitFor();
    await team.reload();
    await team.getByText('Verdict changed').waitFor();
    await team.getByText(REASONING).waitFor();
    await expectAccessible(team);
  }, 180_000);

  test('votes on stories are queued offline, undone, exported in a workbook and compared', async () => {
    const campaign = await importExample(server, 'stories-demo', { judgments: undefined, judging: { judges: 2 } });
    const ballots = await voteOnAll(campaign, await campaign.join('judge'), () => 'b');
    const judge = await joinAs(campaign, 'judge');
    await judge.goto(`/c/${campaign.id}/t/main`);
    const download = judge.waitForEvent('download');
    await button(judge, 'Export a workbook').click();
    expect((await download).suggestedFilename()).toMatch(/\.xlsx$/);

    await judge.getByRole('link', { name: /^Judge/ }).click();
    await judge.getByText(/^Ballot 1 of/).waitFor();
    await judge.context().setOffline(true);
    await press(judge, 'Digit1', 'Digit1', 'Digit1', 'Digit1', 'Enter');
    await judge.getByText(/^Ballot 2 of/).waitFor();
    await press(judge, 'Digit1', 'Digit1', 'Digit1', 'Digit1', 'Enter');
    await judge.getByText('2 labels not saved').waitFor();
    await press(judge, 'Backspace');
    await judge.getByText(/^Ballot 2 of/).waitFor();
    await judge.context().setOffline(false);
    await allSaved(judge);
    expect(await campaign.progress()).toMatchObject({ items: 9, settled: 1 });

    const organizer = await joinAs(campaign, 'organizer');
    await organizer.goto(`/c/${campaign.id}/t/main/judging`);
    await organizer.getByRole('button', { name: /^1 · / }).click();
    const cell = organizer.getByRole('dialog').getByRole('article');
    const shown = await cell.textContent();
    expect(ballots.some(({ texts }) => texts.every(({ body }) => shown.includes(body)))).toBe(true);
    await expectAccessible(organizer);
  }, 120_000);

  test('a judge practises on a ballot from the pool, then gets the ballots of a prompt one at a time', async () => {
    const campaign = await importExample(server, 'stories-demo', { judgments: undefined, judging: { judges: 1 } });
    const organizer = await joinAs(campaign, 'organizer');
    await organizer.goto(`/c/${campaign.id}/t/main/judging`);
    await button(organizer, 'Pick from the pool').click();
    expect(await button(organizer, 'Write an example').count()).toBe(0);
    const criteria = organizer.getByRole('dialog').getByRole('radiogroup');
    await criteria.first().waitFor();
    for (const criterion of await criteria.all()) await criterion.getByLabel('Both').check();
    await organizer.getByLabel('Explanation').fill('Nothing sets them apart.');
    await expectAccessible(organizer);
    await button(organizer, 'Add the example').click();
    expect((await rowsOf(organizer, 'Examples'))[0][1]).toBe('Both, Both, Both, Both Nothing sets them apart.');

    const judge = await joinAs(campaign, 'judge');
    await judge.getByRole('link', { name: /^Judge/ }).click();
    await judge.getByText('Example 1 of 1').waitFor();
    await press(judge, 'Digit1', 'Digit3', 'Digit3', 'Digit3', 'Enter');
    await judge.getByText('The organizer gave another label').waitFor();
    await expectAccessible(judge);
    await press(judge, 'Enter');
    await button(judge, 'Start judging').click();

    await judge.getByText(/^Ballot 1 of/).waitFor();
    const first = await prompt(judge);
    await press(judge, 'Digit1', 'Digit1', 'Digit1', 'Digit1', 'Enter', 'Enter');
    await judge.getByText(/^Ballot 2 of/).waitFor();
    expect([await prompt(judge), await judge.getByRole('radio', { checked: true }).count()]).toEqual([first, 0]);
    await expectAccessible(judge);
    await press(judge, 'f');
    await judge.getByLabel('What is wrong with it?').fill('The prompt is unclear.');
    await press(judge, 'Enter');
    await judge.getByText('The organizers have your message.').waitFor();
    await judge.getByRole('dialog').waitFor({ state: 'hidden' });
    await press(judge, 's');
    await judge.getByRole('heading', { name: first }).waitFor({ state: 'hidden' });
    expect(await campaign.progress()).toMatchObject({ items: 9, settled: 2 });
  }, 120_000);
});
