import { describe, expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';

const server = useSharedServer();
const listed = (rank: number, answer: string) => ['Q2', rank, 'D2', answer, 'The Benelux joins'];

/** Ours: right at rank 2 on one of three questions, MRR 1/6; two hits of three at ranks 1 and 3, NIAP 5/9. */
async function played() {
  const campaign = await TestCampaign.create(server, { task: { units: ['answer'] } });
  const ours = await campaign.join('participant', 'Équipe Zoé');
  const theirs = await campaign.join('participant', '=1+1');
  const content = run(SEINE, LOIRE.with(1, 2), listed(1, 'Belgium'), listed(2, 'Denmark'), listed(3, 'Luxembourg'));
  const ourRun = await campaign.submit(ours, 'ours.tsv', content);
  await campaign.submit(theirs, 'theirs.tsv', run(LOIRE));
  const judges = [await campaign.join('judge'), await campaign.join('judge')];
  const judge = async () => {
    await campaign.close();
    for (const one of judges)
      await campaign.judgeAll(one, ({ answer }) => (/Seine|Denmark/.test(answer) ? 'incorrect' : 'correct'));
  };
  const publish = (body = {}) => server.admin.post(`${campaign.path}/publications`, body);
  return { campaign, ours, ourRun, judges, judge, publish };
}

describe('results', () => {
  test('are a range for the organizer until the verdicts are in', async () => {
    const { campaign, judge } = await played();
    expect(await campaign.score('ours')).toMatchObject({ value: 0, upper: 1 / 3, judgedShare: 0, questions: 3 });
    await judge();
    expect(await campaign.score('ours')).toMatchObject({ value: 1 / 6, upper: 1 / 6, judgedShare: 1 });
    expect((await campaign.score('ours', 'niap')).value).toBeCloseTo(5 / 9);
  });

  test('reach a team only once published, and then stay as published', async () => {
    const { campaign, ours, ourRun, judges, judge, publish } = await played();
    await judge();
    for (const path of ['results', `results/runs/${ourRun.id}`, 'exports/workbook', 'results?view=published']) {
      expect((await ours.get(`${campaign.path}/${path}`)).body.code).toBe('not-published');
    }
    expect((await ok(publish())).number).toBe(1);

    const { items } = await ok(judges[0].get(`${campaign.task}/judging/questions/Q1`));
    await ok(
      campaign.label(
        judges[0],
        items.find(({ answer }) => answer === 'Loire'),
        'inexact',
      ),
    );
    expect((await campaign.score('ours')).value).toBe(0);
    expect((await campaign.score('ours', 'mrr', 'answer', ours)).value).toBe(1 / 6);
    const { stdout } = await palmares(['results', campaign.id, '--json'], await ours.withToken());
    expect(JSON.parse(stdout).scores).toContainEqual(
      expect.objectContaining({
        task: 'main',
        team: 'Équipe Zoé',
        run: 'ours',
        measure: 'mrr',
        subset: 'all',
        value: 1 / 6,
      }),
    );
    const table = await palmares(['results', campaign.id], await ours.withToken());
    expect(table.stdout).toContain('(MRR, 3 questions · NIAP, 1 question)');
  });

  test('are not published while the task is open, nor with missing verdicts unless confirmed', async () => {
    const { campaign, publish } = await played();
    expect((await publish({ tasks: ['main'], despiteMissingVerdicts: true })).body.code).toBe('task-not-closed');
    await campaign.close();
    expect((await publish()).body.code).toBe('verdicts-missing');
    const numbers = await Promise.all(['A', 'B'].map((note) => ok(publish({ note, despiteMissingVerdicts: true }))));
    expect(numbers.map(({ number }) => number).sort()).toEqual([1, 2]);
  });

  test('the workbook has numbers as numbers and names as text; a team’s has its own detail only', async () => {
    const { campaign, ours, judge, publish } = await played();
    await judge();
    await ok(publish());
    const download = async (client) => readWorkbook((await client.get(`${campaign.path}/exports/workbook`)).bytes);
    const runsIn = (sheets) => [...new Set(sheets['Questions main'].map((row) => row.Run))].sort();
    const whole = await download(server.admin);
    const teams = await download(ours);
    for (const sheets of [whole, teams]) {
      expect(sheets['Ranking main']).toMatchObject([
        { Rank: 1, Team: '=1+1', 'MRR (answers)': expect.closeTo(1 / 3), 'NIAP (answers)': 0 },
        {
          Rank: 2,
          Team: 'Équipe Zoé',
          'MRR (answers)': expect.closeTo(1 / 6),
          'NIAP (answers)': expect.closeTo(5 / 9),
        },
      ]);
    }
    expect([runsIn(whole), runsIn(teams)]).toEqual([['ours', 'theirs'], ['ours']]);
  });
});
