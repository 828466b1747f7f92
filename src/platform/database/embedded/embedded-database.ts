import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { PoolConfig } from 'pg';
import { StartupError } from '../../startup-error.js';
import { lockFolder } from './folder-lock.js';
import { PortSocket } from './port-socket.js';
import type { WorkerOptions, WorkerRequest } from './worker.js';

export interface EmbeddedDatabase {
  /** For one `pg.Pool`. Its single connection is what keeps transactions apart. */
  poolOptions: PoolConfig;
  close(): Promise<void>;
}

/** Requests queue for the only connection, behind imports and vacuums. */
const CONNECTION_TIMEOUT_MS = 120_000;

/** Starts PostgreSQL (PGlite) in a worker thread, on files that no other process may open meanwhile. */
export async function startEmbeddedDatabase(directory: string): Promise<EmbeddedDatabase> {
  const folder = resolve(directory);
  const unlock = lockFolder(folder);
  const workerData: WorkerOptions = { folder: join(folder, 'postgres') };
  // Some of Node's flags, such as --input-type, would keep a thread from starting.
  const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData, execArgv: [] });

  let failure: unknown;
  worker.on('error', (error) => (failure = error));
  const exited = new Promise<void>((done) => worker.once('exit', () => done())).then(unlock);
  const ready = await Promise.race([
    once(worker, 'message').then(
      () => true,
      () => false,
    ),
    exited.then(() => false),
  ]);
  if (!ready) {
    await exited;
    throw new StartupError(`The embedded database in ${workerData.folder} cannot start: ${describe(failure)}`);
  }

  let closing = false;
  worker.once('exit', () => {
    // Uncaught on purpose: nothing works without the database, and a restart recovers it from its log.
    if (!closing) throw new Error(`The embedded database stopped unexpectedly: ${describe(failure)}`);
  });

  const stream = (): PortSocket => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ type: 'connect', port: port2 } satisfies WorkerRequest, [port2]);
    return new PortSocket(port1);
  };

  return {
    poolOptions: {
      stream,
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: CONNECTION_TIMEOUT_MS,
      user: 'postgres',
      database: 'postgres',
      // Stated, so that a PGSSLMODE meant for another program does not apply.
      ssl: false,
    },
    async close(): Promise<void> {
      if (!closing) worker.postMessage({ type: 'close' } satisfies WorkerRequest);
      closing = true;
      await exited;
      if (failure) throw new Error(`The embedded database did not close cleanly: ${describe(failure)}`);
    },
  };
}

function describe(failure: unknown): string {
  if (failure instanceof Error) return failure.message;
  return failure === undefined ? 'its thread ended' : JSON.stringify(failure);
}
