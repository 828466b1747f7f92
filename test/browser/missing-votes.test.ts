import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { exampleFiles, importFolder } from '../support/examples.js';
import { button, link, rowsOf, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('a side-by-side task in which S3 has no vote', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  test('its pages say what is missing, in words that fit votes, and ask for no key', async () => {
    const campaign = await importFolder(server, await exampleFiles('stories-demo'));
    const page = await join((await campaign.invitation('organizer')).link, `${campaign.id}-organizer`);
    await page.goto(`/c/${campaign.id}/results`);
    expect(await button(page, 'Details').getAttribute('aria-expanded')).toBe('false');

    await button(page, 'Question difficulty').click();
    const hardestFirst = await rowsOf(page, 'Question difficulty');
    expect(hardestFirst.map(([, , difficulty]) => difficulty)).toEqual(['0.5000', '0.5000', '0.0000–1.0000']);
    await button(page, 'Compare two runs').click();
    await page.getByText('Undecided, as judgments are missing: 1.').waitFor();
    await page.getByText('Tied: 0.').waitFor();

    await link(page, 'planner').click();
    await page.getByRole('heading', { name: /question by question/ }).waitFor();
    await page.getByText('a missing vote goes to the rival').waitFor();
    expect(await page.getByText('* Provisional').count()).toBe(0);

    const [task] = (await server.admin.get(`/api/campaigns/${campaign.id}`)).body.tasks;
    await page.goto(`/c/${campaign.id}/t/${task.id}/questions?edit=S1`);
    const editor = page.getByRole('dialog');
    await editor.getByLabel('Tags').waitFor();
    expect(await editor.getByText('The right answers').count()).toBe(0);

    await page.goto(`/c/${campaign.id}/t/${task.id}`);
    await page.getByText('Pairs: All the runs against one another').waitFor();
  });
});
