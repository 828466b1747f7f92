import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { jsonLines } from '../support/campaign.js';
import { exampleFiles, importFolder } from '../support/examples.js';
import { allSaved } from '../support/judging-page.js';
import { button, expectAccessible, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const story = (hero: string) =>
  Array.from({ length: 1000 }, (_, at) => `${hero} walks on through day ${at} of the <b>long</b> journey.`).join(
    '\n\n',
  );

describeInBrowser('the other kinds of task', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  test('a judge compares two stories of 10,000 words by keyboard, and loses neither place nor choices', async () => {
    const files = await exampleFiles('stories-demo');
    for (const [name, hero] of [
      ['planner', 'Ada'],
      ['drafter', 'Bob'],
    ]) {
      files[`runs/${name}.jsonl`] = jsonLines(...['S1', 'S2'].map((question) => ({ question, answer: story(hero) })));
    }
    const runs = ['planner', 'drafter'].map((name) => ({ team: name, file: `runs/${name}.jsonl` }));
    const campaign = await importFolder(server, files, { runs, judgments: undefined, judging: { judges: 1 } });
    const page = await join((await campaign.invitation('judge')).link, `${campaign.id}-judge`);
    await page.getByRole('link', { name: /^Judge/ }).click();
    const pane = (name: string) => page.getByRole('region', { name, exact: true });
    const heroOfA = async () => (await pane('A').innerText()).slice(0, 3);
    expect(await pane('B').innerText()).toContain('day 999 of the <b>long</b> journey.');
    await expectAccessible(page);

    const first = await heroOfA();
    const forAda = async () => ((await heroOfA()) === 'Ada' ? 'Digit1' : 'Digit2');
    await pane('B').evaluate(
      (element) => new Promise((done) => (element.addEventListener('scrollend', done), element.scrollTo(0, 12_345))),
    );
    for (const key of [await forAda(), 'Digit3', 'Enter']) await page.keyboard.press(key);
    await page.getByText('Answer the marked question first.').waitFor();
    await page.reload();
    expect(await heroOfA()).toBe(first);
    expect(
      await Promise.all(['A', 'B'].map((name) => pane(name).evaluate(({ scrollTop }) => Math.round(scrollTop)))),
    ).toEqual([0, 12_345]);
    expect(await page.getByRole('radio', { checked: true }).count()).toBe(2);

    for (const key of ['Digit4', 'Digit4', 'Digit5']) await page.keyboard.press(key);
    await page.route('**/judging/labels', (route) => route.abort());
    await page.keyboard.press('Enter');
    await page.getByText('1 label not saved').waitFor();
    await page.unroute('**/judging/labels');
    await allSaved(page);
    await page.getByText('1 item labelled, 1 left').waitFor();
    await page.getByRole('heading', { name: /^A baker/ }).waitFor();
    expect(await heroOfA()).not.toBe(first);
    for (const key of [await forAda(), 'Digit3', 'Digit4', 'Digit4', 'Enter']) await page.keyboard.press(key);
    await page.getByText('Nothing left to judge').waitFor();
    // One criterion won, and three tied.
    expect((await campaign.score('planner', 'win_rate')).value).toBe(2.5 / 4);
    expect((await campaign.score(first === 'Ada' ? 'planner' : 'drafter', 'problems')).value).toBe(1 / 2);

    await button(page, 'My questions').click();
    await page.getByRole('link', { name: /A baker/ }).click();
    await page.getByRole('group', { name: 'Which is more interesting?' }).getByLabel('Both').check();
    await button(page, 'Save my change').click();
    await page.getByText('Nothing left to judge').waitFor();
    expect((await campaign.score('planner', 'win_rate')).value).toBe(4.5 / 8);
  });

  test('an organizer reads a tree of concepts, and adds a task of another kind', async () => {
    const campaign = await importFolder(server, await exampleFiles('steps-demo'));
    const page = await join((await campaign.invitation('organizer')).link, `${campaign.id}-organizer`);
    await page.goto(`/c/${campaign.id}/results`);
    await button(page, 'Details').click();
    expect(await rowsOf(page, /^By concept/)).toContainEqual(['Plane figures', '5', '1.0000', '0.6667']);
    await button(page, 'Parts of Plane figures').click();
    expect((await rowsOf(page, /^By concept/)).map(([name]) => name)).toEqual([
      'Measures',
      'Units of length',
      'Plane figures',
      'Solids',
      'Volume of a cube',
    ]);
    await expectAccessible(page);

    await page.goto(`/c/${campaign.id}/settings`);
    await button(page, 'Add a task').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('textbox').first().fill('Claims');
    await dialog.getByLabel('Classification').check();
    await dialog.getByLabel('Preset').selectOption('claims');
    await button(dialog, 'Add a task').click();
    expect(await page.getByLabel('Labels', { exact: true }).inputValue()).toBe('SUPPORTS\nREFUTES\nNOT ENOUGH INFO');
    await expectAccessible(page);
  });
});
