import { createHash, randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { tablesOf } from '../support/backup-file.js';
import { Client, ok } from '../support/client.js';
import { useServer } from '../support/server.js';

const BACKUP = readFileSync('test/compatibility/fixtures/0.1.0/backup.jsonl.gz');
const stored = tablesOf(BACKUP);
const idOf = (login: string) => stored.users.find((user) => user.login === login).id;
const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** The recorded backup with more rows. A column that a row leaves out is that of the table's first row. */
function backupWith(added: Record<string, object[]>) {
  const entries = gunzipSync(BACKUP)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  entries.at(-1).rows += Object.values(added).flat().length;
  const all = entries.flatMap((entry) => {
    const rows = (added[entry.table] ?? []).map((row) => ({ ...stored[entry.table][0], ...row }));
    return [entry, ...rows.map((row) => entry.columns.map((name: string) => row[name] ?? null))];
  });
  return gzipSync(all.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
}

const WAITING = randomUUID();
const INTERRUPTED = randomUUID();
const leftBehind = (state: string, id: string) => ({
  id,
  state,
  name: 'check-run',
  payload: JSON.stringify({ runId: stored.runs[0].id }),
  heartbeat_at: '2020-01-01',
});

const file = join(process.env.TEST_FOLDER, `${randomUUID()}.jsonl.gz`);
beforeAll(() => {
  const campaign = randomUUID();
  const backup = backupWith({
    jobs: [leftBehind('queued', WAITING), leftBehind('running', INTERRUPTED)],
    campaigns: [{ id: campaign, slug: 'real' }],
    // A database in the C locale took the first two for different names.
    teams: ['Équipe', 'équipe', 'ÉQUIPE (2)'].map((name) => ({
      id: randomUUID(),
      campaign_id: campaign,
      name,
      baseline: 'f',
    })),
    memberships: [{ campaign_id: campaign, user_id: idOf('organizer'), roles: '{organizer}', team_id: null }],
    one_time_links: [
      { token_hash: hashOf('printed'), purpose: 'welcome', user_id: idOf('organizer'), expires_at: '2999-01-01' },
    ],
    api_tokens: [
      {
        id: randomUUID(),
        user_id: idOf('organizer'),
        name: 'x',
        token_hash: hashOf('plm_old'),
        created_at: '2020-01-01',
      },
    ],
  });
  writeFileSync(file, backup);
});
const server = useServer({ backup: file, demo: true });

test('teams whose names differ only by case are restored in any locale, and stay apart', async () => {
  const { teams } = await ok(server.admin.get('/api/campaigns/real/people'));
  expect(teams.toSorted()).toEqual(['ÉQUIPE (2)', 'Équipe', 'équipe (3)']);
});

test('a demo account that was in a real campaign keeps its role, and no printed link leads to it', async () => {
  const { members } = await ok(server.admin.get('/api/campaigns/real/people'));
  expect(members).toMatchObject([{ login: 'organizer', roles: ['organizer'] }]);
  const printed = [...server.output.matchAll(/(\S+) +\S+\/welcome#/g)].map(([, login]) => login);
  expect(printed).toEqual(['participant', 'judge-1', 'judge-2', 'adjudicator']);
  expect((await new Client(server.url).post('/api/session/link', { token: 'printed' })).status).toBe(404);
  expect((await new Client(server.url, 'plm_old').get('/api/campaigns/real')).status).toBe(401);
});

test('the jobs that were waiting or running are done', async () => {
  for (const id of [WAITING, INTERRUPTED]) expect((await server.admin.finished(id)).state).toBe('done');
});
