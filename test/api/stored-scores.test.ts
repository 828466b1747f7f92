import { beforeAll, describe, expect, test } from '@jest/globals';
import pg from 'pg';
import { LOIRE, run } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { onPostgres, useSharedServer } from '../support/server.js';

const server = useSharedServer();

let fixture: Awaited<ReturnType<typeof judgedCampaign>>;
let taskId: string;
beforeAll(async () => {
  fixture = await judgedCampaign(server);
  const sql = 'SELECT t.id FROM tasks t JOIN campaigns c ON c.id = campaign_id WHERE c.slug = $1';
  [{ id: taskId }] = await server.sql(sql, [fixture.campaign.id]);
});

const mrr = async () => (await fixture.campaign.score('zebra')).value;
const results = async (query = '') => (await ok(server.admin.get(`${fixture.campaign.path}/results${query}`))).tasks[0];

async function decide(answer: string, label: string) {
  const sql = `SELECT id FROM items WHERE task_id = $1 AND content ->> 'answer' = $2`;
  const [item] = await server.sql(sql, [taskId, answer]);
  await ok(fixture.campaign.label(fixture.adjudicator, item, label, { comment: 'See D1.' }, 'adjudication'));
}

/** The rows of judged responses that `change` writes, as "run question". PostgreSQL gives a rewritten row a new xmin. */
async function rowsWrittenBy(change: () => Promise<unknown>) {
  const versions = async () => {
    await results();
    return server.sql(
      `SELECT name || ' ' || question AS row, j.xmin::text AS version
       FROM judged_responses j JOIN runs r ON r.id = run_id WHERE r.task_id = $1`,
      [taskId],
    );
  };
  const before = new Map((await versions()).map(({ row, version }) => [row, version]));
  await change();
  const written = (await versions()).filter(({ row, version }) => before.get(row) !== version);
  return written.map(({ row }) => row).sort();
}

test('a verdict rewrites the responses that it is about, and no other', async () => {
  expect(await mrr()).toBe(0);
  expect(await rowsWrittenBy(() => decide('Holland', 'inexact'))).toEqual(['zebra Q2']);
  expect(await rowsWrittenBy(() => decide('Loire', 'correct'))).toEqual(['aardvark Q1', 'zebra Q1']);
  expect(await mrr()).toBe(1 / 3);
});

test('a new run is judged alone', async () => {
  const { campaign, ours } = fixture;
  await ok(server.admin.post(`${campaign.task}/open`, { confirm: true }));
  const written = await rowsWrittenBy(() => campaign.submit(ours, 'yak.tsv', run(LOIRE)));
  expect(written).toEqual(['yak Q1', 'yak Q2', 'yak Q3', 'yak Q4']);
  expect((await campaign.score('yak')).value).toBe(1 / 3);
});

test('statistics are computed once for a state of the scores, however many ask at once', async () => {
  const ask = () => ok(server.admin.get(`${fixture.campaign.path}/results/statistics?task=main`));
  const storedBy = async () =>
    (await server.sql(`SELECT xmin::text FROM analyses WHERE task_id = $1 AND name = 'statistics'`, [taskId]))[0].xmin;
  const valueIn = ({ tables }) =>
    tables.find(({ measure }) => measure === 'mrr').runs.find(({ id }) => id === fixture.ourRun.id).value;

  const replies = await Promise.all([ask(), ask(), ask()]);
  expect(replies.map(valueIn)).toEqual([1 / 3, 1 / 3, 1 / 3]);
  const first = await storedBy();
  await ask();
  expect(await storedBy()).toBe(first);

  await decide('Loire', 'incorrect');
  expect(valueIn(await ask())).toBe(0);
  await decide('Loire', 'correct');
});

test('scores that other code stored are computed again', async () => {
  await results();
  await server.sql(`UPDATE run_scores SET scores = '[]' WHERE task_id = $1`, [taskId]);
  await server.sql(`UPDATE task_scores SET code = 'of an earlier release' WHERE task_id = $1`, [taskId]);
  expect(await mrr()).toBe(1 / 3);
});

describe('palmares verify', () => {
  const verify = (...options: string[]) =>
    palmares(['verify', fixture.campaign.id, ...options], {
      env: { PALMARES_URL: server.url, PALMARES_TOKEN: server.adminToken },
    });
  const OF_ZEBRA = `run_id = (SELECT id FROM runs WHERE task_id = $1 AND name = 'zebra')`;

  test('finds nothing wrong with scores that were updated step by step', async () => {
    await decide('Holland', 'correct');
    const { code, stdout } = await verify('--json');
    expect(JSON.parse(stdout).tasks).toMatchObject([{ campaign: fixture.campaign.id, task: 'main', same: true }]);
    expect(code).toBe(0);
  });

  test.each([
    ['a verdict', `UPDATE judged_responses SET responses = '[]' WHERE ${OF_ZEBRA} AND question = 'Q2'`, 'question Q2'],
    ['a score', `UPDATE run_scores SET scores = '[]' WHERE ${OF_ZEBRA}`, 'the scores of zebra (Lutèce)'],
    [
      'a value',
      `UPDATE run_values SET content = (
         SELECT content FROM run_values JOIN runs r ON r.id = run_id WHERE r.task_id = $1 AND name = 'aardvark')
       WHERE ${OF_ZEBRA}`,
      'question Q1',
    ],
    [
      'a count',
      `DELETE FROM question_counts WHERE task_id = $1 AND question = 'Q4' AND topic = 'labels'`,
      'question Q4',
    ],
    [
      'a count of the adjudicator’s list',
      `DELETE FROM question_counts WHERE task_id = $1 AND question = 'Q4' AND topic = 'queue'`,
      'question Q4',
    ],
    ['a total of items', `UPDATE task_counts SET count = count + 1 WHERE task_id = $1 AND topic = 'stage'`, 'totals'],
    ['a total of labels', `DELETE FROM task_counts WHERE task_id = $1 AND topic = 'labels'`, 'totals'],
    ['a question', `DELETE FROM judged_questions WHERE task_id = $1 AND question = 'Q3'`, 'the list of questions'],
  ])('names %s that was spoiled, and --rebuild mends it', async (_, spoil, named) => {
    await server.sql(spoil, [taskId]);
    expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringContaining(named) });
    expect(await verify('--rebuild')).toMatchObject({ code: 0 });
    expect(await mrr()).toBe(1 / 3);
  });
});

// The embedded database has one connection, so a test cannot hold a lock there while the server works.
if (onPostgres) {
  test('while an update is held up, a page gets the last figures marked so, and a script waits for the new ones', async () => {
    expect(await results('?wait=false')).toMatchObject({ updating: false });
    const holder = new pg.Client(server.databaseUrl);
    await holder.connect();
    let waiting;
    try {
      await holder.query('BEGIN');
      await holder.query('SELECT FROM task_scores WHERE task_id = $1 FOR UPDATE', [taskId]);
      await decide('Loire', 'incorrect');
      waiting = mrr();
      const { updating, runs } = await results('?wait=false');
      const { scores } = runs.find(({ name }) => name === 'zebra');
      expect([updating, scores.find(({ measure }) => measure === 'mrr').value]).toEqual([true, 1 / 3]);
    } finally {
      await holder.end();
    }
    expect(await waiting).toBe(0);
  });
}
