import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { PASSWORD, TestCampaign } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useServer } from '../support/server.js';

// A server of its own, since every row of its database is counted.
const server = useServer();

const outcome = ({ status, body }) => [status, body?.code];
const archive = ({ path }: TestCampaign, by = server.admin) => by.put(`${path}/archive`);
const destroy = ({ path, id }: TestCampaign, by = server.admin, typed = id) => by.delete(`${path}?confirm=${typed}`);

/** The tables that hold nothing of one campaign. Any other must have a foreign key that leads to `campaigns`. */
const SERVER_TABLES = [
  'api_tokens',
  'equal_corpus_files',
  'identities',
  'logins',
  'migrations',
  'one_time_links',
  'rate_limits',
  'settings',
  'uploads',
  'users',
];
/** Deleting a campaign reaches these by other means than their keys. */
const SHARED_TABLES = ['corpora', 'documents', 'file_chunks', 'files', 'jobs'];

async function tableNames(): Promise<string[]> {
  const tables = await server.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  return tables.map(({ tablename }) => tablename);
}

/** Leaves out the uploads that wait to expire, and the jobs, which are checked apart. */
async function rowCounts() {
  const only = {
    files: 'expires_at IS NULL',
    file_chunks: 'file_id IN (SELECT id FROM files WHERE expires_at IS NULL)',
    jobs: `payload <> '{}' OR result ->> 'subject' LIKE 'campaign-%'`,
  };
  const counts = {};
  for (const table of (await tableNames()).filter((name) => !SERVER_TABLES.includes(name))) {
    const [{ count }] = await server.sql(`SELECT count(*)::integer FROM ${table} WHERE ${only[table] ?? true}`);
    counts[table] = count;
  }
  return counts;
}

describe('an archived campaign', () => {
  test('refuses every route that writes, but for a short list, and is restored whole', async () => {
    const campaign = await TestCampaign.create(server);
    const team = await campaign.join('participant', 'red');
    const members = {
      organizer: server.admin,
      participant: team,
      judge: await campaign.join('judge'),
      adjudicator: await campaign.join('adjudicator'),
    };
    expect(outcome(await archive(campaign))).toEqual([409, 'tasks-not-closed']);
    await campaign.close();
    await ok(archive(campaign));
    await ok(archive(campaign));
    expect(await ok(team.get(campaign.path))).toMatchObject({ archived: true });
    await ok(server.admin.get(`${campaign.path}/results`));

    const { paths } = await ok(server.admin.get('/api/openapi.json'));
    const answered = [];
    for (const [template, methods] of Object.entries(paths)) {
      if (!template.startsWith('/api/campaigns/{campaign}') || template.endsWith('/archive')) continue;
      const path = template
        .replace('{campaign}', campaign.id)
        .replace('{task}', 'main')
        .replace(/\{\w+\}/g, randomUUID());
      for (const [method, operation] of Object.entries(methods).filter(([method]) => method !== 'get')) {
        const { body } = await members[operation['x-allow'][0]].request(method.toUpperCase(), path, {});
        if (body?.code !== 'campaign-archived') answered.push(`${method} ${template.replace(/.*\{campaign\}/, '')}`);
      }
    }
    expect(answered.sort()).toEqual([
      'delete ',
      'delete /people/{member}',
      'delete /scripts/{script}',
      'delete /team/members/{member}',
      'post /announcements/read',
      'post /tasks/{task}/endpoints/sendings',
      'post /tasks/{task}/files/{file}/acceptances',
      'post /tasks/{task}/licence/acceptances',
      'post /tasks/{task}/verification',
    ]);

    await ok(server.admin.delete(`${campaign.path}/archive`));
    await ok(server.admin.patch(campaign.path, { title: 'Restored' }));
  });

  test('takes no folder, no invited person and no registration', async () => {
    const campaign = await TestCampaign.create(server);
    const { token } = await campaign.invitation('judge');
    await ok(server.admin.put(`${campaign.path}/registration`, { open: true }));
    await campaign.close();
    await ok(archive(campaign));
    const visitor = new Client(server.url);
    const account = { login: randomUUID(), name: 'late', password: PASSWORD };
    expect(outcome(await visitor.post('/api/invitations/accept', { token, account }))).toEqual([
      409,
      'campaign-archived',
    ]);
    expect((await visitor.post(`/api/registrations/${campaign.id}`, { team: 'red', account })).status).toBe(404);
    expect(JSON.stringify(await campaign.apply({ campaign: { title: 'Changed' } }))).toContain('campaign-archived');
    expect((await ok(server.admin.get(campaign.path))).title).not.toBe('Changed');
  });
});

describe('deleting a campaign', () => {
  test('can reach every table, by its foreign keys', async () => {
    const reached = await server.sql(`
      WITH RECURSIVE tree (id) AS (
        SELECT 'campaigns'::regclass::oid
        UNION SELECT conrelid FROM pg_constraint JOIN tree ON confrelid = tree.id WHERE confdeltype <> 'n')
      SELECT id::regclass::text AS name FROM tree`);
    const known = [...reached.map(({ name }) => name), ...SERVER_TABLES, ...SHARED_TABLES];
    expect((await tableNames()).filter((name) => !known.includes(name))).toEqual([]);
  });

  test('with results takes the archive, an administrator and its id, and leaves the database as it was', async () => {
    const neighbour = await judgedCampaign(server);
    await neighbour.preliminary();
    const before = await rowCounts();

    const { campaign, ours, ourRun, preliminary } = await judgedCampaign(server);
    const organizer = await campaign.join('organizer');
    await campaign.invitation('participant', 'Armorique');
    await preliminary({ audience: 'public' });
    const appeal = { run: ourRun.id, question: 'Q1', rank: 1, unit: 'answer', reasons: 'It is the Loire.' };
    await ok(ours.post(`${campaign.task}/appeals`, appeal));
    await ok(server.admin.post(`${campaign.path}/announcements`, { title: 'Thanks', body: 'See you next year.' }));
    expect(await ok(organizer.get(`${campaign.path}/contents`))).toMatchObject({
      tasks: 1,
      questions: 4,
      teams: 3,
      runs: 2,
      labels: 10,
      publications: 1,
      needsAdministrator: true,
    });

    expect(outcome(await destroy(campaign))).toEqual([409, 'not-archived']);
    await ok(archive(campaign, organizer));
    await ok(new Client(server.url).get(`/api/public/${campaign.id}/results`));
    expect(outcome(await destroy(campaign, organizer))).toEqual([403, 'administrator-needed']);
    expect(outcome(await destroy(campaign, server.admin, 'true'))).toEqual([400, 'wrong-confirmation']);
    await ok(destroy(campaign));

    expect(await rowCounts()).toEqual(before);
    expect((await destroy(campaign)).status).toBe(404);
    expect((await neighbour.campaign.score('aardvark')).value).toBeCloseTo(1 / 3);
    await expect(server.sql('DELETE FROM judgments')).rejects.toThrow('append-only');
  });

  test('without labels is up to its organizer, spares a corpus that a copy uses, and frees its id', async () => {
    const campaign = await TestCampaign.create(server);
    const organizer = await campaign.join('organizer');
    const copy = new TestCampaign(server);
    const start = { from: 'copy', campaign: campaign.id, corpora: true, questions: true };
    await ok(organizer.post('/api/campaigns', { id: copy.id, title: 'Copy', language: 'en', timezone: 'UTC', start }));
    await campaign.close();
    await ok(archive(campaign, organizer));
    await ok(destroy(campaign, organizer));
    expect((await organizer.get(`${copy.task}/corpus/file`)).text).toContain('The Loire is the longest river');
    expect((await campaign.apply()).state).toBe('done');
  });
});
