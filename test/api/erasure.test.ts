import { gunzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { LOIRE, PASSWORD, run, SEINE, TestCampaign } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

async function signIn(login: string, browser: string) {
  const client = new Client(server.url);
  await ok(client.request('POST', '/api/session', { login, password: PASSWORD }, { 'user-agent': browser }));
  return client;
}
const isSignedIn = async (client: Client) => (await ok(client.get('/api/session'))).user !== null;

test('a person sees their logins, and ends one or all the others', async () => {
  const first = await (await TestCampaign.create(server)).join('judge');
  const phone = await signIn(first.user.login, 'a phone');
  const laptop = await signIn(first.user.login, 'a laptop');
  const logins = await ok(laptop.get('/api/account/logins'));
  expect(logins).toMatchObject([
    { browser: 'a laptop', current: true, address: '127.0.0.1' },
    { browser: 'a phone', current: false },
    {},
  ]);
  await ok(laptop.delete(`/api/account/logins/${logins[1].id}`));
  expect(await Promise.all([first, phone, laptop].map(isSignedIn))).toEqual([true, false, true]);
  await ok(laptop.delete('/api/account/logins'));
  expect(await Promise.all([first, laptop].map(isSignedIn))).toEqual([false, true]);
});

test('an erased judge leaves no name anywhere, and their labels count as before, once', async () => {
  const files = { 'run.tsv': run(SEINE, LOIRE.with(1, 2)) };
  const campaign = await TestCampaign.create(server, {
    task: { judging: { judges: 1 }, runs: [{ team: 'one', file: 'run.tsv' }] },
    files,
  });
  await campaign.close();
  const { token } = await campaign.invitation('judge', undefined, 'Invited (Markperson)');
  const judge = new Client(server.url);
  const login = `markperson@${campaign.id}.example.org`;
  await ok(
    judge.post('/api/invitations/accept', { token, account: { login, name: 'First Markperson', password: PASSWORD } }),
  );
  await ok(judge.patch('/api/account', { name: 'Second Markperson' }));
  await ok(server.admin.patch(`${campaign.path}/people/${judge.user.id}`, { specialist: true }));
  await ok(judge.post(`${campaign.task}/judging/claim`, {}));
  const supervised = `${campaign.task}/judging/judges/${(await campaign.progress()).judges[0].id}`;
  await ok(server.admin.delete(`${supervised}/leases`));
  await ok(server.admin.post(`${supervised}/exclusion`, { reason: 'A trial' }));
  await ok(server.admin.delete(`${supervised}/exclusion`));
  await campaign.judgeAll(judge, ({ answer, passage }) => (/Loire/.test(answer ?? passage) ? 'correct' : 'incorrect'));
  await ok(server.admin.post(`${campaign.path}/publications`, {}));
  const script = await judge.withToken();
  const folder = (await server.admin.get(`${campaign.path}/folder`)).bytes;
  const everything = async () => gunzipSync((await server.admin.get('/api/backup')).bytes).toString();
  expect(await everything()).toMatch(/markperson/i);

  expect((await judge.post('/api/account/erasure', { password: 'a guess', confirm: true })).body.code).toBe(
    'wrong-password',
  );
  expect((await judge.post('/api/account/erasure', { password: PASSWORD })).body.code).toBe('needs-confirmation');
  const { pseudonym } = await ok(judge.post('/api/account/erasure', { password: PASSWORD, confirm: true }));

  expect((await everything()).match(/markperson.{0,200}/gi)).toBeNull();
  expect([await isSignedIn(judge), (await script.get('/api/campaigns')).status]).toEqual([false, 401]);
  expect((await ok(server.admin.get('/api/accounts'))).map(({ id }) => id)).not.toContain(judge.user.id);
  expect(JSON.stringify(await ok(server.admin.get(`${campaign.path}/audit-log`)))).toContain(
    `${pseudonym} accepted the invitation of ${pseudonym}: judge.`,
  );
  await expect(server.sql(`UPDATE audit_entries SET what = '{}' WHERE user_id = $1`, [judge.user.id])).rejects.toThrow(
    'append-only',
  );

  // The folder that was downloaded before still names the judge.
  const { job } = await ok(server.admin.upload('/api/imports', 'campaign.zip', folder, { confirm: 'true' }));
  expect((await server.admin.finished(job)).state).toBe('done');
  expect((await campaign.progress()).judges).toMatchObject([{ name: pseudonym, labels: 4 }]);
  // Right at rank 2 on one question of three.
  expect(await campaign.score('run')).toMatchObject({ value: 1 / 6, upper: 1 / 6 });
});

test('a campaign’s last organizer cannot be erased', async () => {
  const campaign = await TestCampaign.create(server);
  const first = await campaign.join('organizer');
  const second = await campaign.join('organizer');
  await server.sql(
    'DELETE FROM memberships WHERE user_id <> ALL ($1) AND campaign_id = (SELECT id FROM campaigns WHERE slug = $2)',
    [[first.user.id, second.user.id], campaign.id],
  );
  const erase = ({ user }: Client) => server.admin.post(`/api/accounts/${user.id}/erasure`, { confirm: true });
  await ok(erase(first));
  expect((await erase(second)).body.code).toBe('last-organizer');
  expect(await isSignedIn(second)).toBe(true);
});
