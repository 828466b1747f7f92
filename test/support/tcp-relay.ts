import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort } from './program.js';

/** Stands between a server and its database, as a network that can fail. */
export async function relayTo(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const port = await freePort();
  const sockets = new Set<Socket>();
  let silent = false;
  const server = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => silent || to.write(bytes));
      from.on('error', () => undefined).on('close', () => (sockets.delete(from), to.destroy()));
    }
  });
  const refuse = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const mend = async () => {
    refuse();
    silent = false;
    await once(server.listen(port, '127.0.0.1'), 'listening');
  };
  await mend();
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${port}` }).href,
    refuse,
    mend,
    goSilent: () => (silent = true),
  };
}
