import { expect, test } from '@jest/globals';
import { voteOnAll } from '../support/ballots.js';
import { ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';

const server = useSharedServer();

test('a team reads the votes on its texts from its own side, with its rivals under their pseudonyms', async () => {
  const campaign = await importExample(server, 'stories-demo', { judging: { judges: 1 }, judgments: undefined });
  const team = await campaign.join('participant', 'ours');
  const run = await campaign.submit(team, 'ours', '{"question":"S1","answer":"The winner."}\n');
  await campaign.close();
  const judge = await campaign.join('judge');
  await voteOnAll(campaign, judge, ({ texts }) => (texts[1].body === 'The winner.' ? 'b' : 'a'));
  await ok(server.admin.post(`${campaign.path}/publications`, { anonymous: true }));

  const runsFor = async (client) => (await ok(client.get(`${campaign.path}/results`))).tasks[0].runs;
  const pseudonyms = (await runsFor(team)).filter(({ own }) => !own).map(({ name }) => name);
  const path = `${campaign.path}/results/runs/${run.id}/judgments?question=S1`;
  const grounds = await ok(team.get(path));
  expect(grounds.verdicts.flatMap(({ against }) => against).sort()).toEqual(pseudonyms.sort());
  for (const { judgments } of grounds.verdicts) {
    expect(judgments).toMatchObject([{ judge: 'J1', says: { en: expect.stringContaining('coherent → this run') } }]);
  }

  const workbook = await readWorkbook((await team.get(`${campaign.path}/exports/workbook`)).bytes);
  const rows = workbook['Judgments main'];
  expect(rows.map((row) => [row['Given by'], row.Against]).sort()).toEqual(pseudonyms.map((name) => ['ours', name]));
  const rivals = (await runsFor(server.admin)).filter(({ id }) => id !== run.id);
  const secrets = new RegExp([...rivals.flatMap(({ id, name }) => [id, name]), judge.user.login].join('|'));
  const detail = await ok(team.get(`${campaign.path}/results/runs/${run.id}`));
  expect(JSON.stringify([grounds, workbook, detail])).not.toMatch(secrets);

  const named = await ok(server.admin.get(`${path}&publication=1`));
  expect(named.verdicts.flatMap(({ against }) => against).sort()).toEqual(['drafter', 'planner', 'rambler']);
});

test('NIL says where its verdict comes from, and only organizers get classes and the key', async () => {
  const { campaign, ours, ourRun, publish } = await judgedCampaign(server);
  await ok(publish());
  const explain = (client, question: string) =>
    ok(client.get(`${campaign.path}/results/runs/${ourRun.id}/judgments?question=${question}`));

  expect((await explain(ours, 'Q4')).verdicts).toMatchObject([
    {
      rank: 1,
      label: 'incorrect',
      reason: { en: 'The key or a verdict gives the question an answer.' },
      judgments: [],
    },
  ]);
  const detailOf = async (client) => (await explain(client, 'Q2')).verdicts[0].judgments[0].detail;
  expect(await detailOf(server.admin)).toMatchObject({ en: 'class “Netherlands”' });
  expect(await detailOf(ours)).toBeNull();
  expect((await explain(ours, 'Q1')).key).toBeNull();
  const columnsFor = async (client) =>
    Object.keys(
      (await readWorkbook((await client.get(`${campaign.path}/exports/workbook`)).bytes))['Judgments main'].find(
        (row) => row.Answer === 'Netherlands',
      ),
    );
  expect(await columnsFor(server.admin)).toContain('Class');
  expect(await columnsFor(ours)).not.toContain('Class');
});
