// The organizer's home page and judging dashboard on a fully judged pool of EQueR's size, against scoring it once.
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, enrol, percentile, sql, withServer } from './lib/harness.js';

if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server.');

/** Two labels on the items of some questions, which differ on about one item in 16. */
const labelsOn = (questions) => `
  INSERT INTO judgments (id, sequence, item_id, judge_id, role, value, milliseconds)
  SELECT gen_random_uuid(), 1, i.id, j.id, 'judge',
    jsonb_build_object('class', NULL, 'label', CASE WHEN i.key_hash < 'A' OR md5(i.key_hash) < '1' AND u.login = 'judge-1' THEN 'correct' ELSE 'incorrect' END), 4000
  FROM items i, judges j JOIN users u ON u.id = j.user_id WHERE ${questions}`;

await withServer(async (server) => {
  const pool = generatePool({ questions: 500 });
  await applyCampaign(server, pool.files);
  const campaign = `/api/campaigns/${pool.id}`;
  for (const login of ['judge-1', 'judge-2']) {
    await (await enrol(server, pool.id, login)).call('GET', `${campaign}/tasks/main/judging`);
  }
  await sql(server.databaseUrl, `${labelsOn('true')}; ANALYZE`);

  async function timed(path) {
    const start = performance.now();
    await server.admin.call('GET', campaign + path);
    return performance.now() - start;
  }
  /** The median of three loads, each after new labels on one question, as while judges are at work. */
  async function whileJudging(path) {
    const times = [];
    for (const question of ['Q1', 'Q2', 'Q3']) {
      await sql(server.databaseUrl, labelsOn(`i.question = '${question}'`));
      times.push(await timed(path));
    }
    return percentile(times, 0.5);
  }

  const times = {
    'scoring the task (baseline)': await timed('/results'),
    'home page, first load': await timed('/overview'),
    'home page': await whileJudging('/overview'),
    dashboard: await whileJudging('/tasks/main/judging/progress'),
  };
  const [baseline] = Object.values(times);
  console.log(`${pool.stats.items} items, two labels each`);
  console.table(
    Object.entries(times).map(([page, ms]) => ({
      page,
      ms: Math.round(ms),
      ratio: Number((ms / baseline).toFixed(2)),
    })),
  );
});
