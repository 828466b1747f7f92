import { beforeAll, expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { labelAll } from '../support/judging-page.js';
import { NQ301_COUNTS } from '../support/nq301.js';
import { button, expectAccessible, link, rankingOf, rowsOf, useBrowser } from '../support/pages.js';
import { useServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const outOf301 = (count: number) => (count / 301).toFixed(4);

/** For each run, a text made from its correct responses and from those without a verdict. */
const expected = (text: (correct: number, unjudged: number) => string) =>
  Object.fromEntries(Object.entries(NQ301_COUNTS).map(([name, { loose }]) => [name, text(loose[0], loose[1])]));

describeWithData('nq301')('nq301', () => {
  describeInBrowser('in the browser', () => {
    const server = useServer();
    const browser = useBrowser();
    let campaign, organizer;

    const join = async (role, login) => browser.join((await campaign.invitation(role, undefined, login)).link, login);

    async function expectScores(scores) {
      await organizer.goto('/c/nq301/results?details=on');
      const rows = await rankingOf(organizer, /^Ranking/);
      const column = (at) => Object.fromEntries(rows.map((row) => [row[2], row[at].split(' ')[0]]));
      // With one answer a question, MRR and accuracy are equal.
      expect(column(3)).toEqual(scores);
      expect(column(4)).toEqual(scores);
      return rows;
    }

    beforeAll(async () => {
      const applied = await palmares(['campaign', 'apply', sharedData('nq301/campaign')], { env: server.admin.env });
      expect(applied).toMatchObject({ code: 0 });
      campaign = new TestCampaign(server, 'nq301', 'open');
      organizer = await join('organizer', 'organizer');
    });

    test('the results page gives the counts of loose matching, as ranges where verdicts are missing', async () => {
      const rows = await expectScores(
        expected((correct, unjudged) => outOf301(correct) + (unjudged > 0 ? `–${outOf301(correct + unjudged)}` : '')),
      );
      // 227 correct, then a tie at 220, then a tie at 214.
      expect(rows.slice(0, 5).map(([rank]) => rank)).toEqual(['1', '2', '2', '4', '4']);
      await expectAccessible(organizer);

      await link(organizer, 'dpr').click();
      // 284 of its 301 responses have a verdict.
      expect((await rowsOf(organizer, 'MRR'))[0]).toEqual([
        'MRR, the mean of 301 questions',
        '0.5781–0.6346 94.4% judged',
      ]);
      await expectAccessible(organizer);
    });

    test('two judges label the items left, and every range closes', async () => {
      await organizer.goto('/c/nq301/t/open');
      await button(organizer, 'Close the task').click();
      await organizer.getByText('The questions are not released to teams.').waitFor();
      await button(organizer, 'Close now').click();
      await organizer.getByText('Uploads closed').waitFor();

      // Whatever they are worth, labelling them all correct must bring each score to the top of its range.
      for (const login of ['judge-1', 'judge-2']) {
        const judge = await join('judge', login);
        await judge.getByRole('link', { name: /^Judge: \d+ items left$/ }).click();
        await labelAll(judge, () => 'correct');
      }
      await expectScores(expected((correct, unjudged) => outOf301(correct + unjudged)));
      expect(await organizer.getByText('A range means').count()).toBe(0);
    });
  });
});
