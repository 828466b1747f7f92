import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { CORPUS, LOIRE, run, TestCampaign } from '../support/campaign.js';
import { CORPUS_NAME } from '../support/external-corpus.js';
import { button, expectAccessible, link, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('an external corpus', () => {
  const server = useSharedServer();
  const browser = useBrowser();

  function open(client, path: string) {
    const [name, value] = client.cookie.split('=');
    const cookies = [{ name, value, domain: new URL(server.url).hostname, path: '/' }];
    return browser.open(server.url + path, { storageState: { cookies, origins: [] } as never });
  }

  test('an organizer declares it, uploads what a run cites, and declares a made-up id missing', async () => {
    const campaign = await TestCampaign.create(server, { task: { corpus: undefined, judging: { judges: 1 } } });
    const home = `/c/${campaign.id}/t/main`;
    const page = await open(await campaign.join('organizer'), `${home}/settings/corpus`);
    await button(page, 'Use an external corpus').click();
    await page.getByLabel('Name or address').fill(CORPUS_NAME);
    await button(page.getByRole('dialog'), 'Save').click();
    await button(page, 'Change its name').waitFor();

    const team = await campaign.join('participant', 'Lutece');
    await campaign.submit(team, 'a.tsv', run(LOIRE, ['Q4', 1, 'D9', 'a poet', 'Hugo was a poet']));
    const teamPage = await open(team, home);
    await link(teamPage, 'https://example.org/segments').waitFor();

    await page.goto(`${home}/judging`);
    await page.getByText('4 items wait for their documents').waitFor();
    await link(page, 'Upload documents').click();
    await page.getByText('4 items are waiting').waitFor();
    await expectAccessible(page);
    const file = { name: 'cited.jsonl', mimeType: 'text/plain', buffer: Buffer.from(CORPUS) };
    await page.locator('input[type=file]').setInputFiles(file);
    await page.getByText('Documents added: 1').waitFor();
    await button(page, 'Declare 1 document missing').click();
    expect(await page.getByRole('dialog').locator('code').allTextContents()).toEqual(['D9']);
    await button(page, 'Declare missing').click();
    await page.getByText('No item waits for a document.').waitFor();

    const judgePage = await open(await campaign.join('judge'), `${home}/judge`);
    await judgePage.getByRole('document').getByText('The Seine flows through Paris').waitFor();
  });
});
