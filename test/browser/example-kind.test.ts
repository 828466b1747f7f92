import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { TestCampaign, tsv } from '../support/campaign.js';
import { buildWithExample } from '../support/example-kind.js';
import { allSaved } from '../support/judging-page.js';
import { button, useBrowser } from '../support/pages.js';
import { TestServer } from '../support/server.js';

const TEXT = 'The river rose in the night, and by morning both bridges were closed.';
const SUMMARIES = { right: 'A flood closed the bridges.', wrong: 'A fire closed the bridges.' };

describeInBrowser("the manual's example kind", () => {
  const { join } = useBrowser();
  let server: TestServer;
  beforeAll(async () => {
    server = new TestServer({ program: await buildWithExample({ withForm: true }) });
    await server.create();
  }, 300_000);
  afterAll(() => server?.destroy());

  test('a judge labels summaries with its own form, and undoes', async () => {
    const campaign = await TestCampaign.create(server, {
      task: { kind: 'summaries', corpus: undefined, judging: { judges: 1 } },
      files: { 'questions.tsv': tsv(['id', 'text'], ['T1', TEXT]) },
    });
    for (const [name, summary] of Object.entries(SUMMARIES)) {
      const team = await campaign.join('participant', `team-${name}`);
      await campaign.submit(team, `${name}.tsv`, tsv(['question', 'answer'], ['T1', summary]));
    }
    await campaign.close();

    const judge = await join((await campaign.invitation('judge')).link, 'judge-1');
    await judge.getByRole('link', { name: /^Judge/ }).click();
    await button(judge, 'Unfaithful').waitFor();
    const pane = (name: string) => judge.getByRole('region', { name, exact: true });
    expect(await pane('Text').innerText()).toBe(TEXT);
    const first = await pane('Summary').innerText();
    const second = Object.values(SUMMARIES).find((summary) => summary !== first);

    async function press(key: string, thenShown: string) {
      await judge.keyboard.press(key);
      await judge.getByText(thenShown).waitFor();
    }
    const rightKey = (summary: string) => (summary === SUMMARIES.right ? 'y' : 'n');

    await press(rightKey(second), second);
    await allSaved(judge);
    expect(await campaign.progress()).toMatchObject({ items: 2, settled: 1 });
    await press('Backspace', first);
    await allSaved(judge);
    expect(await campaign.progress()).toMatchObject({ items: 2, settled: 0 });

    await press(rightKey(first), second);
    await press(rightKey(second), 'Nothing left to judge');
    await allSaved(judge);
    expect(await campaign.score('right', 'faithful')).toMatchObject({ value: 1, upper: 1 });
    expect(await campaign.score('wrong', 'faithful')).toMatchObject({ value: 0, upper: 0 });
  });
});
