import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { freePort, until } from './program.js';

const DEBIAN = '/usr/lib/postgresql';
const folders = [
  ...(existsSync(DEBIAN)
    ? readdirSync(DEBIAN)
        .sort((a, b) => b - a)
        .map((version) => join(DEBIAN, version, 'bin'))
    : []),
  ...(process.env.PATH ?? '').split(delimiter),
];
export const POSTGRES_BIN = folders.find((folder) => existsSync(join(folder, 'initdb')));
export const HOW_TO_GET_POSTGRES = 'This needs PostgreSQL’s server programs: on Debian, `apt install postgresql`.';

/** PostgreSQL refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

export async function sql(url, text, parameters = []) {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query(text, parameters)).rows;
  } finally {
    await client.end();
  }
}

/** A PostgreSQL server of the caller's own, which it may kill or starve of disk. */
export class Cluster {
  #password = randomBytes(16).toString('hex');

  /** Anyone must be able to pass through the folder's parents. */
  static async create(folder) {
    if (!POSTGRES_BIN) throw new Error(HOW_TO_GET_POSTGRES);
    const cluster = Object.assign(new Cluster(), { folder, port: await freePort() });
    mkdirSync(folder, { mode: 0o700 });
    writeFileSync(join(folder, 'password'), cluster.#password);
    if (OWNER.uid) chownSync(folder, OWNER.uid, OWNER.gid);
    const flags = '-D data -U postgres --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync'.split(' ');
    execFileSync(join(POSTGRES_BIN, 'initdb'), flags, { cwd: folder, ...OWNER });
    await cluster.start();
    return cluster;
  }

  urlOf(database) {
    return `postgres://postgres:${this.#password}@127.0.0.1:${this.port}/${database}`;
  }

  async newDatabase(name) {
    await sql(this.urlOf('postgres'), `CREATE DATABASE ${name}`);
    return this.urlOf(name);
  }

  /** It refuses to start while a killed process of its last life lingers, and is then tried again. */
  async start() {
    const flags = ['-D', 'data', '-p', this.port, '-c', 'listen_addresses=127.0.0.1', '-c', 'unix_socket_directories='];
    await until('PostgreSQL', () => {
      if (!this.#isRunning)
        this.child = spawn(join(POSTGRES_BIN, 'postgres'), flags, { cwd: this.folder, stdio: 'ignore', ...OWNER });
      return sql(this.urlOf('postgres'), 'SELECT').catch(() => false);
    });
  }

  get #isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** `kill -9` of the server and of each of its processes. */
  async kill() {
    if (!this.#isRunning) return;
    this.child.kill('SIGSTOP');
    const processes = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).matchAll(/(\d+) +(\d+)/g);
    for (const [, pid, parent] of processes)
      if (Number(parent) === this.child.pid) process.kill(Number(pid), 'SIGKILL');
    this.child.kill('SIGKILL');
    await once(this.child, 'close');
  }

  /** Unlike `kill`, it gives its shared memory back. */
  async stop() {
    if (!this.#isRunning) return;
    this.child.kill('SIGQUIT');
    await once(this.child, 'close');
  }
}
