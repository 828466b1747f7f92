import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

function stop(pid) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Removes what the shared servers leave. */
export default async function tearDown() {
  const folder = process.env.TEST_FOLDER;
  if (!existsSync(folder)) return;
  for (const name of readdirSync(folder).filter((one) => one.endsWith('.json'))) {
    const { pid, parent, databaseUrl } = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    // Those of Jest's workers ended with them.
    if (parent === process.pid) stop(pid);
    if (!databaseUrl) continue;
    const client = new pg.Client(process.env.TEST_DATABASE_URL);
    await client.connect();
    await client.query(`DROP DATABASE ${new URL(databaseUrl).pathname.slice(1)} WITH (FORCE)`);
    await client.end();
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
