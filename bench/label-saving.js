// With 50 judges at once on PostgreSQL: the time to save a label, against a bare insert, on two sizes of pool.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, enrol, percentile, sql, withServer } from './lib/harness.js';

const JUDGES = 50;
const WARM_UP_ROUNDS = 4;
const ROUNDS = 8;
const LABELS_A_ROUND = 10;
const program = [fileURLToPath(new URL('lib/server-with-bare-insert.js', import.meta.url))];

if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server.');

async function timed(times, work) {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

async function prepare(server, questions) {
  const pool = generatePool({ questions });
  await applyCampaign(server, pool.files);
  await sql(server.databaseUrl, 'CREATE TABLE bare_labels (id uuid PRIMARY KEY, item uuid, label text)');
  const sessions = [];
  for (let n = 1; n <= JUDGES; n++) sessions.push({ judge: await enrol(server, pool.id, `judge-${n}`), sent: 0 });
  const judging = `/api/campaigns/${pool.id}/tasks/main/judging`;
  return { server, items: pool.stats.items, judging, sessions, times: { bare: [], label: [], claim: [] } };
}

/** No judge pauses to think, so the server is saturated. */
function round({ sessions }, path, into) {
  return Promise.all(
    sessions.map(async (session) => {
      for (let n = 0; n < LABELS_A_ROUND; n++) {
        const { id: item } = session.items[(path === '/api/bare-insert' ? n : session.sent++) % session.items.length];
        const labels = [{ id: randomUUID(), item, label: 'incorrect', sequence: Date.now() }];
        const reply = await timed(into, () => session.judge.call('POST', path, { labels }));
        if (reply.saved?.[0].counted === false) throw new Error('A label did not count.');
      }
    }),
  );
}

/** A shared machine's speed drifts from one minute to the next, so the pools take turns, and swap who goes first. */
async function measure(pools) {
  const inTurn = (n) => (n % 2 === 0 ? pools : pools.toReversed());
  for (const { server } of pools) await sql(server.databaseUrl, 'ANALYZE');
  for (let n = 0; n < JUDGES; n++) {
    for (const { sessions, judging, times } of inTurn(n)) {
      const { sheet } = await timed(times.claim, () => sessions[n].judge.call('POST', `${judging}/claim`, {}));
      sessions[n].items = sheet.items;
    }
  }
  for (let n = 0; n < WARM_UP_ROUNDS + ROUNDS; n++) {
    for (const pool of inTurn(n)) {
      const { bare, label } = n < WARM_UP_ROUNDS ? { bare: [], label: [] } : pool.times;
      await round(pool, '/api/bare-insert', bare);
      await round(pool, `${pool.judging}/labels`, label);
    }
  }
}

function report(pools) {
  const figures = pools.map(({ times }) => ({
    'bare insert p95, ms': percentile(times.bare, 0.95),
    'label p95, ms': percentile(times.label, 0.95),
    'ratio (at most 5)': percentile(times.label, 0.95) / percentile(times.bare, 0.95),
    'label median, ms': percentile(times.label, 0.5),
    'next question, median ms': percentile(times.claim, 0.5),
  }));
  const [small, large] = figures;
  const row = (valueOf) => Object.fromEntries(Object.keys(small).map((key) => [key, Number(valueOf(key).toFixed(2))]));
  console.table({
    [`${pools[0].items} items`]: row((key) => small[key]),
    [`${pools[1].items} items`]: row((key) => large[key]),
    growth: row((key) => large[key] / small[key]),
  });
}

const withPool = (questions, work) => withServer(async (server) => work(await prepare(server, questions)), { program });

await withPool(50, (small) =>
  withPool(500, async (large) => {
    console.log('Both pools are loaded. Measuring.');
    await measure([small, large]);
    report([small, large]);
  }),
);
