import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { jsonLines, TestCampaign, tsv } from '../support/campaign.js';
import { decideDispute, type DecideGrade, gradeAll, gradeQuestion } from '../support/graded-page.js';
import { allSaved } from '../support/judging-page.js';
import { button, chooseRun, download, expectAccessible, link, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip } from '../support/zip.js';

const QUESTIONS = tsv(['id', 'text'], ['Q1', 'What is the longest river in France?'], ['Q2', 'Where was Hugo born?']);
const RIVER = 'The Loire is the longest river.';
const TOWN = 'He was born in Besançon.';

// In each, the first question ends with the best grade after a dispute, and the second after an appeal.
const KINDS = [
  {
    kind: 'longform',
    task: { nuggets: 'nuggets.tsv' },
    file: 'ours.jsonl',
    run: jsonLines(
      { topic_id: 'Q1', references: ['D1'], answer: [{ text: RIVER, citations: [0] }] },
      { topic_id: 'Q2', references: ['D3'], answer: [{ text: TOWN, citations: [0] }] },
    ),
    items: 4,
    best: 'full',
    worst: 'none',
    bestTitle: 'Given',
    measure: 'nuggets_vital_strict',
    header: 'Vital nuggets',
    scores: [0.5, 1],
  },
  {
    kind: 'rating',
    task: { corpus: undefined },
    file: 'ours.tsv',
    run: tsv(['question', 'answer'], ['Q1', RIVER], ['Q2', TOWN]),
    items: 2,
    best: '5',
    worst: '1',
    bestTitle: '5',
    measure: 'rating',
    header: 'Rating',
    scores: [3, 5],
  },
  {
    kind: 'retrieval',
    task: {},
    file: 'ours.txt',
    run: 'Q1 Q0 D1 1 2.5 ours\nQ2 Q0 D3 1 1.5 ours\n',
    items: 2,
    best: '3',
    worst: '0',
    bestTitle: 'Highly relevant',
    measure: 'ndcg@10',
    header: 'nDCG@10',
    scores: [0.5, 1],
  },
];

describeInBrowser('the kinds that are graded row by row', () => {
  const server = useSharedServer();
  const { join } = useBrowser();

  test.each(KINDS)(
    '$kind goes from an upload, through a dispute and an appeal, to a workbook and a package',
    async ({ kind, task, file, run, items, best, worst, bestTitle, measure, header, scores }) => {
      const nuggets = tsv(['question', 'nugget', 'text'], ['Q1', 'n1', 'It is the Loire.'], ['Q2', 'n1', 'Besançon.']);
      const files = { 'questions.tsv': QUESTIONS, 'nuggets.tsv': nuggets };
      const campaign = await TestCampaign.create(server, { task: { kind, ...task }, files });
      const home = `/c/${campaign.id}/t/main`;
      const joinAs = async (role: string, login = role, team?: string) =>
        join((await campaign.invitation(role, team, login)).link, `${campaign.id}-${login}`);
      const score = async () =>
        (await campaign.score('ours', measure, kind === 'retrieval' ? 'document' : 'answer')).value;

      const team = await joinAs('participant', 'member', 'south');
      await link(team, 'Upload a run').click();
      await chooseRun(team, file, run);
      await button(team, 'Upload').click();
      await team.getByRole('status').filter({ hasText: 'This run counts' }).waitFor();
      await campaign.close();

      const first = await joinAs('judge', 'judge-1');
      await first.getByRole('link', { name: /^Judge/ }).click();
      expect(await gradeAll(first, ({ question }) => (question === 'Q1' ? best : worst))).toHaveLength(items);

      // The second judge has both questions on the screen before the connection drops, and differs on one row.
      const second = await joinAs('judge', 'judge-2');
      let claims = 0;
      const isLoaded = second.waitForEvent('requestfinished', (one) => one.url().endsWith('/claim') && ++claims === 2);
      await second.getByRole('link', { name: /^Judge/ }).click();
      await isLoaded;
      await expectAccessible(second);
      await second.context().setOffline(true);
      const differs: DecideGrade = ({ question }, { scale }) =>
        question === 'Q1' && scale === 'support' ? best : worst;
      await gradeQuestion(second, differs);
      await gradeQuestion(second, differs);
      await second.getByText(`${items} labels not saved`).waitFor();
      expect(await campaign.progress()).toMatchObject({ awaiting: items });
      await second.context().setOffline(false);
      await allSaved(second);
      expect(await campaign.progress()).toMatchObject({ items, disputed: 1, settled: items - 1 });

      const adjudicator = await joinAs('adjudicator');
      await adjudicator.getByRole('link', { name: /^Adjudicate/ }).click();
      expect(await decideDispute(adjudicator, best)).toMatchObject({ question: 'Q1', opinions: { length: 2 } });
      await adjudicator.getByText('No dispute left').waitFor();
      expect(await score()).toBe(scores[0]);

      const organizer = await joinAs('organizer');
      await organizer.goto(`/c/${campaign.id}/results`);
      await button(organizer, 'Publish the results').click();
      await button(organizer, 'Publish').click();
      await organizer.getByText('Publication 1 is out.').waitFor();

      await team.goto(`/c/${campaign.id}/results`);
      await link(team, 'ours').first().click();
      const contest = team.getByRole('button', { name: /^Contest.*Q2/ }).first();
      await contest.waitFor();
      await expectAccessible(team);
      await contest.click();
      await team.getByLabel('Your reasons').fill('That is where he was born.');
      await button(team, 'Send the appeal').click();
      await link(team, 'Appeal filed').click();

      await adjudicator.goto(`${home}/appeals`);
      await link(adjudicator, 'Q2 · Where was Hugo born?').click();
      await adjudicator.getByLabel(new RegExp(`^Change it to “.*${bestTitle}`)).check();
      await adjudicator.getByLabel('Your reasoned reply').fill('So it is.');
      await expectAccessible(adjudicator);
      await button(adjudicator, 'Send the decision').click();
      await adjudicator.getByText('Contested verdicts').waitFor();
      await team.reload();
      await team.getByText('Verdict changed').waitFor();

      await organizer.reload();
      const workbook = await readWorkbook(await download(organizer, 'Download the workbook'));
      const [ranked] = workbook['Ranking main'];
      expect(ranked[Object.keys(ranked).find((name) => name.startsWith(header))]).toBe(scores[1]);
      expect(workbook['Judgments main']).toHaveLength(items);

      await button(organizer, 'Publish the results').click();
      await button(organizer, 'Publish').click();
      await button(organizer, 'Publish as final anyway').click();
      await organizer.getByText('Publication 2 is out.').waitFor();
      await button(organizer, 'Other exports').click();
      await organizer.getByRole('menuitem', { name: 'Evaluation package' }).click();
      const packaged = await unzip(await download(organizer, 'Download the package'));
      expect(JSON.parse(packaged['results.json']).scores).toContainEqual(
        expect.objectContaining({ run: 'ours', measure, subset: 'all', value: scores[1] }),
      );
      expect(packaged['tasks/main/verdicts.jsonl'].trim().split('\n')).toHaveLength(items);
    },
    180_000,
  );
});
