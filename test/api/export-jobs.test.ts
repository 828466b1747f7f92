import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { Client, eventually, ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip } from '../support/zip.js';

// The tests follow one campaign, in order.
const server = useSharedServer();
let story: Awaited<ReturnType<typeof judgedCampaign>>;
let exports: string;
beforeAll(async () => {
  story = await judgedCampaign(server);
  exports = `${story.campaign.path}/exports`;
});

const PACKAGE = 'package?task=main&confirm=true';

const storedFiles = () =>
  server.sql(
    `SELECT f.id, f.expires_at > now() + interval '1 hour' AS current
     FROM export_files JOIN files f ON f.id = file_id JOIN campaigns c ON c.id = campaign_id
     WHERE slug = $1 ORDER BY f.expires_at`,
    [story.campaign.id],
  );
const workbookOf = async (client: Client, query = '') =>
  readWorkbook((await client.get(`${exports}/workbook${query}`)).bytes);
const packageFiles = async () => unzip((await server.admin.get(`${exports}/${PACKAGE}`)).bytes);
const verdictOn = (workbook, answer: string) => workbook['Judgments main'].find((row) => row.Answer === answer).Verdict;

async function prepared(client: Client) {
  const { job } = await ok(client.get(`${exports}/workbook/preparation`));
  const ask = () => ok(client.get(`${exports}/workbook/preparation?job=${job}`));
  return eventually(ask, ({ ready }) => ready);
}

async function decide(answer: string, label: string) {
  const { campaign, adjudicator } = story;
  const { items } = await ok(adjudicator.get(`${campaign.task}/adjudication/questions/Q1`));
  const item = items.find((one) => one.answer === answer);
  await ok(campaign.label(adjudicator, item, label, { comment: 'On reflection' }, 'adjudication'));
}

test('a file is made once for those who ask together, and each download is in the log', async () => {
  const organizer = await story.campaign.join('organizer');
  const together = [server.admin, organizer, server.admin];
  const replies = await Promise.all(together.map((client) => client.get(`${exports}/workbook`)));
  replies.push(await organizer.get(`${exports}/workbook`));
  expect(new Set(replies.map(({ status, bytes }) => `${status} ${bytes.toString('hex')}`)).size).toBe(1);
  expect(await storedFiles()).toHaveLength(1);
  expect(await ok(organizer.get(`${exports}/workbook/preparation`))).toMatchObject({ ready: true, job: null });
  const logged = await server.sql(
    `SELECT FROM audit_entries JOIN campaigns c ON c.id = campaign_id WHERE slug = $1 AND what ->> 'en' LIKE '%workbook%'`,
    [story.campaign.id],
  );
  expect(logged).toHaveLength(4);
});

test('a prepared file is sent as it was, and any other request gets the new verdict', async () => {
  await decide('Loire', 'inexact');
  const { job, ...state } = await prepared(server.admin);
  expect(state).toEqual({ ready: true, step: 'Preparing the workbook', percent: 100 });
  await decide('Loire', 'correct');
  expect(verdictOn(await workbookOf(server.admin, `?job=${job}`), 'Loire')).toBe('inexact');
  expect(verdictOn(await workbookOf(server.admin), 'Loire')).toBe('correct');
  expect((await storedFiles()).map(({ current }) => current)).toEqual([false, false, true]);
});

test('an edit that moves no score shows in the next files', async () => {
  const { campaign } = story;
  await packageFiles();
  await ok(server.admin.patch(`${campaign.task}/questions/Q1`, { text: 'Which river?', confirm: true }));
  expect((await workbookOf(server.admin))['Questions main'][0].Text).toBe('Which river?');
  expect((await packageFiles())['tasks/main/questions.jsonl']).toContain('Which river?');
  await ok(server.admin.patch(campaign.path, { title: 'Renamed' }));
  expect((await workbookOf(server.admin)).About[0].Detail).toBe('Renamed');
  expect((await packageFiles())['DATASHEET.md']).toContain('# Renamed');
  expect(await workbookOf(server.admin, '?language=fr')).toHaveProperty('Résumé');
});

test('each reader gets their own file, even with the job of another', async () => {
  const { campaign, ours, theirs, preliminary } = story;
  await preliminary({ audience: 'public' });
  const organizers = await prepared(server.admin);
  const rivals = await prepared(theirs);
  for (const query of ['', `?job=${organizers.job}`, `?job=${rivals.job}`]) {
    const rows = (await workbookOf(ours, query))['Questions main'];
    expect([...new Set(rows.map(({ Run }) => Run))]).toEqual(['zebra']);
  }
  const anyone = await new Client(server.url).get(`/api/public/${campaign.id}/workbook?job=${organizers.job}`);
  expect(Object.keys(await readWorkbook(anyone.bytes))).not.toContain('Questions main');
});

test('a package that is there already still needs its confirmation', async () => {
  await packageFiles();
  for (const route of ['package', 'package/preparation']) {
    expect((await server.admin.get(`${exports}/${route}?task=main`)).body.code).toBe('needs-confirmation');
  }
});

test('no file is left in a backup, after an erasure, or after its campaign', async () => {
  const { campaign, adjudicator } = story;
  const backup = gunzipSync((await server.admin.get('/api/backup')).bytes).toString();
  const before = await storedFiles();
  expect(before.length).toBeGreaterThan(0);
  expect(before.filter(({ id }) => backup.includes(`["${id}"`))).toEqual([]);

  await ok(server.admin.post(`/api/accounts/${adjudicator.user.id}/erasure`, { confirm: true }));
  expect(await storedFiles()).toEqual([]);

  await ok(server.admin.put(`${campaign.path}/archive`));
  await workbookOf(server.admin);
  const [{ id }] = await storedFiles();
  await ok(server.admin.delete(`${campaign.path}?confirm=${campaign.id}`));
  expect(await server.sql('SELECT FROM files WHERE id = $1', [id])).toEqual([]);
});
