import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, describe, expect, test } from '@jest/globals';

const root = mkdtempSync(join(tmpdir(), 'palmares-embedded-'));
const folder = join(root, 'données du test');
const fsyncLog = join(root, 'fsync');
const started = [];

function start(directory = folder) {
  const child = fork('test/support/embedded-process.js', [directory], {
    execArgv: [],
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
    expect(readdirSync(folder).sort()).toEqual(['lock', 'postgres']);
  });

  test('lets in exactly one of three processes that start together', async () => {
    const outcomes = await Promise.all([start(), start(), start()].map((database) => database.ready));
    const refusal = {
      exitCode: 2,
      stderr: `StartupError: The data folder ${folder} is in use by another Palmares process: stop that one, or choose another folder.\n`,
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

  test('calls fsync for each commit, and stops when the disk refuses', async () => {
    const database = await open();
    await database.query('CREATE TABLE synced (n integer)');
    const before = statSync(fsyncLog).size;
    for (let n = 0; n < 20; n++) await database.query('INSERT INTO synced VALUES (1)');
    expect(statSync(fsyncLog).size - before).toBeGreaterThanOrEqual(20);

    writeFileSync(`${fsyncLog}.fail`, '');
    const reply = await database.query('INSERT INTO synced VALUES (2)');
    rmSync(`${fsyncLog}.fail`);
    expect(reply).not.toHaveProperty('rows');
    expect(await database.ended).toEqual({ exitCode: 1, stderr: expect.stringContaining('cannot write to disk') });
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

  test('ends the process, with a cause, when its thread dies', async () => {
    const database = await open();
    await database.send('endWorker');
    expect(await database.ended).toEqual({
      exitCode: 1,
      stderr: expect.stringContaining('The embedded database stopped unexpectedly'),
    });
  });

  test('names a data folder that cannot be made', async () => {
    writeFileSync(join(root, 'file'), '');
    expect(await start(join(root, 'file', 'data')).ready).toEqual({
      exitCode: 2,
      stderr: expect.stringMatching(/^StartupError: The data folder .*data cannot be used \(ENOTDIR/),
    });
  });
});
