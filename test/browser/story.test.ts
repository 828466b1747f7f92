import { createHash } from 'node:crypto';
import { beforeAll, expect } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { LOIRE, run, TestCampaign } from '../support/campaign.js';
import { eventually } from '../support/client.js';
import { labelAll } from '../support/judging-page.js';
import {
  button,
  chooseRun,
  download,
  dropRun,
  expectAccessible,
  invite,
  link,
  problemKinds,
  rankingOf,
  rowsOf,
  useBrowser,
} from '../support/pages.js';
import { useServer } from '../support/server.js';
import { useSteps } from '../support/steps.js';
import { readWorkbook } from '../support/workbook.js';

const RUN = run(
  ['Q1', 1, 'D1', 'Seine', 'The Seine flows through Paris'],
  ['Q1', 2, 'D1', 'Loire', 'The Loire is the longest river in France'],
  ['Q2', 1, 'D2', 'Belgium', 'The Benelux joins Belgium'],
  ['Q2', 2, 'D2', 'Denmark', 'Denmark is not in it'],
  ['Q2', 3, 'D2', 'the Netherlands', 'joins Belgium, the Netherlands'],
  ['Q2', 4, 'D2', 'Holland', 'joins Belgium, the Netherlands'],
  ['Q2', 5, 'D2', 'Luxembourg', 'and Luxembourg'],
  ['Q3', 1, 'D3', 'yes', 'Victor Hugo was born in Besançon'],
  ['Q4', 1, 'D3', 'Besançon', 'He wrote Les Misérables'],
  ['Q4', 2, 'D3', '1802', 'He wrote Les Misérables'],
  ['Q4', 3, 'D3', 'wrote Les Misérables', 'He wrote Les Misérables'],
);

const DISPUTED = 'wrote Les Misérables';
const WRONG = ['Seine', 'The Seine flows through Paris', 'Denmark', 'Denmark is not in it', 'Besançon', '1802'];
const CLASSES = {
  Belgium: 'Belgium',
  'The Benelux joins Belgium': 'Belgium',
  'the Netherlands': 'Netherlands',
  Holland: 'Netherlands',
  'joins Belgium, the Netherlands': 'Netherlands',
  Luxembourg: 'Luxembourg',
  'and Luxembourg': 'Luxembourg',
};

// Answers. The first correct one is at rank 2 on Q1, 1 on Q3 and, once adjudicated, 3 on Q4:
//   MRR = (1/2 + 1 + 1/3) / 3 = 11/18 = 0.6111, and (1/2 + 1 + 0) / 3 = 0.5 if the disputed answer were wrong.
// Q2 expects 3 items. New classes come at ranks 1, 3 and 5, since Holland repeats the Netherlands:
//   NIAP = (1/1 + 2/3 + 3/5) / 3 = 34/45 = 0.7556.
// Only Q3 is right at rank 1: accuracy = 1/3.
// Passages. Q4's is right from rank 1: MRR = (1/2 + 1 + 1) / 3 = 5/6, accuracy = 2/3, and NIAP is the same.
const MRR = 11 / 18;
const NIAP = 34 / 45;
const FINAL_ROW = ['1', 'lutece', 'lutece-1', '0.6111', '0.7556', '0.3333', '0.8333', '0.7556', '0.6667'];

function decide(onDisputed: string) {
  return ({ unit, answer, passage }) => {
    const text = unit === 'answer' ? answer : passage;
    if (text === DISPUTED) return onDisputed;
    return WRONG.includes(text) ? 'incorrect' : { label: 'correct', class: CLASSES[text] };
  };
}

describeInBrowser('a campaign, from its draft to its workbook', () => {
  const server = useServer();
  const browser = useBrowser();
  const step = useSteps();
  let campaign, home, organizer, participant, judges, adjudicator;

  async function confirm(page, name) {
    await button(page.getByRole('dialog'), name).click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  }
  const outcome = (status) => participant.getByRole('status').filter({ hasText: status }).waitFor();

  beforeAll(async () => {
    campaign = await TestCampaign.create(server, { task: { title: 'General', schedule: undefined } });
    home = `/c/${campaign.id}`;
    organizer = await browser.join((await campaign.invitation('organizer')).link, 'organizer');
  });

  step('the organizer adds a participant, two judges and an adjudicator', async () => {
    await link(organizer, 'People').click();
    const add = async (name, role, team, options) =>
      browser.join(await invite(organizer, name, role, team), name, options);
    participant = await add('participant', 'participant', 'lutece', { colorScheme: 'dark' });
    judges = [await add('judge-1', 'judge'), await add('judge-2', 'judge')];
    adjudicator = await add('adjudicator', 'adjudicator');

    const unwanted = await invite(organizer, 'judge-3', 'judge');
    await expectAccessible(organizer);
    await button(organizer, 'Revoke the invitation for judge-3').click();
    await confirm(organizer, 'Revoke');
    await (await browser.open(unwanted)).getByText('This link does not work').waitFor();
    expect((await rowsOf(organizer, 'Members')).map((row) => row.slice(0, -1)).sort()).toEqual([
      ['adjudicator', 'Adjudicator', ''],
      // Whoever loads a campaign organizes it.
      ['administrator PALMARES_ADMIN_TOKEN', 'Organizer', ''],
      ['judge-1', 'Judge', ''],
      ['judge-2', 'Judge', ''],
      ['organizer', 'Organizer', ''],
      ['participant', 'Participant', 'lutece'],
    ]);
  });

  step('the team sees nothing of the draft, and gets the questions without their key once it is opened', async () => {
    await participant.getByText('No task is announced yet').waitFor();
    await link(organizer, 'My campaigns').click();
    await expectAccessible(organizer);
    await link(organizer, 'General').click();
    await organizer.getByText('judges and teams cannot see it').waitFor();
    await expectAccessible(organizer);
    await button(organizer, 'Open the task').click();
    await organizer.getByText('This releases the corpus and the questions').waitFor();
    await confirm(organizer, 'Open now');
    await link(organizer, 'Questions').click();
    const first = ['Q1', 'Factual', 'What is the longest river in France?'];
    expect((await rowsOf(organizer, 'Questions'))[0]).toEqual([
      ...first,
      'Loire',
      expect.stringContaining('Edit Look up Withdraw'),
    ]);
    await expectAccessible(organizer);

    await participant.reload();
    await link(participant, 'General').click();
    expect(String(await download(participant, 'Corpus (JSON Lines)'))).toContain('The Seine flows');
    expect(String(await download(participant, 'Questions (JSON Lines)'))).toContain('longest river');
    await link(participant, 'Questions').click();
    expect((await rowsOf(participant, 'Questions'))[0]).toEqual([...first, 'Report']);
  });

  step('a faulty run is refused, with its problem by line', async () => {
    await participant.goto(home);
    await link(participant, 'Upload a run').click();
    await chooseRun(participant, 'lutece-1.tsv', RUN.replace('D1\tLoire', 'D9\tLoire'));
    await button(participant, 'Upload').click();
    await outcome('Refused');
    expect(await rowsOf(participant, 'Unknown document')).toEqual([
      [
        '3',
        'Q1 ⇥ 2 ⇥ D9 ⇥ Loire ⇥ The Loire is the longest river in France',
        'document',
        expect.stringContaining('D9'),
      ],
    ]);
    expect(await problemKinds(participant)).toEqual(['1 error Unknown document']);
    await participant.getByText('Runs used: 0 of 2').waitFor();
    await expectAccessible(participant);
  });

  step('the team fills its quota, replaces one run and withdraws the other', async () => {
    for (const name of ['lutece-1', 'trial']) {
      await dropRun(participant, `${name}.tsv`, run(LOIRE));
      await button(participant, 'Upload').click();
      await participant.getByRole('heading', { name: `Run “${name}”` }).waitFor();
      await outcome('This run counts');
    }
    await chooseRun(participant, 'third.tsv', RUN);
    await participant.getByText('The team has used all its runs').waitFor();
    expect(await button(participant, 'Upload').isDisabled()).toBe(true);

    await participant.getByLabel('Run name').fill('lutece-1');
    await participant.getByText('this file will replace the run “lutece-1”').waitFor();
    await button(participant, 'Upload and replace').click();
    await participant.getByText(createHash('sha256').update(RUN).digest('hex')).waitFor();
    await outcome('This run counts');
    expect(String(await download(participant, 'Download “lutece-1”'))).toBe(RUN);

    await button(participant, 'Withdraw “trial”').click();
    await confirm(participant, 'Withdraw');
    expect((await rowsOf(participant, 'My team’s runs')).map((row) => row.slice(0, 2))).toEqual([
      ['lutece-1', 'Accepted'],
      ['trial', 'Withdrawn'],
      ['lutece-1', 'Replaced'],
      ['lutece-1', 'Refused'],
    ]);
    await button(organizer, 'Close the task').click();
    await confirm(organizer, 'Close now');
  });

  step('two judges label every item by keyboard', async () => {
    // 11 answers, and 7 distinct passages besides that of the yes/no response, which is one item with its answer.
    await eventually(
      () => campaign.progress(),
      ({ items }) => items === 18,
    );
    for (const [index, judge] of judges.entries()) {
      await judge.goto(home);
      await link(judge, 'Judge: 18 items left').click();
      expect(await labelAll(judge, decide(index === 0 ? 'correct' : 'inexact'))).toHaveLength(18);
    }
    await judges[0].goto(home);
    await link(judges[0], 'Nothing left to judge').waitFor();
    await expectAccessible(judges[0]);
    await link(organizer, 'Judging').click();
    await organizer
      .getByRole('row', { name: /judge-2/ })
      .first()
      .waitFor();
    await expectAccessible(organizer);
  });

  step('their one disagreement leaves a range, which publishing asks about', async () => {
    await organizer.goto(`${home}/results?details=on`);
    // 5 of the 6 answers to Q1, Q3 and Q4 have a verdict.
    expect((await rankingOf(organizer, 'Ranking: General'))[0][3]).toBe('0.5000–0.6111 83.3% judged');
    await expectAccessible(organizer);
    await button(organizer, 'Publish the results').click();
    await button(organizer, 'Publish').click();
    await button(organizer, 'Publish with ranges').waitFor();
    await expectAccessible(organizer);
    await confirm(organizer, 'Cancel');
  });

  step('the adjudicator settles it', async () => {
    await adjudicator.goto(home);
    await link(adjudicator, 'Adjudicate: 1 dispute').click();
    expect(await labelAll(adjudicator, () => 'correct')).toMatchObject([{ question: 'Q4', answer: DISPUTED }]);
    await organizer.reload();
    expect(await rankingOf(organizer, 'Ranking: General')).toEqual([FINAL_ROW]);
  });

  step('the team sees no score until the organizer publishes', async () => {
    await participant.goto(`${home}/results`);
    await participant.getByText('The results are not published yet').waitFor();
    expect(await participant.getByRole('main').innerText()).not.toMatch(/\d\.\d|workbook/);

    await button(organizer, 'Publish the results').click();
    await organizer.getByRole('radio', { name: 'Final' }).check();
    await confirm(organizer, 'Publish');
    await participant.goto(home);
    await link(participant, 'See the results').click();
    expect(await rankingOf(participant, 'Ranking: General')).toEqual([
      ['1', 'lutece', 'lutece-1', '0.61', '0.76', '0.83', '0.76'],
    ]);
    await participant.getByRole('switch', { name: 'Show all figures' }).click();
    await participant
      .getByRole('columnheader', { name: /Accuracy/ })
      .first()
      .waitFor();
    expect(await rankingOf(participant, 'Ranking: General')).toEqual([FINAL_ROW]);
    await participant.getByText('Publication 1', { exact: true }).waitFor();

    await participant.getByText('By question type').click();
    await participant.getByText('Always yes: 1.0000').first().waitFor();
    const [byType] = await rankingOf(participant, 'Ranking: General');
    expect(byType.slice(3, 7)).toEqual(['0.5000', '0.3333', '1.0000', '0.7556']);
    await expectAccessible(participant);

    await link(participant, 'lutece-1').click();
    expect((await rowsOf(participant, 'MRR')).map((row) => [row[0], row.at(-2)])).toEqual([
      ['MRR, the mean of 3 questions', '0.6111'],
      ['Q1', '0.5000'],
      ['Q3', '1.0000'],
      ['Q4', '0.3333'],
    ]);
    await expectAccessible(participant);
    await link(participant, 'Back to the rankings').click();
    await link(participant, 'Download the workbook').waitFor();
  });

  step('the workbook has the MRR and the NIAP, in the language of the page', async () => {
    const rankingIn = (sheets, column) => Object.values(sheets).find((rows) => rows[0] && column in rows[0]);
    const english = await readWorkbook(await download(organizer, 'Download the workbook'));
    expect(rankingIn(english, 'Rank')).toMatchObject([
      { Run: 'lutece-1', 'MRR (answers)': expect.closeTo(MRR, 10), 'NIAP (answers)': expect.closeTo(NIAP, 10) },
    ]);

    await button(participant, 'Français').click();
    const french = await readWorkbook(await download(participant, 'Télécharger le classeur'));
    expect(rankingIn(french, 'Rang')).toMatchObject([{ 'MRR (réponses)': expect.closeTo(MRR, 10) }]);
  });
});
