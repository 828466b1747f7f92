import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openDurableEngine } from './durable-engine.js';
import { RequestBuffer } from './request-buffer.js';

export interface WorkerOptions {
  folder: string;
}

export type WorkerRequest = { type: 'connect'; port: MessagePort } | { type: 'close' };

const ERROR_RESPONSE = 'E'.charCodeAt(0);

if (!parentPort) throw new Error('This module runs in a worker thread.');
const engine = await openDurableEngine((workerData as WorkerOptions).folder);

let work = Promise.resolve();
let connections = Promise.resolve();

/** Runs one step at a time. A failure is left unhandled, which ends the thread and alerts its parent. */
function enqueue(step: () => Promise<void>): void {
  work = work.then(step);
}

/** PGlite has one session, so a connection is served only after the one before it has ended. */
function accept(port: MessagePort): void {
  const closed = new Promise((done) => port.once('close', done));
  connections = connections.then(async () => {
    const buffer = new RequestBuffer();
    port.on('message', (bytes: Uint8Array) => {
      const requests = buffer.add(bytes);
      if (requests) enqueue(() => answer(port, requests));
    });
    await closed;
    enqueue(resetSession);
  });
}

async function answer(port: MessagePort, requests: Uint8Array): Promise<void> {
  const parts: Buffer[] = [];
  await engine.execProtocolRawStream(requests, { onRawData: (bytes) => parts.push(Buffer.from(bytes)) });
  const reply = Buffer.concat(parts);
  port.postMessage(reply);
  // A server's process would end here. PGlite carries on instead, and spins for ever on the next statement.
  const fatal = fatalErrorIn(reply);
  if (fatal !== null) throw new Error(fatal);
}

function fatalErrorIn(reply: Buffer): string | null {
  for (let start = 0; start + 5 <= reply.length; start += 1 + reply.readUInt32BE(start + 1)) {
    if (reply[start] !== ERROR_RESPONSE) continue;
    const fields = reply.toString('utf8', start + 5, start + 1 + reply.readUInt32BE(start + 1)).split('\0');
    if (fields.includes('VPANIC') || fields.includes('VFATAL'))
      return fields.find((one) => one[0] === 'M')?.slice(1) ?? '';
  }
  return null;
}

/** What a server does when its client leaves. */
async function resetSession(): Promise<void> {
  if (engine.isInTransaction()) await engine.exec('ROLLBACK');
  await engine.exec('DISCARD ALL');
}

async function close(): Promise<void> {
  await resetSession();
  await engine.close();
  // Ends this thread only.
  process.exit(0);
}

parentPort.on('message', (request: WorkerRequest) => {
  if (request.type === 'connect') accept(request.port);
  else enqueue(close);
});
parentPort.postMessage('ready');
