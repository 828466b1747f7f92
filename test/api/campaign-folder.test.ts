import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from '@jest/globals';
import { filesOf, readCampaignFile } from '../../src/formats/campaign-file.js';
import { zipFolder } from '../../src/formats/zip.js';
import { campaignFolder, LOIRE, QUESTIONS, run, SEINE, TestCampaign, zip } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

const upload = async (archive: Buffer, fields = {}) =>
  server.admin.finished((await ok(server.admin.upload('/api/imports', 'c.zip', archive, fields))).job);
const download = async (id: string) => (await server.admin.get(`/api/campaigns/${id}/folder`)).bytes;

async function renamed(bytes: Buffer, id: string) {
  const { folder } = await zipFolder({
    size: bytes.length,
    read: (start, end) => Readable.from([bytes.subarray(start, end)], { objectMode: false }),
  });
  const files = {};
  for (const path of filesOf((await readCampaignFile(folder)).campaign)) {
    files[path] = await buffer(await (await folder.file(path)).open());
  }
  return zip({ ...files, 'campaign.yaml': files['campaign.yaml'].toString().replace(/^id: .*/m, `id: ${id}`) });
}

/** All that a folder must carry, as the API shows it. */
async function stateOf(id: string) {
  const get = (path) => ok(server.admin.get(`/api/campaigns/${id}${path}`));
  const { title, description, language, timezone, tasks } = await get('');
  const contents = [];
  for (const task of tasks) {
    for (const part of ['settings', 'questions']) contents.push(await get(`/tasks/${task.id}/${part}`));
    // The version names one upload, so a copy has its own.
    const { version, ...corpus } = await get(`/tasks/${task.id}/corpus/preview`);
    contents.push(corpus);
  }
  const scores = (await get('/results')).tasks.flatMap(({ runs }) =>
    runs.map(({ team, name, scores }) => ({ team, name, scores })),
  );
  return { title, description, language, timezone, tasks, contents, scores };
}

async function expectRoundTrip(id: string) {
  const before = await stateOf(id);
  const archive = await download(id);
  expect(await upload(await renamed(archive, `${id}-again`))).toMatchObject({ failure: null });
  expect(await stateOf(`${id}-again`)).toEqual(before);
  expect(await upload(archive)).toMatchObject({ failure: null, changes: [] });
  expect(await stateOf(id)).toEqual(before);
  return before;
}

describe('a downloaded campaign imports again as it was', () => {
  test('the demo', async () => {
    expect((await palmares(['campaign', 'apply', 'campaigns/equer-demo'], server.admin)).code).toBe(0);
    expect((await expectRoundTrip('equer-demo')).scores).toHaveLength(7);
  });

  test('the template, which has no question yet', async () => {
    const request = { id: 'new', title: 'null', language: 'fr', timezone: 'UTC-12', start: { from: 'equer' } };
    await ok(server.admin.post('/api/campaigns', request));
    await ok(server.admin.patch('/api/campaigns/new/tasks/medical', { rehearsal: true, licence: 'À lire\n' }));
    expect((await expectRoundTrip('new')).tasks).toHaveLength(2);
  });

  test('a campaign played in the browser, whose later runs and labels an old download leaves alone', async () => {
    const campaign = await TestCampaign.create(server, {
      campaign: { timezone: 'Europe/Paris' },
      // The second 02:30 of that night.
      task: { schedule: { questions: '2020-10-25T01:30:00Z' } },
    });
    const team = await campaign.join('participant', 'Équipe Zoé');
    const judge = await campaign.join('judge');
    await campaign.submit(team, 'été.tsv', run(LOIRE));
    const items = await campaign.judgeAll(judge, () => 'correct');
    // One label of two settles nothing, unless an import counts it twice.
    await expectRoundTrip(campaign.id);
    expect((await campaign.score('été')).value).toBe(0);
    await campaign.judgeAll(await campaign.join('judge'), () => 'correct');
    expect((await campaign.score('été')).value).toBeCloseTo(1 / 3);

    const old = await download(campaign.id);
    for (const item of items) await ok(campaign.label(judge, item, 'incorrect'));
    await campaign.submit(team, 'été.tsv', run(SEINE));
    expect(await upload(old)).toMatchObject({ failure: null, changes: [] });
  });
});

describe('a folder asks first', () => {
  test('before it changes a date that came from the browser, and keeps a withdrawal', async () => {
    const schedule = { questions: '2090-01-01 09:00', deadline: '2090-01-08 09:00' };
    const campaign = await TestCampaign.create(server, { task: { schedule } });
    const old = await download(campaign.id);
    const withdrawn = QUESTIONS.replace('answers\n', 'answers\twithdrawn\n').replace('Loire\n', 'Loire\tambiguous\n');
    await ok(server.admin.upload(`${campaign.task}/question-file`, 'q.tsv', withdrawn));
    await ok(
      server.admin.put(`${campaign.task}/schedule`, {
        corpus: null,
        questions: '2090-01-01 09:00',
        deadline: '2090-01-15 09:00',
      }),
    );

    expect(await upload(old, { confirm: 'true' })).toMatchObject({ failure: null, changes: [] });
    const moved = { schedule: { ...schedule, deadline: '2090-01-02 09:00' } };
    expect(await campaign.apply({ task: moved, confirm: false })).toMatchObject({
      failure: { code: 'needs-confirmation' },
      consequences: [expect.stringMatching(/deadline\n.*2090-01-15 09:00 UTC\n.*2090-01-02 09:00 UTC/)],
    });
    expect((await campaign.apply({ task: moved })).changes).toEqual(['main: settings changed']);
    expect((await ok(server.admin.get(`${campaign.task}/questions`)))[0].withdrawn).toBe('ambiguous');
  });

  test('before it rewords a question that has runs, and goes on with --yes', async () => {
    const campaign = await TestCampaign.create(server);
    await campaign.submit(await campaign.join('participant', 'a'), 'a.tsv', run(LOIRE));
    const directory = await mkdtemp(join(tmpdir(), 'palmares-test-'));
    const files = campaignFolder(campaign.id, { files: { 'questions.tsv': QUESTIONS.replace('longest', 'widest') } });
    for (const [name, content] of Object.entries(files)) await writeFile(join(directory, name), content);
    const refused = await palmares(['campaign', 'apply', directory], server.admin);
    const agreed = await palmares(['campaign', 'apply', directory, '--yes'], server.admin);
    await rm(directory, { recursive: true });
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringMatching(/former wording.*\(Q1\)[^]*--yes/)]);
    expect([agreed.code, agreed.stdout]).toEqual([0, expect.stringContaining('questions changed: 1')]);
  });
});

test('a folder zipped again on a Mac imports like the original', async () => {
  const original = await TestCampaign.create(server);
  const nested = Object.entries(campaignFolder('mac', { campaign: { title: original.id } })).flatMap(([path, text]) => [
    [`My campaign/${path}`, text],
    [`__MACOSX/My campaign/._${path}`, 'resource fork'],
  ]);
  await upload(await zip({ ...Object.fromEntries(nested), 'My campaign/.DS_Store': '', '.DS_Store': '' }));
  expect(await stateOf('mac')).toEqual(await stateOf(original.id));
});

test('an address in a folder is never fetched', async () => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const url = `http://127.0.0.1:${(listener.address() as { port: number }).port}/file`;
  const task = {
    corpus: url,
    questions: url,
    guidelines: url,
    licence: url,
    judgments: url,
    runs: [{ team: 'a', file: url }],
  };
  const { problems } = await new TestCampaign(server).apply({ task });
  listener.close();
  expect(new Set(problems.map(({ code }) => code))).toEqual(new Set(['missing-file']));
  expect(connections).toBe(0);
});
