import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { importExample } from '../support/examples.js';
import { button, expectAccessible, link, useBrowser } from '../support/pages.js';
import { useServer, useSharedServer } from '../support/server.js';
import { hangs, useStandInModel } from '../support/stand-in-model.js';

const CARD = 'Baseline from a language model';
const REPLY = '<img src=x onerror=alert(1)> **Answer: B**';

describeInBrowser('a system on a model, from the task’s page', () => {
  const model = useStandInModel();
  const server = useServer({ env: model.settings });
  const withoutEndpoint = useSharedServer();
  const { join } = useBrowser();

  async function runsTab(on: typeof server) {
    const campaign = await importExample(on, 'steps-demo', { runs: undefined });
    const page = await join((await campaign.invitation('organizer')).link, `${campaign.id}-organizer`);
    await page.goto(`${on.url}/c/${campaign.id}/t/main/runs`, { waitUntil: 'networkidle' });
    return page;
  }

  test('is confirmed, stopped and started again, and its page has the images and the trace as text', async () => {
    const page = await runsTab(server);
    model.script = () => hangs;
    await button(page, 'Estimate and run…').click();
    await page.getByText(/sends the questions and the images to the endpoint local/).waitFor();
    expect(model.requests).toEqual([]);
    await button(page, 'Do it anyway').click();
    await page.getByText('Answered: 0 of 26.').waitFor();
    await button(page, 'Stop').click();

    model.script = () => REPLY;
    await button(page, 'Start it again…').click();
    await button(page, 'Do it anyway').click();
    const made = link(page, 'Scores, answers and traces of closed-book-small-cards');
    await made.waitFor();
    await page.getByText('Settings and caps').click();
    await expectAccessible(page);
    await made.click();

    await page.getByText('Trace: 1 step').first().click();
    expect(await page.getByRole('listitem').filter({ hasText: 'Reply' }).innerText()).toContain(REPLY);
    const image = page.getByRole('img', { name: 'Image garden.svg' }).first();
    await image.click();
    await image.evaluate((element: HTMLImageElement) => element.decode());
    expect((await image.boundingBox()).height).toBeGreaterThan(300);
    await expectAccessible(page);
  });

  test('is not offered where the operator has named no endpoint', async () => {
    const page = await runsTab(withoutEndpoint);
    await page.getByRole('heading', { name: 'Submit from a script' }).waitFor();
    expect(await page.getByText(CARD).count()).toBe(0);
  });
});
