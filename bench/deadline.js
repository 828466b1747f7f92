// The last 30 s before a deadline: 100 teams upload full-size runs while 50 judges work on an earlier task.
// Usage: node bench/deadline.js [--one-process]. By default a server and a worker run, as in docker-compose.yml.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Program } from '../test/support/program.js';
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, CLI, enrol, percentile, sql, withServer } from './lib/harness.js';
import { seeded } from './lib/random.js';

const TEAMS = 100;
const JUDGES = 50;
const WINDOW_MS = 30_000;
const QUOTA = 2;
const JUDGING = '/api/campaigns/pool/tasks/main/judging';
const OPEN = '/api/campaigns/open/tasks/main';
const oneProcess = process.argv.includes('--one-process');
const random = seeded(9);

if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server.');

/** A label about every second, and the next question when one is done. Each request is timed into `clock.times`. */
async function judge(caller, clock) {
  const timed = async (path, body) => {
    const start = performance.now();
    const { times } = clock;
    const reply = await caller.call('POST', `${JUDGING}/${path}`, body);
    times.push(performance.now() - start);
    return reply;
  };
  while (!clock.over) {
    const { sheet } = await timed('claim', {});
    for (const { id: item } of sheet.items.filter(({ mine }) => !mine)) {
      await sleep(500 + 1000 * random.next());
      if (clock.over) return;
      assert.ok((await timed('labels', { labels: [{ id: randomUUID(), item, label: 'incorrect' }] })).saved[0].counted);
    }
  }
}

async function upload(team, name, run) {
  const headers = { ...team.headers, 'content-type': 'multipart/form-data; boundary=part' };
  const sent = request(`${team.url}${OPEN}/runs`, { method: 'POST', headers, agent: false });
  const start = Date.now();
  const left = once(sent, 'finish').then(Date.now);
  sent.write(`--part\r\nContent-Disposition: form-data; name="file"; filename="${name}.tsv"\r\n\r\n`);
  sent.write(run);
  const [response] = await once(sent.end('\r\n--part--\r\n'), 'response');
  return { ...JSON.parse(await text(response)), http: response.statusCode, left: await left, wait: Date.now() - start };
}

async function prepare(server) {
  const pool = generatePool({ questions: 500 });
  await applyCampaign(server, pool.files);
  const task = {
    id: 'main',
    corpus: 'corpus.jsonl',
    questions: 'questions.tsv',
    schedule: { questions: '2020-01-01 09:00' },
  };
  await applyCampaign(server, {
    ...pool.files,
    'campaign.yaml': JSON.stringify({ format: 1, id: 'open', language: 'fr', tasks: [task] }),
  });
  const judges = [];
  const teams = [];
  for (let n = 1; n <= JUDGES; n++) judges.push(await enrol(server, 'pool', `judge-${n}`));
  for (let n = 1; n <= TEAMS; n++) teams.push(await enrol(server, 'open', `team-${n}`, 'participant'));
  await sql(server.databaseUrl, 'VACUUM ANALYZE');
  const runs = Object.entries(pool.files).flatMap(([name, run]) => (name.startsWith('run-') ? Buffer.from(run) : []));
  return { judges, teams, runs, responses: pool.stats.responses / runs.length };
}

/** More and more as the end nears, the last half a second before it. Every tenth team sends three runs at once. */
function rush(teams, runs, deadline) {
  return Promise.all(
    teams.map(async (team, at) => {
      await sleep(deadline - Date.now() - 500 - (WINDOW_MS - 500) * (1 - Math.sqrt(at / (TEAMS - 1))));
      const names = at % 10 === 0 ? ['a', 'b', 'c'] : ['a'];
      return Promise.all(names.map((name) => upload(team, name, random.pick(runs))));
    }),
  );
}

async function measure(server) {
  const { judges, teams, runs, responses } = await prepare(server);
  const clock = { times: [] };
  const phase = async (work) => {
    const times = (clock.times = []);
    await work();
    return times;
  };
  const judging = Promise.all(judges.map((caller) => sleep(10_000 * random.next()).then(() => judge(caller, clock))));
  await sleep(20_000);
  const quiet = await phase(() => sleep(WINDOW_MS));

  const deadline = Math.ceil(Date.now() / 1000) * 1000 + WINDOW_MS + 1000;
  const dates = {
    corpus: null,
    questions: '2020-01-01 09:00',
    deadline: new Date(deadline).toISOString(),
    confirm: true,
  };
  await server.admin.call('PUT', `${OPEN}/schedule`, dates);
  let uploads;
  const peak = await phase(async () => (uploads = await rush(teams, runs, deadline)));
  const backlog = await phase(async () => {
    while ((await sql(server.databaseUrl, `SELECT FROM runs WHERE status = 'checking'`)).length > 0) await sleep(1000);
  });
  const checkedAfter = (Date.now() - deadline) / 1000;
  clock.over = true;
  await judging;

  assert.ok(
    uploads.flat().every(({ left }) => left < deadline),
    'This machine could not send every upload in time.',
  );
  for (const own of uploads) {
    const expected = own.map((_, at) => (at < QUOTA ? 202 : 'quota-reached'));
    assert.deepEqual(own.map(({ http, code }) => code ?? http).sort(), expected);
  }
  const admitted = uploads.flat().filter(({ http }) => http === 202);
  const stored = await server.admin.call('GET', `${OPEN}/runs`);
  assert.deepEqual(
    stored.map(({ id, status }) => `${id} ${status}`).sort(),
    admitted.map(({ id }) => `${id} accepted`).sort(),
  );

  console.log(`${admitted.length} runs of ${responses} responses count. No request failed, and no quota is exceeded.`);
  console.log(
    `An upload's answer, p95: ${percentile(
      admitted.map(({ wait }) => wait),
      0.95,
    )} ms.`,
  );
  console.log(`The last run was checked ${Math.round(checkedAfter)} s after the deadline.`);
  const row = (times) => ({
    requests: times.length,
    'median, ms': Math.round(percentile(times, 0.5)),
    'p95, ms': Math.round(percentile(times, 0.95)),
    'p95 against quiet (at most 3)': Number((percentile(times, 0.95) / percentile(quiet, 0.95)).toFixed(2)),
  });
  console.table({ 'judges, quiet': row(quiet), 'in the last 30 s': row(peak), 'until all are checked': row(backlog) });
}

await withServer(
  async (server) => {
    const env = { DATABASE_URL: server.databaseUrl };
    const worker = new Program(['worker', '--data', join(server.folder, 'data')], env, {
      command: [process.execPath, CLI],
    });
    try {
      if (!oneProcess) await worker.start();
      await measure(server);
    } finally {
      await worker.kill();
    }
  },
  { program: [CLI, 'serve', ...(oneProcess ? [] : ['--no-jobs'])] },
);
