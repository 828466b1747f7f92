// With 50 judges at once on PostgreSQL: the time to save a label, against a bare insert, on two sizes of pool.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, enrol, percentile, sql, withServer } from './lib/harness.js';

const JUDGES = 50;
const ROUNDS = 4;
const LABELS_A_ROUND = 20;
const program = [fileURLToPath(new URL('lib/server-with-bare-insert.js', import.meta.url))];

if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server.');

async function timed(times, work) {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

async function measure(server, questions) {
  const pool = generatePool({ questions });
  await applyCampaign(server, pool.files);
  await sql(server.databaseUrl, 'CREATE TABLE bare_labels (id uuid PRIMARY KEY, item uuid, label text); ANALYZE');
  const judging = `/api/campaigns/${pool.id}/tasks/main/judging`;
  const times = { warmUp: [], bare: [], label: [], claim: [] };
  const desks = [];
  for (let n = 1; n <= JUDGES; n++) {
    const judge = await enrol(server, pool.id, `judge-${n}`);
    const { sheet } = await timed(times.claim, () => judge.call('POST', `${judging}/claim`, {}));
    desks.push({ judge, items: sheet.items, sent: 0 });
  }

  // No judge pauses to think, so the server is saturated. The two kinds of request alternate, to share any drift.
  const round = (path, into) =>
    Promise.all(
      desks.map(async (desk) => {
        for (let n = 0; n < LABELS_A_ROUND; n++) {
          const { id: item } = desk.items[(path === '/api/bare-insert' ? n : desk.sent++) % desk.items.length];
          const labels = [{ id: randomUUID(), item, label: 'incorrect', sequence: Date.now() }];
          const reply = await timed(into, () => desk.judge.call('POST', path, { labels }));
          if (reply.saved?.[0].counted === false) throw new Error('A label did not count.');
        }
      }),
    );
  for (let n = 0; n <= ROUNDS; n++) {
    await round('/api/bare-insert', n === 0 ? times.warmUp : times.bare);
    await round(`${judging}/labels`, n === 0 ? times.warmUp : times.label);
  }
  const [bare, label] = [times.bare, times.label].map((values) => percentile(values, 0.95));
  return {
    questions,
    items: pool.stats.items,
    'bare insert p95, ms': Math.round(bare),
    'label p95, ms': Math.round(label),
    'ratio (at most 5)': Number((label / bare).toFixed(2)),
    'next question, median ms': Math.round(percentile(times.claim, 0.5)),
  };
}

const results = [];
for (const questions of [50, 500]) results.push(await withServer((server) => measure(server, questions), { program }));
console.table(results);
