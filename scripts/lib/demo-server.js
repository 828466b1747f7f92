import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAIN, root, ScriptError } from './commands.js';

/** Calls `use` with a new demo server's address, its data folder and what it printed, then removes the server and its data. */
export async function withDemoServer(use) {
  const data = await mkdtemp(join(tmpdir(), 'palmares-demo-'));
  // No setting is inherited: DATABASE_URL could name a real campaign's database.
  const server = spawn(process.execPath, [MAIN, 'serve', '--demo', '--port', '0', '--data', data], {
    cwd: root,
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  const stop = () => server.kill();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    const ready = new Promise((resolve, reject) => {
      let output = '';
      server.stdout.on('data', (chunk) => {
        output += chunk;
        const url = /ready at (\S+)\n/.exec(output)?.[1];
        if (url) resolve({ url, output, data });
      });
      server.once('close', () => reject(new ScriptError('The demo server stopped: the cause is above.')));
    });
    return await use(await ready);
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    stop();
    await closed;
    await rm(data, { recursive: true, force: true });
  }
}
