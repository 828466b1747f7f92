import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { formWith, ok } from '../support/client.js';
import { useServer } from '../support/server.js';

const RATE = 12;
const server = useServer({ env: { PALMARES_TEAM_UPLOAD_RATE: String(RATE), PALMARES_TEAM_STORAGE_MB: '1' } });

async function entered() {
  const campaign = await TestCampaign.create(server);
  const team = await campaign.join('participant', 'north');
  const send = (content: string, fields = {}, client = team) =>
    client.upload(`${campaign.task}/runs`, 'a.tsv', content, fields);
  const check = (client = team) => client.upload(`${campaign.task}/run-check`, 'a.tsv', run(LOIRE));
  const versions = () => ok(team.get(`${campaign.task}/runs`));
  return { campaign, team, send, check, versions };
}

test('an upload that is sent many times, together or in turn, is one run and costs one upload', async () => {
  const { campaign, team, send, check, versions } = await entered();
  const replies = await Promise.all([1, 2, 3, 4].map(() => ok(send(run(LOIRE)))));
  await campaign.checked(team, replies[0].id);
  for (let again = 0; again < RATE; again++) replies.push(await ok(send(run(LOIRE))));

  expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
  expect(await versions()).toMatchObject([{ status: 'accepted' }]);
  expect(await server.sql(`SELECT count(*)::int FROM files WHERE name = 'a.tsv'`)).toEqual([{ count: 1 }]);
  expect(await server.sql('SELECT hits FROM rate_limits WHERE hits > 1 AND resets_at < now() + $1', ['1 min'])).toEqual(
    [],
  );
  expect((await check()).status).toBe(200);

  await campaign.close();
  expect((await send(run(LOIRE))).status).toBe(403);
});

test('going back to an older file, a new description and a withdrawal each make a new version', async () => {
  const { campaign, team, versions } = await entered();
  await campaign.submit(team, 'a.tsv', run(LOIRE));
  await campaign.submit(team, 'a.tsv', run(SEINE));
  await campaign.submit(team, 'a.tsv', run(LOIRE));
  const { id } = await campaign.submit(team, 'a.tsv', run(LOIRE), { description: 'BM25' });
  await ok(team.delete(`${campaign.task}/runs/${id}`));
  await campaign.submit(team, 'a.tsv', run(LOIRE), { description: 'BM25' });
  const statuses = (await versions()).map(({ status }) => status);
  expect(statuses).toEqual(['accepted', 'withdrawn', 'replaced', 'replaced', 'replaced']);
});

test('a refused file that is sent again is the same run, checked under the rules of the moment', async () => {
  const { campaign, team, versions } = await entered();
  const content = run(['Q9', ...LOIRE.slice(1)]);
  const { id, status } = await campaign.submit(team, 'a.tsv', content);
  expect(status).toBe('refused');
  expect(await campaign.submit(team, 'a.tsv', content)).toMatchObject({ id, status: 'refused' });
  await ok(
    server.admin.post(`${campaign.task}/questions`, { id: 'Q9', type: 'factual', text: 'Which?', confirm: true }),
  );
  expect(await campaign.submit(team, 'a.tsv', content)).toMatchObject({ id, status: 'accepted' });
  expect(await versions()).toHaveLength(1);
});

test('an organizer’s late upload for a team is not doubled either', async () => {
  const { campaign, send, versions } = await entered();
  await campaign.close();
  const fields = { team: 'north', unofficial: 'true', reason: 'It came by mail.' };
  await Promise.all([1, 2, 3].map(() => ok(send(run(LOIRE), fields, server.admin))));
  expect(await versions()).toHaveLength(1);
});

test('a team’s checks and uploads share a rate, which touches no other team', async () => {
  const { campaign, send, check } = await entered();
  const other = await campaign.join('participant', 'south');
  const replies = await Promise.all(Array.from({ length: RATE }, () => check()));
  expect(replies.map(({ status }) => status)).toEqual(Array(RATE).fill(200));
  expect([(await check()).status, (await send(run(LOIRE))).status]).toEqual([429, 429]);
  expect([(await check(other)).status, (await check(server.admin)).status]).toEqual([200, 200]);
});

test('a team’s versions may fill its storage and no more, and an organizer can still upload for it', async () => {
  const { send, versions } = await entered();
  const large = (number: number) => run(LOIRE) + ' '.repeat(400_000 + number);
  const replies = await Promise.all([1, 2, 3].map((number) => send(large(number))));
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 202, 413]);
  await ok(send(large(4), { team: 'north' }, server.admin));
  expect(await versions()).toHaveLength(3);
});

test('a run, and its ranking of documents, are refused when they unpack to too many lines', async () => {
  const { campaign, team } = await entered();
  const packed = gzipSync(run(LOIRE) + '\n'.repeat(2_000_000));
  const refused = await campaign.submit(team, 'blank.tsv.gz', packed);
  expect(refused).toMatchObject({ status: 'refused', problems: [{ code: 'run-too-long' }] });

  const { id } = await campaign.submit(team, 'a.tsv', run(LOIRE));
  const reply = await team.put(`${campaign.task}/runs/${id}/documents`, formWith('a.run.gz', packed));
  expect(reply).toMatchObject({ status: 422, body: { problems: [{ code: 'run-too-long' }] } });
});
