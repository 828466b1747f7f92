import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

/** Removes what the shared servers leave. Their processes end with the Jest process that started them. */
export default async function tearDown() {
  const folder = process.env.TEST_FOLDER;
  if (!existsSync(folder)) return;
  for (const name of readdirSync(folder).filter((one) => one.endsWith('.json'))) {
    const { databaseUrl } = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    if (!databaseUrl) continue;
    const client = new pg.Client(process.env.TEST_DATABASE_URL);
    await client.connect();
    await client.query(`DROP DATABASE ${new URL(databaseUrl).pathname.slice(1)} WITH (FORCE)`);
    await client.end();
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
