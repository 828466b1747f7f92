import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { tablesOf } from '../support/backup-file.js';
import { jsonLines, LOIRE, PASSWORD, run, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { Client, ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { sql } from '../support/postgres-cluster.js';
import { describeIf } from '../support/requirements.js';

const AWKWARD = 'é 😀 \u2028 \\N \\u0000 "quoted" \'{a,b}\' \t tab';
const deployment = useDeployment();
const command = (parameters: string[], DATABASE_URL = '') =>
  palmares(parameters, { env: { DATABASE_URL, PALMARES_TOKEN: '' } });
let folder, data, file, server, campaign, team;

beforeAll(async () => {
  folder = deployment.newFolder();
  data = join(folder, 'data');
  file = join(folder, 'backup.jsonl.gz');
  cpSync(process.env.TEST_EMBEDDED_TEMPLATE, data, { recursive: true });
  server = await deployment.start(['serve'], {}, data);
  const corpus = jsonLines({ id: 'D1', text: `${LOIRE[4]} ${AWKWARD}`, more: { [AWKWARD]: [1.5, null] } });
  campaign = await TestCampaign.create(server, { files: { 'corpus.jsonl': corpus }, task: { judging: { judges: 1 } } });
  team = await campaign.join('participant', 'one');
  await campaign.submit(team, 'first.tsv', run(LOIRE));
  await campaign.submit(team, 'second.tsv', run(LOIRE));
  await campaign.close();
  await campaign.judgeAll(await campaign.join('judge'), () => ({ label: 'correct', comment: AWKWARD }));
  await ok(server.admin.post(`${campaign.path}/publications`, {}));
  // The team is now over its quota, which a restore must not hold against it.
  await campaign.apply({ files: { 'corpus.jsonl': corpus }, task: { judging: { judges: 1 }, runs_per_team: 1 } });
});

describe('while a server holds the embedded database', () => {
  test('a backup goes through it, and is for its owner’s eyes only', async () => {
    expect(await command(['backup', file, '--data', data])).toEqual({
      code: 0,
      stdout: '',
      stderr: `Backed up ${data} to ${file}\n`,
    });
    expect([statSync(file).mode & 0o777, statSync(join(data, 'server.json')).mode & 0o777]).toEqual([0o600, 0o600]);
    const tables = tablesOf(readFileSync(file));
    expect([tables.documents[0].text, tables.logins, tables.settings]).toEqual([
      `${LOIRE[4]} ${AWKWARD}`,
      undefined,
      undefined,
    ]);
  });

  test('it follows a link, writes into a pipe, and replaces nothing but a backup', async () => {
    const [link, target, pipe, notes] = ['link', 'target', 'pipe', 'notes'].map((name) => join(folder, name));
    const backUp = (path: string) => command(['backup', path, '--data', data]);
    symlinkSync('target', link);
    execFileSync('mkfifo', [pipe]);
    writeFileSync(notes, 'precious');
    const [piped, ...results] = await Promise.all([readFile(pipe), ...[link, pipe, file, notes].map(backUp)]);
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 1]);
    expect([piped, readFileSync(target)].map((bytes) => tablesOf(bytes).runs.length)).toEqual([2, 2]);
    expect([lstatSync(link).isSymbolicLink(), lstatSync(pipe).isFIFO()]).toEqual([true, true]);
    expect(readFileSync(notes, 'utf8')).toBe('precious');
  });

  test('a server’s address without a token does not back up the local folder in its place', async () => {
    const env = { DATABASE_URL: '', PALMARES_URL: server.url, PALMARES_TOKEN: '', XDG_CONFIG_HOME: folder };
    expect(await palmares(['backup', 'remote.gz'], { cwd: folder, env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`not signed in to ${server.url}`),
    });
  });

  test('the folder’s key opens nothing else', async () => {
    const operator = new Client(server.url, JSON.parse(readFileSync(join(data, 'server.json'), 'utf8')).token);
    expect((await operator.get('/api/accounts')).status).toBe(401);
  });

  test('the operator can name an administrator, and later let them back in', async () => {
    expect(await command(['admin', 'recover', '--data', data])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--grant'),
    });
    expect((await command(['admin', 'recover', 'Operator', '--grant', '--data', data])).code).toBe(0);
    const { stdout } = await command(['admin', 'recover', '--data', data]);
    expect(stdout.startsWith(`${server.url}/reset#`)).toBe(true);
    const reset = { token: stdout.trim().split('#')[1], password: PASSWORD };
    expect((await ok(new Client(server.url).post('/api/password-reset/complete', reset))).user).toMatchObject({
      login: 'operator',
      isAdmin: true,
    });
  });

  test('the operator can revoke an administrator, except the last', async () => {
    const admin = (...parameters: string[]) => command(['admin', ...parameters, '--data', data]);
    expect((await admin('revoke', 'operator')).stderr).toContain('last administrator');
    await admin('recover', 'mistyped', '--grant');
    expect((await admin('revoke', 'Mistyped')).code).toBe(0);
    const accounts = await ok(server.admin.get('/api/accounts'));
    expect(accounts.filter(({ isAdmin }) => isAdmin).map(({ login }) => login)).toEqual(['operator']);
  });

  test('nothing can be restored over it', async () => {
    expect(await command(['restore', file, '--data', data])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('in use'),
    });
  });
});

test('a folder without a database is not backed up, and none is made there', async () => {
  const wrong = join(folder, 'mistyped');
  const target = join(folder, 'nothing.gz');
  expect(await command(['backup', target, '--data', wrong])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`no Palmares database in ${wrong}`),
  });
  expect(readdirSync(folder).filter((name) => /^(mistyped|nothing)/.test(name))).toEqual([]);
});

test('the embedded database backs itself up before a migration', async () => {
  const old = join(folder, 'old');
  const oldFile = join(folder, 'old.jsonl.gz');
  const heading = JSON.parse(gunzipSync(readFileSync(file)).toString().split('\n')[0]);
  const entries = [
    { ...heading, migrations: heading.migrations.slice(0, 2) },
    { table: 'users', columns: ['login', 'name'] },
    ['judge-1', 'judge-1'],
    { rows: 1 },
  ];
  writeFileSync(oldFile, gzipSync(jsonLines(...entries)));
  expect((await command(['restore', oldFile, '--data', old])).code).toBe(0);
  expect(existsSync(join(old, 'backups'))).toBe(false);
  const upgraded = await deployment.start(['serve'], {}, old);
  expect(await ok(upgraded.admin.get('/api/accounts'))).toMatchObject([{ login: 'judge-1' }]);
  const kept = readdirSync(join(old, 'backups')).map((name) => tablesOf(readFileSync(join(old, 'backups', name))));
  expect(kept.map(({ users, campaigns }) => [users.map(({ login }) => login), campaigns])).toEqual([
    [['judge-1'], undefined],
  ]);
});

describeIf(process.env.TEST_DATABASE_URL, 'TEST_DATABASE_URL')('on PostgreSQL', () => {
  let database: string;
  beforeAll(async () => {
    database = await deployment.newDatabase();
  });

  const rewritten = (change: (text: string) => string) => (bytes: Buffer) =>
    gzipSync(change(gunzipSync(bytes).toString()));
  test.each<[string, (bytes: Buffer) => Buffer]>([
    ['it is cut short', (bytes) => bytes.subarray(0, -20)],
    ['incorrect data check', (bytes) => Buffer.from(bytes.with(-6, bytes.at(-6) ^ 1))],
    ['it is cut short', rewritten((text) => text.replace(/\{"rows".*\n$/, ''))],
    ['do not fit', rewritten((text) => text.replace(/(\{"table":"campaigns".*\n).*\n/, '$1'))],
    ['not a file written by', () => Buffer.from('id\ttext\n')],
    ['a newer Palmares', rewritten((text) => text.replace('"]}', '","Future1900000000000"]}'))],
  ])('a bad file is refused, and nothing is written: %s', async (cause, spoil) => {
    writeFileSync(`${file}.bad`, spoil(readFileSync(file)));
    expect(await command(['restore', `${file}.bad`], database)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(await sql(database, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
  });

  test('every row comes back as it was, and the campaign goes on', async () => {
    expect((await command(['restore', file], database)).code).toBe(0);
    expect((await command(['backup', `${file}.again`], database)).code).toBe(0);
    const rowsOf = (path: string) =>
      Object.entries(tablesOf(readFileSync(path))).map(([name, rows]) => [
        name,
        rows.map((row) => JSON.stringify(row)).sort(),
      ]);
    expect(rowsOf(`${file}.again`)).toEqual(rowsOf(file));

    const moved = await deployment.start(['serve'], { DATABASE_URL: database });
    const again = new Client(moved.url);
    await ok(again.post('/api/session', { login: team.user.login, password: PASSWORD }));
    expect((await campaign.score('first', 'mrr', 'answer', again)).value).toBe(1 / 3);
    // It takes the next number in the audit log.
    await ok(moved.admin.post(`${campaign.path}/invitations`, { name: 'judge-2', role: 'judge' }));
    await expect(sql(database, 'DELETE FROM judgments')).rejects.toThrow('append-only');
    await moved.kill();
  });

  test('a database in use is never overwritten', async () => {
    expect(await command(['restore', file], database)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('nothing is ever overwritten'),
    });
  });

  test('a start says what it lacks: a folder for indexes, or the right to make tables', async () => {
    expect((await command(['serve', '--port', '0', '--data', join(file, 'data')], database)).stderr).toMatch(
      /^Cannot write search indexes in .*--data\.\n$/,
    );
    const guest = `${await deployment.newDatabase()}?options=-c%20role%3Dpg_read_all_data`;
    expect((await command(['restore', file], guest)).stderr).toContain('The user in DATABASE_URL must own it');
  });

  test('a database newer than the program is refused', async () => {
    await sql(database, `INSERT INTO migrations (timestamp, name) VALUES (1900000000000, 'Future1900000000000')`);
    const { code, stderr } = await command(['serve', '--port', '0', '--data', folder], database);
    expect([code, stderr]).toEqual([1, expect.stringContaining('written by a newer Palmares')]);
  });
});
