import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StartupError } from '../platform/startup-error.js';

/** Node's own 5 minutes would cut off a large file sent in one request. Headers must still come within a minute. */
const REQUEST_MILLISECONDS = 6 * 3_600_000;
/** Longer than a proxy keeps an idle connection, so that it never sends a request into one that is closing. */
const KEEP_ALIVE_MILLISECONDS = 65_000;

export async function listen(server: Server, port: number, host: string): Promise<string> {
  server.requestTimeout = REQUEST_MILLISECONDS;
  server.keepAliveTimeout = KEEP_ALIVE_MILLISECONDS;
  try {
    await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, host, resolve));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'another program uses it. Choose another with --port' : message;
    throw new StartupError(`Cannot listen on ${host}, port ${port}: ${cause}.`);
  }
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
}

/** Takes no new connection, and lets the requests under way finish, for a time. */
export async function drain(server: Server, graceMilliseconds: number): Promise<void> {
  if (!server.listening) return;
  server.prependListener('request', (_, response: ServerResponse) => response.setHeader('Connection', 'close'));
  const closed = new Promise((resolve) => server.close(resolve));
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  const limit = setTimeout(() => server.closeAllConnections(), graceMilliseconds);
  await closed;
  clearInterval(sweep);
  clearTimeout(limit);
}
