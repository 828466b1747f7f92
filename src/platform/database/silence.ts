import pg, { type Pool, type PoolClient } from 'pg';
import { logger } from '../logger.js';
import { repeat } from '../periodic.js';

const SUSPECT_AFTER_MS = 5000;
const PROBE_MS = 10_000;

/** A refusal is an answer too. */
async function answers(connectionString: string): Promise<boolean> {
  const probe = new pg.Client({ connectionString, connectionTimeoutMillis: PROBE_MS }).on('error', () => undefined);
  try {
    await probe.connect();
    void probe.end();
    return true;
  } catch (error) {
    return error instanceof pg.DatabaseError;
  }
}

/**
 * When a network drops packets without a word, pg waits for ever. A time limit on statements would also end the long
 * ones that are sound, so a new connection tells the two apart. Returns the function that ends the watch.
 */
export function watchForSilence(pool: Pool, connectionString: string): () => void {
  const busySince = new Map<PoolClient, number>();
  pool.on('acquire', (client) => busySince.set(client, performance.now()));
  pool.on('release', (_, client) => busySince.delete(client));
  const stop = repeat('the watch on the database', 2000, async () => {
    const suspects = [...busySince].filter(([, since]) => performance.now() - since > SUSPECT_AFTER_MS);
    if (suspects.length === 0 || (await answers(connectionString))) return;
    if (!suspects.some(([client, since]) => busySince.get(client) === since)) return;
    logger.warn('the database does not answer: its connections are dropped');
    for (const client of busySince.keys()) (client as unknown as pg.Client).connection.stream.destroy();
  });
  return () => void stop();
}
