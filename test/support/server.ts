import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { afterAll, beforeAll } from '@jest/globals';
import { Client } from './client.js';
import { sql as query } from './postgres-cluster.js';
import { CLI, inherited, SHORT_LIVED, until } from './program.js';
import { endOfRun, isRunning, takeProcess, type WarmProcess } from './warm-processes.js';

export const onPostgres = globalThis.TEST_DATABASE === 'postgres';

const NODE_OPTIONS = `--require ${JSON.stringify(resolve('test/support/no-fsync.cjs'))}`;
/** A server that still has work to do after this time is killed, and its process is not used again. */
const TIME_TO_STOP_MS = 3000;

export interface ServerOptions {
  demo?: boolean;
  /** The path of a backup, which is restored before the first start. */
  backup?: string;
  /** Another build's `main.js`. */
  program?: string;
  env?: Record<string, string>;
  /** Errors that it may log without failing the tests. */
  expectedErrors?: RegExp;
}

/** The built program, in a process of its own, on a new database of the kind that this Jest project names. */
export class TestServer {
  url = '';
  adminToken = randomBytes(24).toString('hex');
  admin: Client;
  /** A scratch folder, which is also the server's temporary folder unless the server is shared. */
  folder: string;
  dataFolder: string;
  databaseUrl = '';
  private readonly databaseName = `palmares_test_${randomBytes(6).toString('hex')}`;
  private warm: WarmProcess;
  private isShared = false;
  /** An earlier server may have written the start of the file. */
  private log: { file: string; from: number };

  constructor(readonly options: ServerOptions = {}) {}

  /** What it printed since its last start. */
  get output() {
    return readFileSync(this.log.file).toString('utf8', this.log.from);
  }

  async create(flags = SHORT_LIVED) {
    this.folder = await mkdtemp(join(process.env.TEST_FOLDER, 'server-'));
    this.dataFolder = join(this.folder, 'data');
    if (onPostgres) {
      await query(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${this.databaseName}`);
      const url = new URL(process.env.TEST_DATABASE_URL);
      url.pathname = this.databaseName;
      this.databaseUrl = url.href;
    } else {
      const template = this.options.backup ? process.env.TEST_EMBEDDED_EMPTY : process.env.TEST_EMBEDDED_TEMPLATE;
      await cp(template, this.dataFolder, { recursive: true });
    }
    if (this.options.backup) await this.restore(this.options.backup);
    await this.start(flags);
  }

  /** Runs one of the server's commands on its data. */
  private run(args: string[], nodeFlags = SHORT_LIVED) {
    const program = this.options.program ?? CLI;
    this.warm = takeProcess({ program, nodeFlags, env: { ...inherited(), NODE_OPTIONS } });
    this.log = { file: this.warm.logFile, from: statSync(this.warm.logFile).size };
    const env = { NODE_OPTIONS, ...this.environment };
    this.warm.child.send({ args: [...args, '--data', this.dataFolder], env, cwd: process.cwd() });
  }

  private async restore(backup: string) {
    this.run(['restore', backup]);
    const result = await endOfRun(this.warm);
    this.warm = undefined;
    if (result?.code !== 0) throw new Error(`The backup was not restored:\n${result?.stderr ?? this.output}`);
  }

  /** Joins the server that another file has started, or starts it. With `--all`, each Jest worker has its own. */
  async share() {
    this.isShared = true;
    const owner = process.env.TEST_MAIN_ONLY ? 'all' : process.env.JEST_WORKER_ID;
    const record = join(process.env.TEST_FOLDER, `${globalThis.TEST_DATABASE}-${owner}`);
    // Only one process can make the folder.
    const isFirst = await mkdir(`${record}.claim`).then(
      () => true,
      () => false,
    );
    if (isFirst) {
      await this.create(['--wasm-lazy-compilation']);
      const { url, adminToken, dataFolder, databaseUrl, log } = this;
      writeFileSync(`${record}.draft`, JSON.stringify({ url, adminToken, dataFolder, databaseUrl, log }));
      renameSync(`${record}.draft`, record);
      // No test may stop it.
      this.warm = undefined;
    }
    await until('the shared server', () => existsSync(record));
    Object.assign(this, JSON.parse(readFileSync(record, 'utf8')));
    this.admin = new Client(this.url, this.adminToken);
    this.folder = await mkdtemp(join(process.env.TEST_FOLDER, 'files-'));
  }

  get environment() {
    return {
      ...inherited(),
      TMPDIR: this.folder,
      DATABASE_URL: this.databaseUrl,
      PALMARES_ADMIN_TOKEN: this.adminToken,
      // A thread loads the program again, which only a shared server repays.
      PALMARES_BACKGROUND_THREAD: process.env.TEST_MAIN_ONLY && !this.isShared ? 'off' : 'on',
      TEST_QUICK_HASHES: process.env.TEST_MAIN_ONLY,
      ...this.options.env,
    };
  }

  /** A restart keeps the port, so that clients and pages carry on. */
  async start(nodeFlags = SHORT_LIVED) {
    const port = this.url ? new URL(this.url).port : '0';
    this.run(['serve', '--port', port, ...(this.options.demo ? ['--demo'] : [])], nodeFlags);
    // A server that cannot start ends its run, and not its process.
    let hasEnded = false;
    const noteEnd = () => (hasEnded = true);
    this.warm.child.once('message', noteEnd);
    let ready: RegExpExecArray;
    while (!(ready = /ready at (\S+)\n/.exec(this.output))) {
      if (hasEnded || !this.isRunning) throw new Error(`The server stopped:\n${this.output}`);
      await sleep(50);
    }
    this.warm.child.off('message', noteEnd);
    this.url = ready[1];
    this.admin = new Client(this.url, this.adminToken);
  }

  private get isRunning() {
    return isRunning(this.warm?.child);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL') {
    if (!this.isRunning) return;
    this.warm.child.kill(signal);
    await once(this.warm.child, 'close');
  }

  /** Before a restart. Only `--all` ends the process, with this signal, since the next one must load the program. */
  shutDown(signal: NodeJS.Signals = 'SIGTERM') {
    return process.env.TEST_MAIN_ONLY ? this.stop() : this.kill(signal);
  }

  /** Stops the server, and leaves its process to the next one. */
  private async stop() {
    if (!this.isRunning) return;
    const { child } = this.warm;
    const timer = setTimeout(() => child.kill('SIGKILL'), TIME_TO_STOP_MS);
    child.send('stop');
    await endOfRun(this.warm);
    clearTimeout(timer);
    this.warm = undefined;
  }

  /** Runs SQL behind the API's back. */
  async sql(text: string, parameters: unknown[] = []) {
    if (onPostgres) return query(this.databaseUrl, text, parameters);
    const address = `http://127.0.0.1:${/SQL port (\d+)/.exec(this.output)[1]}/${this.adminToken}`;
    const reply = await fetch(address, { method: 'POST', body: serialize([text, parameters]) });
    const { rows, message } = deserialize(Buffer.from(await reply.arrayBuffer()));
    if (message) throw new Error(message);
    return rows;
  }

  async destroy() {
    await (this.options.program ? this.kill() : this.stop());
    if (this.databaseUrl) await query(process.env.TEST_DATABASE_URL, `DROP DATABASE ${this.databaseName} WITH (FORCE)`);
    await rm(this.folder, { recursive: true, force: true });
  }
}

function failOnErrors(output: string, expected?: RegExp) {
  const errors = output.split('\n').filter((line) => line.includes('"level":50') && !expected?.test(line));
  if (errors.length > 0) throw new Error(`The server logged errors:\n${errors.join('\n')}`);
}

/** A new server for the tests of a file or of a `describe`. An error that it logged fails them, unless it is expected. */
export function useServer(options: ServerOptions = {}) {
  const server = new TestServer(options);
  beforeAll(() => server.create());
  afterAll(async () => {
    const { output } = server;
    await server.destroy();
    failOnErrors(output, options.expectedErrors);
  });
  return server;
}

/**
 * Like `useServer`, without the cost of a start. Other files may be using it at the same time, so it suits
 * tests that keep to campaigns of their own, and that neither stop the server nor need a setting.
 */
export function useSharedServer() {
  const server = new TestServer();
  let before = 0;
  beforeAll(async () => {
    await server.share();
    before = server.output.length;
  });
  afterAll(() => failOnErrors(server.output.slice(before)));
  return server;
}
