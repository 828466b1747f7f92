import { fork } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, describe, expect, test } from '@jest/globals';
import { SHORT_LIVED } from '../support/program.js';

const root = mkdtempSync(join(tmpdir(), 'palmares-embedded-'));
const folder = join(root, 'données du test');
const fsyncLog = join(root, 'fsync');
const started = [];

function start(directory = folder) {
  const child = fork('test/support/embedded-process.js', [directory], {
    execArgv: SHORT_LIVED,
    env: { ...process.env, FSYNC_LOG: fsyncLog, NODE_OPTIONS: '--import ./test/support/count-fsync.js' },
    silent: true,
  });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const ended = Promise.all([once(child, 'exit'), once(child.stderr, 'end')]).then(([[exitCode]]) => ({
    exitCode,
    stderr,
  }));
  const reply = () => Promise.race([once(child, 'message').then(([message]) => message), ended]);
  const send = (...command) => (child.send(command, () => {}), reply());
  const database = {
    ready: reply(),
    ended,
    send,
    query: (sql, values = []) => send('query', sql, values),
    kill: () => (child.kill('SIGKILL'), ended),
  };
  started.push(database);
  return database;
}

async function open() {
  const database = start();
  expect(await database.ready).toEqual({});
  return database;
}

afterEach(() => Promise.all(started.splice(0).map((database) => database.kill())));
afterAll(() => rmSync(root, { recursive: true, force: true }));

describe('the embedded database', () => {
  test('starts after a first start that was killed midway', async () => {
    const first = start();
    let over = false;
    first.ready.then(() => (over = true));
    while (!over && !existsSync(join(folder, 'postgres.new', 'base'))) await sleep(2);
    await first.kill();
    expect(existsSync(join(folder, 'postgres'))).toBe(false);

    const database = await open();
    expect(await database.query('SELECT 6 * 7 AS n')).toEqual({ rows: [{ n: 42 }] });
    expect(await database.send('close')).toEqual({ exitCode: 0, stderr: '' });
    expect(readdirSync(folder).sort()).toEqual(['engine.json', 'lock', 'postgres']);
  });

  test('lets in exactly one of three processes that start together', async () => {
    const outcomes = await Promise.all([start(), start(), start()].map((database) => database.ready));
    const refusal = {
      exitCode: 2,
      stderr: `FolderInUse: The data folder ${folder} is in use by another Palmares process: stop that one, or choose another folder.\n`,
    };
    expect(outcomes.filter((outcome) => 'exitCode' in outcome)).toEqual([refusal, refusal]);
  });

  test('keeps every acknowledged commit, and nothing uncommitted, after kill -9', async () => {
    const before = await open();
    await before.query('CREATE TABLE labels (n integer)');
    for (let n = 1; n <= 100; n++) await before.query('INSERT INTO labels VALUES ($1)', [n]);
    await before.query('BEGIN');
    await before.query('INSERT INTO labels VALUES (1000)');
    await before.kill();

    const after = await open();
    expect(await after.query('SELECT sum(n)::integer AS sum FROM labels')).toEqual({ rows: [{ sum: 5050 }] });
  });

  test('calls fsync for each commit, acknowledges nothing that the disk refuses, and then recovers', async () => {
    const database = await open();
    await database.query('CREATE TABLE synced (n integer)');
    const before = statSync(fsyncLog).size;
    for (let n = 0; n < 20; n++) await database.query('INSERT INTO synced VALUES (1)');
    expect(statSync(fsyncLog).size - before).toBeGreaterThanOrEqual(20);

    writeFileSync(`${fsyncLog}.fail`, '');
    const reply = await database.query('INSERT INTO synced VALUES (2)');
    rmSync(`${fsyncLog}.fail`);
    expect(reply).not.toHaveProperty('rows');
    await database.send('reconnect');
    expect(await database.query('SELECT sum(n)::integer FROM synced WHERE n = 1')).toEqual({ rows: [{ sum: 20 }] });
  });

  test('carries errors and large values, and rolls back for a client that leaves', async () => {
    const database = await open();
    expect(await database.query('SELECT 1 / $1::integer', [0])).toEqual({ code: '22012' });
    const text = 'é'.repeat(2_000_000);
    expect((await database.query('SELECT $1::text AS text', [text])).rows[0].text === text).toBe(true);

    await database.query('BEGIN');
    await database.query('CREATE TABLE abandoned (n integer)');
    await database.send('reconnect');
    expect(await database.query('SELECT * FROM abandoned')).toEqual({ code: '42P01' });
  });

  test('is of the PostgreSQL that its folder records, and refuses the folder of another', async () => {
    const record = JSON.parse(readFileSync(join(folder, 'engine.json'), 'utf8'));
    expect(readFileSync(join(folder, 'postgres/PG_VERSION'), 'utf8')).toBe(`${record.postgres}\n`);
    expect(JSON.parse(readFileSync('node_modules/@electric-sql/pglite/package.json', 'utf8')).version).toBe(
      record.pglite,
    );

    mkdirSync(join(root, 'old/postgres'), { recursive: true });
    writeFileSync(join(root, 'old/postgres/PG_VERSION'), '17\n');
    writeFileSync(join(root, 'old/engine.json'), '{"palmares":"0.0.1"}');
    expect((await start(join(root, 'old')).ready).stderr).toMatch(
      /is for PostgreSQL 17, .*"palmares backup" .*\(0\.0\.1\)/,
    );
  });

  test('names a data folder that cannot be made', async () => {
    writeFileSync(join(root, 'file'), '');
    expect(await start(join(root, 'file', 'data')).ready).toEqual({
      exitCode: 2,
      stderr: expect.stringMatching(/^StartupError: The data folder .*data cannot be used \(ENOTDIR/),
    });
  });
});
