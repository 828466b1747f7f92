// The ranking and its statistics on a fully judged task of 14 runs, then on ten times its questions.
// --questions N sets the smaller size. Memory needs Linux.
import { parseArgs } from 'node:util';
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, enrol, memoryOf, percentile, seconds, sql, waitsDuring, withServer } from './lib/harness.js';

if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server.');
const { values } = parseArgs({ options: { questions: { type: 'string', default: '500' } } });

/** Two equal labels on each item of some questions, a quarter of them correct. Another salt gives other verdicts. */
const labelsOn = (questions, salt) => `
  INSERT INTO judgments (id, sequence, item_id, judge_id, role, value)
  SELECT gen_random_uuid(), ${salt}, i.id, j.id, 'judge',
    jsonb_build_object('class', NULL, 'label', CASE WHEN md5(i.key_hash || ${salt}) < '4' THEN 'correct' ELSE 'incorrect' END)
  FROM items i, judges j WHERE ${questions}`;

async function measure(questions) {
  return withServer(async (server) => {
    const pool = generatePool({ questions });
    await applyCampaign(server, pool.files);
    const campaign = `/api/campaigns/${pool.id}`;
    for (const login of ['judge-1', 'judge-2']) {
      await (await enrol(server, pool.id, login)).call('GET', `${campaign}/tasks/main/judging`);
    }
    await sql(server.databaseUrl, labelsOn('true', 1));
    await sql(server.databaseUrl, 'VACUUM ANALYZE');
    const timed = (path) => seconds(() => server.admin.call('GET', campaign + path));

    const first = await timed('/results');
    const rankings = [];
    const statistics = [];
    const waits = [];
    for (const question of ['Q1', 'Q2', 'Q3', 'Q5', 'Q6']) {
      await sql(server.databaseUrl, labelsOn(`i.question = '${question}'`, 2));
      rankings.push(await timed('/results'));
      const testing = timed('/results/statistics?task=main');
      waits.push(...(await waitsDuring(server, testing)));
      statistics.push(await testing);
    }
    console.error(`${questions} questions: ${pool.stats.items} items, two labels each`);
    return {
      'first ranking, s': first,
      'ranking after a verdict, s': percentile(rankings, 0.5),
      'intervals and tests, s': percentile(statistics, 0.5),
      'another request meanwhile: worst wait, s': Math.max(...waits) / 1000,
      'server, peak MB': await memoryOf(server),
    };
  });
}

const sizes = [1, 10].map((times) => times * Number(values.questions));
const small = await measure(sizes[0]);
console.error(small);
const large = await measure(sizes[1]);
const rounded = (value) => Number(value.toPrecision(3));
console.table(
  Object.keys(small).map((figure) => ({
    figure,
    [`${sizes[0]} questions (baseline)`]: rounded(small[figure]),
    [`${sizes[1]} questions`]: rounded(large[figure]),
    ratio: rounded(large[figure] / small[figure]),
  })),
);
