import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll } from '@jest/globals';
import pg from 'pg';
import { Client } from './client.js';

export const onPostgres = globalThis.TEST_DATABASE === 'postgres';

/** A test's server does not live long enough to repay the optimising of the embedded database's WebAssembly. */
const SHORT_LIVED = ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering'];

interface ServerOptions {
  demo?: boolean;
  env?: Record<string, string>;
}

async function query(url: string, sql: string, parameters: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, parameters)).rows;
  } finally {
    await client.end();
  }
}

/** The built program, in a process of its own, on a new database of the kind that this Jest project names. */
export class TestServer {
  url = '';
  /** What it printed since its last start. */
  output = '';
  readonly adminToken = randomBytes(24).toString('hex');
  admin: Client;
  /** A scratch folder, which is also the server's temporary folder. */
  folder: string;
  databaseUrl = '';
  private readonly databaseName = `palmares_test_${randomBytes(6).toString('hex')}`;
  private child: ChildProcess;

  constructor(readonly options: ServerOptions = {}) {}

  get dataFolder() {
    return join(this.folder, 'data');
  }

  async create() {
    this.folder = await mkdtemp(join(tmpdir(), 'palmares-test-'));
    if (onPostgres) {
      await query(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${this.databaseName}`);
      const url = new URL(process.env.TEST_DATABASE_URL);
      url.pathname = this.databaseName;
      this.databaseUrl = url.href;
    } else {
      await cp(process.env.TEST_EMBEDDED_TEMPLATE, this.dataFolder, { recursive: true });
    }
    await this.start();
  }

  get environment() {
    return {
      PATH: process.env.PATH,
      TMPDIR: this.folder,
      DATABASE_URL: this.databaseUrl,
      PALMARES_ADMIN_TOKEN: this.adminToken,
      ...this.options.env,
    };
  }

  /** A restart keeps the port, so that clients and pages carry on. */
  async start() {
    const port = this.url ? new URL(this.url).port : '0';
    const flags = ['--port', port, '--data', this.dataFolder, ...(this.options.demo ? ['--demo'] : [])];
    this.output = '';
    this.child = spawn(process.execPath, [...SHORT_LIVED, resolve('dist/src/cli/main.js'), 'serve', ...flags], {
      env: this.environment,
    });
    this.url = await new Promise((ready, fail) => {
      const read = (chunk: Buffer) => {
        this.output += chunk;
        const url = /ready at (\S+)\n/.exec(this.output)?.[1];
        if (url) ready(url);
      };
      this.child.stdout.on('data', read);
      this.child.stderr.on('data', read);
      this.child.once('close', () => fail(new Error(`The server stopped:\n${this.output}`)));
    });
    this.admin = new Client(this.url, this.adminToken);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL') {
    if (!this.child || this.child.exitCode !== null || this.child.signalCode !== null) return;
    this.child.kill(signal);
    await once(this.child, 'close');
  }

  /** Runs SQL behind the API's back. The embedded database has one owner, so the server is stopped meanwhile. */
  async sql(text: string, parameters: unknown[] = []) {
    if (onPostgres) return query(this.databaseUrl, text, parameters);
    await this.kill('SIGTERM');
    const { startEmbeddedDatabase } = await import(resolve('dist/src/platform/database/embedded/embedded-database.js'));
    const database = await startEmbeddedDatabase(this.dataFolder);
    const pool = new pg.Pool(database.poolOptions);
    try {
      return (await pool.query(text, parameters)).rows;
    } finally {
      await pool.end();
      await database.close();
      await this.start();
    }
  }

  async destroy() {
    await this.kill();
    if (this.databaseUrl) await query(process.env.TEST_DATABASE_URL, `DROP DATABASE ${this.databaseName} WITH (FORCE)`);
    await rm(this.folder, { recursive: true, force: true });
  }
}

/** One server for the tests of a file or of a `describe`. An error that it logged fails them, unless it is expected. */
export function useServer(options: ServerOptions & { expectedErrors?: RegExp } = {}) {
  const server = new TestServer(options);
  beforeAll(() => server.create());
  afterAll(async () => {
    await server.destroy();
    const errors = server.output.split('\n').filter((line) => line.includes('"level":50'));
    const unexpected = errors.filter((line) => !options.expectedErrors?.test(line));
    if (unexpected.length > 0) throw new Error(`The server logged errors:\n${unexpected.join('\n')}`);
  });
  return server;
}
