import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { campaignFolder, LOIRE, run, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { exampleFiles, importFolder } from '../support/examples.js';
import { downloadFolder, edited, type Files, sendFolder, startImport, writeFolder } from '../support/folders.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { testWithAll } from '../support/only-with-all.js';
import { useSharedServer } from '../support/server.js';
import { unzipBytes } from '../support/zip.js';

const server = useSharedServer();

const get = (path: string) => ok(server.admin.get(path));
const send = (files: Files | Buffer, request: object = {}) => sendFolder(server.admin, files, request);
const without = (files: Files, paths: RegExp): Files =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.test(path)));

/** What a folder or a package that comes home must leave as it is. */
async function standingOf(id: string) {
  const [counts] = await server.sql(
    `SELECT (SELECT count(*)::integer FROM judges WHERE campaign_id = c.id) AS judges,
       (SELECT count(*)::integer FROM teams WHERE campaign_id = c.id) AS teams,
       (SELECT count(*)::integer FROM judgments JOIN items i ON i.id = item_id JOIN tasks t ON t.id = i.task_id
        WHERE t.campaign_id = c.id) AS labels
     FROM campaigns c WHERE slug = $1`,
    [id],
  );
  const { tasks } = await get(`/api/campaigns/${id}/results`);
  return { counts, runs: tasks.flatMap(({ runs }) => runs.map(({ team, name, scores }) => ({ team, name, scores }))) };
}

describe('a new campaign from a zip', () => {
  const lastYear = () =>
    TestCampaign.create(server, {
      campaign: { title: 'Last year', language: 'fr', timezone: 'Europe/Paris' },
      task: { runs: [{ team: 'one', file: 'a.tsv' }], judgments: 'labels.tsv', runs_per_team: 5 },
      files: {
        'a.tsv': run(LOIRE),
        'labels.tsv': tsv(
          ['question', 'document', 'answer', 'judge', 'label'],
          ['Q1', 'D1', 'Loire', 'judge-1', 'correct'],
        ),
      },
    });

  test('leaves the teams, runs, judgments and dates behind, and the old campaign alone', async () => {
    const old = await lastYear();
    const files = await downloadFolder(server.admin, old.id);
    await ok(server.admin.patch(old.path, { title: 'Edited since' }));
    const next = new TestCampaign(server);
    expect(await send(files, { create: { id: next.id, title: 'Next year' } })).toMatchObject({ subject: next.id });
    expect(await get(next.path)).toMatchObject({
      title: 'Next year',
      language: 'fr',
      timezone: 'Europe/Paris',
      tasks: [{ hasCorpus: true, rules: { runsPerTeam: 5 }, timeline: { phase: 'draft' } }],
    });
    expect(await get(`${next.task}/questions`)).toEqual(await get(`${old.task}/questions`));
    expect((await standingOf(next.id)).counts).toMatchObject({ judges: 0, teams: 0, labels: 0 });
    expect((await get(old.path)).title).toBe('Edited since');

    // What was left behind stays behind when that folder becomes the new campaign's.
    const adopted = edited(files, 'campaign.yaml', `id: ${old.id}`, `id: ${next.id}`);
    expect(await send(adopted)).toMatchObject({ failure: null, changes: [] });
  });

  test('brings them when asked to', async () => {
    const old = await lastYear();
    const next = new TestCampaign(server);
    await send(await downloadFolder(server.admin, old.id), {
      create: { id: next.id, title: 'Again', dates: true, runs: true },
    });
    expect(await standingOf(next.id)).toEqual(await standingOf(old.id));
    expect((await get(next.path)).tasks[0].timeline.phase).toBe('open');
  });

  test('never takes an id that is in use, and an update never leaves its campaign', async () => {
    const one = await TestCampaign.create(server);
    const other = await TestCampaign.create(server);
    const files = campaignFolder(one.id, { campaign: { title: 'Overwritten' } });
    const { body } = await startImport(server.admin, files, { create: { id: one.id, title: 'Overwritten' } });
    expect(body.code).toBe('campaign-id-taken');
    expect((await send(files, { update: other.id })).failure.code).toBe('folder-of-another-campaign');
    expect((await send(campaignFolder('absent'), { update: 'absent' })).failure.code).toBe('not-found');
    expect([(await get(one.path)).title, (await get(other.path)).title]).toEqual([one.id, other.id]);
  });
});

describe('a copy', () => {
  async function copyOf(source: TestCampaign) {
    const copy = new TestCampaign(server);
    const start = { from: 'copy', campaign: source.id, corpora: true, questions: true };
    await ok(server.admin.post('/api/campaigns', { id: copy.id, title: 'Copy', start }));
    return copy;
  }

  test('keeps the language, the time zone and the provided documents', async () => {
    const source = await TestCampaign.create(server, {
      campaign: { language: 'fr', timezone: 'America/Montreal' },
      task: { provided_documents: 'top.run' },
      files: { 'top.run': 'Q1 Q0 D1 1 2.5 engine\n' },
    });
    const copy = await copyOf(source);
    expect(await get(copy.path)).toMatchObject({ language: 'fr', timezone: 'America/Montreal' });
    expect(String((await downloadFolder(server.admin, copy.id))['tasks/main/provided.run'])).toMatch(/^Q1 Q0 D1 1 2.5/);
  });

  test('has images of its own, which outlive its source’s', async () => {
    const source = await importFolder(server, await exampleFiles('steps-demo'), { runs: [] });
    const { bytes } = await server.admin.get(`${source.task}/images/file`);
    const copy = await copyOf(source);
    await ok(server.admin.delete(source.task));
    const copied = await server.admin.get(`${copy.task}/images/file`);
    expect([copied.status, copied.bytes.equals(bytes)]).toEqual([200, true]);
  });
});

describe('what comes back to its own server changes no score, and adds no judge or team', () => {
  async function published(anonymous: boolean) {
    const { campaign, publish } = await judgedCampaign(server);
    await server.sql(
      `UPDATE runs SET shareable = true
       WHERE task_id IN (SELECT t.id FROM tasks t JOIN campaigns c ON c.id = campaign_id WHERE c.slug = $1)`,
      [campaign.id],
    );
    await ok(publish({ anonymous }));
    return campaign;
  }

  test.each([true, false])('a package, anonymous: %s', async (anonymous) => {
    const campaign = await published(anonymous);
    const before = await standingOf(campaign.id);
    const { bytes } = await server.admin.get(`${campaign.path}/exports/package?corpus=true`);
    const directory = await writeFolder(join(server.folder, campaign.id), await unzipBytes(bytes));
    const { code, stderr } = await palmares(['campaign', 'apply', directory, '--yes'], server.admin);
    expect([code, stderr]).toEqual([1, expect.stringContaining('This is a package')]);
    expect(await standingOf(campaign.id)).toEqual(before);
  });

  test('a package without any of the files that campaign.yaml does not name', async () => {
    const campaign = await published(true);
    const { bytes } = await server.admin.get(`${campaign.path}/exports/package?corpus=true`);
    const files = without(await unzipBytes(bytes), /results\.json|SHA256SUMS|DATASHEET|verdicts/);
    expect((await send(files, { confirm: true })).failure.code).toBe('package-cannot-update');
  });

  testWithAll(
    'a package of the last release, which still makes a campaign, and applies to that one again',
    async () => {
      const bytes = await readFile('test/compatibility/fixtures/0.1.0/package.zip');
      expect((await palmares(['campaign', 'apply', 'campaigns/equer-demo'], server.admin)).code).toBe(0);
      const before = await standingOf('equer-demo');
      expect((await send(bytes, { confirm: true })).failure.code).toBe('package-cannot-update');
      const stripped = without(await unzipBytes(bytes), /results\.json|SHA256SUMS|DATASHEET/);
      const directory = await writeFolder(join(server.folder, 'stripped'), stripped);
      const { stderr } = await palmares(['campaign', 'apply', directory, '--yes'], server.admin);
      expect(stderr).toContain('This is a package');
      expect(await standingOf('equer-demo')).toEqual(before);

      const files = edited(await unzipBytes(bytes), 'campaign.yaml', 'id: equer-demo', 'id: from-package');
      expect((await send(files)).failure).toBeNull();
      expect(await send(files)).toMatchObject({ failure: null, changes: [] });
    },
  );

  test.each(['with', 'without'])('a download %s its version, after a team was renamed', async (version) => {
    const campaign = await published(false);
    const files = await downloadFolder(server.admin, campaign.id);
    await server.sql(
      `UPDATE teams SET name = 'Paris' WHERE name = 'Lutèce' AND campaign_id = (SELECT id FROM campaigns WHERE slug = $1)`,
      [campaign.id],
    );
    const before = await standingOf(campaign.id);
    const sent = version === 'with' ? files : edited(files, 'campaign.yaml', /^version: .*\n/m, '');
    expect(await send(sent, { confirm: true })).toMatchObject({ failure: null, changes: [] });
    expect(await standingOf(campaign.id)).toEqual(before);
  });
});
