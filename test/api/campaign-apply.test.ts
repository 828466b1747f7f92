import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { campaignFolder, CORPUS, LOIRE, QUESTIONS, run, SEINE, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { useServer } from '../support/server.js';

const server = useServer();

const judgments = (second: string) =>
  tsv(
    ['question', 'document', 'answer', 'judge', 'label'],
    ['Q1', 'D1', 'Loire', 'judge-1', 'correct'],
    ['Q1', 'D1', 'LOIRE', 'judge-2', second],
  );
const past = (files = {}) => ({
  task: { runs: [{ team: 'one', file: 'runs/first.tsv' }], judgments: 'judgments.tsv' },
  files: { 'runs/first.tsv': run(LOIRE), 'judgments.tsv': judgments('correct'), ...files },
});

async function onDisk(id: string, files: Record<string, string | Buffer>) {
  const folder = join(server.folder, id);
  await mkdir(join(folder, 'runs'), { recursive: true });
  for (const [path, content] of Object.entries(files)) await writeFile(join(folder, path), content);
  return folder;
}

describe('palmares campaign apply', () => {
  test('creates a campaign with its past runs and judgments, and changes nothing the second time', async () => {
    const folder = await onDisk('from-disk', campaignFolder('from-disk', past()));
    const apply = async () =>
      JSON.parse((await palmares(['campaign', 'apply', folder, '--json'], server.admin)).stdout);
    expect((await apply()).changes).toEqual([
      'campaign created',
      'main: task created',
      'main: questions added: 4',
      'main: run first imported',
      'main: judgments imported: 2',
    ]);
    expect((await apply()).changes).toEqual([]);
    // Right at rank 1 on one of the three questions that are not lists.
    expect((await new TestCampaign(server, 'from-disk').score('first')).value).toBeCloseTo(1 / 3);
  });

  test('shares the list of problems among the files, and counts the rest for each', async () => {
    const unknown = Array.from({ length: 600 }, (_, at) => [`X${at}`, 'D1', 'Loire']);
    const text = tsv(['question', 'document', 'answer'], ...unknown);
    const files = { 'runs/a.tsv': text, 'runs/b.tsv': text };
    const runs = Object.keys(files).map((file) => ({ team: 'one', file }));
    const folder = await onDisk('many-problems', campaignFolder('many-problems', { task: { runs }, files }));
    const { problems } = JSON.parse((await palmares(['campaign', 'apply', folder, '--json'], server.admin)).stdout);
    for (const file of Object.keys(files)) {
      const own = problems.filter((problem) => problem.file === file);
      expect(own.filter(({ code }) => code === 'unknown-question')).toHaveLength(500);
      expect(own.flatMap(({ unlisted }) => unlisted ?? [])).toEqual([{ code: 'unknown-question', count: 100 }]);
    }
  });

  test('reports the problems of every file, and writes nothing', async () => {
    const broken = past({ 'runs/first.tsv': run(['Q1', 1, 'D9', 'x', 'y']), 'judgments.tsv': judgments('maybe') });
    const folder = await onDisk('broken', campaignFolder('broken', broken));
    const { code, stderr } = await palmares(['campaign', 'apply', folder], server.admin);
    expect(code).toBe(1);
    expect(stderr).toMatch(/runs\/first\.tsv:2: error: .*D9/);
    expect(stderr).toMatch(/judgments\.tsv:3: error: .*maybe/);
    expect((await server.admin.get('/api/campaigns/broken')).status).toBe(404);
    const [{ strays }] = await server.sql(
      'SELECT count(*)::integer AS strays FROM corpora WHERE id NOT IN (SELECT corpus_id FROM tasks)',
    );
    expect(strays).toBe(0);
  });

  test('says what is missing without a token or a server', async () => {
    const noToken = await palmares(['results', 'x'], { env: { PALMARES_TOKEN: '' } });
    expect([noToken.code, noToken.stderr]).toEqual([1, expect.stringContaining('PALMARES_TOKEN')]);
    const quoted = await palmares(['results', 'x'], { env: { PALMARES_TOKEN: '‘pasted’' } });
    expect([quoted.code, quoted.stderr]).toEqual([1, expect.stringContaining('Copy the token again')]);
    await server.shutDown();
    const noServer = await palmares(['results', 'x'], server.admin);
    await server.start();
    expect([noServer.code, noServer.stderr]).toEqual([1, expect.stringContaining(`Cannot reach ${server.url}`)]);
  });
});

describe('applying a changed folder', () => {
  test('appends a corrected label, and the score follows', async () => {
    const campaign = await TestCampaign.create(server, past());
    const { changes } = await campaign.apply(past({ 'judgments.tsv': judgments('inexact') }));
    expect(changes).toEqual(['main: judgments imported: 1']);
    expect(await campaign.score('first')).toMatchObject({ value: 0, upper: 1 / 3 });
  });

  test('replaces a changed run, which still appears once', async () => {
    const campaign = await TestCampaign.create(server, past());
    await campaign.apply(past({ 'runs/first.tsv': run(SEINE) }));
    const versions = await ok(server.admin.get(`${campaign.task}/runs`));
    expect(versions.map(({ status }) => status)).toEqual(['accepted', 'replaced']);
    expect((await ok(server.admin.get(`${campaign.path}/results`))).tasks[0].runs).toHaveLength(1);
  });

  test.each([
    ['removing a question', { 'questions.tsv': QUESTIONS.replace(/Q4.*\n/, '') }, 'Q4'],
    ['changing a type', { 'questions.tsv': QUESTIONS.replace('definition', 'factual') }, 'Q4'],
    ['changing the corpus', { 'corpus.jsonl': CORPUS.replace('Paris', 'Rouen') }, 'corpus'],
  ])('refuses %s once there are runs, and keeps nothing of it', async (_, files, cause) => {
    const campaign = await TestCampaign.create(server, past());
    const { failure } = await campaign.apply({ ...past(files), campaign: { title: 'New title' } });
    expect(failure.message).toContain(cause);
    expect((await ok(server.admin.get(campaign.path))).title).toBe(campaign.id);
  });

  test('holds imported runs to the quota', async () => {
    const runs = ['a', 'b', 'c'].map((name) => ({ team: 'one', file: `${name}.tsv` }));
    const files = Object.fromEntries(runs.map(({ file }) => [file, run(LOIRE)]));
    const campaign = new TestCampaign(server);
    expect((await campaign.apply({ task: { runs }, files })).state).toBe('failed');
    expect((await server.admin.get(campaign.path)).status).toBe(404);
  });

  test('keeps a task closed that was closed by hand', async () => {
    const campaign = await TestCampaign.create(server);
    await campaign.close();
    await campaign.apply({ task: { title: 'Renamed' } });
    expect((await ok(server.admin.get(campaign.path))).tasks[0]).toMatchObject({
      title: 'Renamed',
      timeline: { phase: 'closed' },
    });
  });

  test('is refused to the organizer of another campaign', async () => {
    const mine = await TestCampaign.create(server);
    const theirs = await TestCampaign.create(server);
    const { failure } = await theirs.apply({ campaign: { title: 'Taken over' } }, await mine.join('organizer'));
    expect(failure.code).toBe('campaign-id-taken');
    expect((await ok(server.admin.get(theirs.path))).title).toBe(theirs.id);
  });
});
