import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('the criteria of a task of ratings', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  test('an organizer adds, moves and removes criteria, beside a preview of the judge’s screen', async () => {
    const campaign = await importExample(server, 'rating-demo');
    const page = await join((await campaign.invitation('organizer')).link, `${campaign.id}-organizer`);
    const group = (name: string) => page.getByRole('group', { name, exact: true });
    const preview = group('What a judge sees');
    await page.goto(`/c/${campaign.id}/t/main/settings`);

    await button(page, 'Add a criterion').click();
    await button(page, 'Save').click();
    await group('Criterion 3').getByText('Give a name of at most 60 characters').waitFor();
    await page.keyboard.type('safe');
    await group('Criterion 3').getByLabel('Question for the judges').fill('Is it <b>safe</b> to try?');
    await button(group('Criterion 3'), 'Yes or no').click();
    await button(group('Criterion 3'), 'Add an option').click();
    await group('Criterion 3').getByLabel('Number of option 3').fill('1');
    await page.getByText('that no other option has').waitFor();
    await group('Criterion 3').getByLabel('Number of option 3').fill('0,5');
    await group('Criterion 3').getByLabel('Name of option 3').fill('With care');

    await button(page, 'Move criterion 3 up').click();
    await page.keyboard.press('Enter');
    await button(page, 'Remove criterion 3').click();
    expect(await preview.innerText()).toMatch(/Is it <b>safe<\/b> to try\?.*No.*With care.*Yes.*Is what the answer/s);
    await preview.getByText('With care').click();
    await expectAccessible(page);

    await button(page, 'Save').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByText('stop counting (clarity)').waitFor();
    const saved = page.waitForResponse((response) => response.request().method() === 'PATCH');
    await dialog.getByRole('button').last().click();
    await saved;
    const options = [
      { number: 0, name: 'No' },
      { number: 0.5, name: 'With care' },
      { number: 1, name: 'Yes' },
    ];
    expect((await ok(server.admin.get(campaign.path))).tasks[0].rules.settings.criteria).toMatchObject([
      { name: 'safe', question: 'Is it <b>safe</b> to try?', options, tolerance: 0 },
      { name: 'accuracy' },
    ]);
  });
});
