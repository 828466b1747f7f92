import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { ok } from '../support/client.js';
import { exampleFiles, importFolder } from '../support/examples.js';
import { allSaved } from '../support/judging-page.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('the ballot screen', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  async function voting() {
    // With one run, each question has one ballot.
    const runs = [{ team: 'north', file: 'runs/reader.jsonl' }];
    const task = { runs, judgments: undefined, judging: { judges: 1 }, guidelines: 'guide.md' };
    const files = { ...(await exampleFiles('text-demo')), 'guide.md': 'Read the reasoning first.' };
    const campaign = await importFolder(server, files, task);
    const page = await join((await campaign.invitation('judge')).link, `${campaign.id}-judge`);
    await page.getByRole('link', { name: /^Judge/ }).click();
    await page.getByRole('radio').first().waitFor();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    async function saved(count: number) {
      await page.getByText(new RegExp(`^${count} items? labelled`)).waitFor();
      await allSaved(page);
    }
    return { campaign, page, press, saved };
  }

  test('Enter saves after a dialog was closed, and after a button was left with the focus', async () => {
    const { page, press, saved } = await voting();
    await press('Digit1');
    await button(page, 'Guidelines').click();
    await page.getByRole('dialog').getByText('Read the reasoning first.').waitFor();
    await button(page.getByRole('dialog'), 'Close').click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await press('Enter');
    await saved(1);

    await page.getByRole('radio').first().waitFor();
    await button(page, 'My questions').focus();
    await press('Digit2', 'Enter');
    await saved(2);
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test('a ballot that is still being read keeps its lease', async () => {
    const { page } = await voting();
    await page.clock.install();
    await page.reload();
    await page.getByRole('radio').first().waitFor();
    const renewal = page.waitForResponse((one) => one.url().endsWith('/lease') && one.request().method() === 'POST');
    await page.clock.fastForward(60_000);
    expect((await renewal).ok()).toBe(true);
  });

  test('a change that was not saved says so when it comes back, and can be dropped', async () => {
    const { page, press, saved } = await voting();
    const notice = page.getByText('These choices are not saved');
    const chosen = () =>
      page.getByRole('radio').evaluateAll((radios: HTMLInputElement[]) => radios.findIndex(({ checked }) => checked));
    const prompt = await page.getByRole('heading', { level: 1 }).innerText();
    async function review() {
      await button(page, 'My questions').click();
      await page.getByRole('dialog').getByRole('link', { name: prompt }).click();
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
      await button(page, 'Save my change').waitFor();
    }
    await press('Digit1', 'Enter');
    await saved(1);
    await review();
    await press('Digit2');
    await page.reload();
    await notice.waitFor();
    expect(await chosen()).toBe(1);
    await expectAccessible(page);
    await button(page, 'Go back to my saved vote').click();
    expect([await chosen(), await notice.count()]).toEqual([0, 0]);

    await press('Digit2');
    await button(page, 'Drop my change').click();
    await button(page, 'Save and go on').waitFor();
    await review();
    expect([await chosen(), await notice.count()]).toEqual([0, 0]);
  });

  test('a vote after the end, and one by a removed judge, each get their reason', async () => {
    const { campaign, page, press, saved } = await voting();
    const setEnded = (ended: boolean) => ok(server.admin.patch(`${campaign.task}/judging/controls`, { ended }));
    await setEnded(true);
    await press('Digit1', 'Enter');
    await page.getByText('It is kept, and will count if the organizers resume the judging').waitFor();
    await setEnded(false);
    await page.reload();
    await saved(1);
    await button(page, 'Save and go on').waitFor();

    const { user } = await (await page.request.get('/api/session')).json();
    await ok(server.admin.delete(`${campaign.path}/people/${user.id}`));
    await press('Digit1', 'Enter');
    await page.getByText('You no longer have this role in the task').waitFor();
  });
});
