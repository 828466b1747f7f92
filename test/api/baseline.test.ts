import { expect, test } from '@jest/globals';
import { buffer } from 'node:stream/consumers';
import { parse, stringify } from 'yaml';
import { fromBuffer } from 'yauzl';
import { inSeconds, LOIRE, run, TestCampaign, tsv, zip } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';

const server = useSharedServer();

async function baseline(campaign: TestCampaign) {
  const job = await server.admin.finished((await ok(server.admin.post(`${campaign.task}/baseline`))).job);
  expect(job.failure).toBeNull();
  return `${campaign.task}/runs/${job.subject}`;
}

const fileOf = async (path: string) => (await server.admin.get(`${path}/file`)).bytes.toString();
const listed = async (campaign: TestCampaign, client = server.admin) =>
  (await ok(client.get(`${campaign.task}/runs`))).map(({ name, status, standing }) => `${name} ${status} ${standing}`);

function unzip(bytes: Buffer) {
  const files = {};
  return new Promise<Record<string, Buffer>>((resolve, reject) =>
    fromBuffer(bytes, { lazyEntries: true }, (failure, archive) => {
      if (failure) return reject(failure);
      archive.on('end', () => resolve(files));
      archive.on('entry', (entry) =>
        archive.openReadStream(entry, async (_, stream) => {
          files[entry.fileName] = await buffer(stream);
          archive.readEntry();
        }),
      );
      archive.readEntry();
    }),
  );
}

test('the baseline is judged, marked everywhere, and belongs to no team', async () => {
  const campaign = await TestCampaign.create(server, { task: { runs_per_team: 1, judging: { judges: 1 } } });
  const env = { PALMARES_URL: server.url, PALMARES_TOKEN: server.adminToken };
  const started = await palmares(['baseline', '--campaign', campaign.id, '--task', 'main'], { env });
  expect(started.stdout).toContain('The baseline run is ready. Questions: 4.');
  await baseline(campaign);
  expect(await listed(campaign)).toEqual(['baseline accepted baseline', 'baseline replaced baseline']);
  expect((await ok(server.admin.get(`${campaign.path}/overview`))).teams).toEqual([]);

  const namesake = await campaign.join('participant', 'Palmares');
  expect(await listed(campaign, namesake)).toEqual([]);
  expect((await campaign.submit(namesake, 'baseline.tsv', run(LOIRE))).status).toBe('accepted');
  await campaign.close();
  const seen = await campaign.judgeAll(await campaign.join('judge'), () => 'correct');
  expect(seen.map(({ answer }) => answer)).toEqual(expect.arrayContaining(['Loire', 'Belgium', 'yes']));

  await ok(
    server.admin.post(`${campaign.path}/publications`, {
      audience: 'public',
      anonymous: true,
      stage: 'preliminary',
      appealsUntil: inSeconds(3600),
    }),
  );
  const { runs } = (await ok(new Client(server.url).get(`/api/public/${campaign.id}/results`))).tasks[0];
  expect(runs.filter(({ team }) => team === 'Palmares')).toMatchObject([{ name: 'baseline', standing: 'baseline' }]);
  expect(runs).toHaveLength(2);
  const workbook = await readWorkbook((await server.admin.get(`${campaign.path}/exports/workbook`)).bytes);
  expect(JSON.stringify(workbook)).toContain('"Standing":"baseline"');
  const { scores } = JSON.parse((await palmares(['results', campaign.id, '--json'], { env })).stdout);
  expect(new Set(scores.map(({ standing }) => standing))).toEqual(new Set(['official', 'baseline']));

  const files = await unzip((await server.admin.get(`${campaign.path}/folder`)).bytes);
  const copy = new TestCampaign(server);
  const yaml = stringify({ ...parse(files['campaign.yaml'].toString()), id: copy.id });
  const archive = await zip({ ...files, 'campaign.yaml': yaml });
  const apply = async () =>
    server.admin.finished((await ok(server.admin.upload('/api/imports', 'c.zip', archive))).job);
  await apply();
  expect((await listed(copy)).sort()).toEqual(['baseline accepted baseline', 'baseline accepted official']);
  expect((await apply()).changes).toEqual([]);
});

test('in a draft, it ignores the key, says why it is in the way, and can be removed', async () => {
  const draft = { schedule: undefined, max_passage: 30, units: ['passage'], max_answers: { list: 2 } };
  const campaign = await TestCampaign.create(server, { task: draft, moreTasks: [{ id: 'bare', questions: [] }] });
  const refused = await server.admin.post(`${campaign.path}/tasks/bare/baseline`);
  expect(refused.body.message).toContain('has no corpus');
  const withKey = await fileOf(await baseline(campaign));

  const questions = await ok(server.admin.get(`${campaign.task}/questions`));
  const rows = questions.map(({ id, type, text, expectedCount }) => [id, type, text, expectedCount ?? '']);
  const files = { 'questions.tsv': tsv(['id', 'type', 'text', 'expected_count'], ...rows) };
  expect((await campaign.apply({ task: draft, files, confirm: false })).changes.join()).toContain('changed: 4');
  const path = await baseline(campaign);
  expect(await fileOf(path)).toBe(withKey);

  const remove = () => server.admin.delete(`${campaign.task}/questions/Q1?confirm=true`);
  expect((await remove()).body.message).toContain('Withdraw the baseline');
  expect((await server.admin.put(`${path}/disqualification`, { reason: 'No' })).body.code).toBe('run-is-baseline');
  await ok(server.admin.delete(path));
  await ok(remove());
  await baseline(campaign);
  await ok(server.admin.delete(campaign.task));
});
