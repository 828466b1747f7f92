import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { tablesOf } from '../support/backup-file.js';
import { ok } from '../support/client.js';
import { useServer } from '../support/server.js';

/** Version 0.1.0 imported and published its six example campaigns, gave these scores, and wrote this backup. */
const BACKUP = 'test/compatibility/data/examples.jsonl.gz';
const SCORES = JSON.parse(readFileSync('test/compatibility/data/examples-scores.json', 'utf8'));
const server = useServer({ backup: BACKUP });

function scoreLines({ tasks }) {
  const runs = tasks.flatMap((task) => task.runs.map((run) => ({ ...run, task: task.id })));
  return runs.flatMap(({ task, name, scores }) =>
    scores
      .filter(({ subset }) => subset === 'all')
      .map(({ unit, measure, value, upper }) =>
        [task, name, unit, measure, value?.toFixed(9), upper?.toFixed(9)].join(' '),
      ),
  );
}

/** The stories have votes on two prompts out of three. Their live means are ranges, which allow for the third. */
function withAwaitedVotes(line: string) {
  const [task, name, unit, measure, value] = line.split(' ');
  if (!/win_rate|approval/.test(measure)) return line;
  // Undoes the rounding: a run has 48 votes, each worth 0, a half or 1.
  const earned = (2 * Math.round(Number(value) * 96)) / 96;
  return [task, name, unit, measure, (earned / 3).toFixed(9), ((earned + 1) / 3).toFixed(9)].join(' ');
}

test.each(Object.keys(SCORES))('%s keeps its live and published scores', async (id) => {
  const linesOf = async (query: string) =>
    scoreLines(await ok(server.admin.get(`/api/campaigns/${id}/results${query}`))).sort();
  expect(await linesOf('?publication=1')).toEqual(SCORES[id]);
  expect(await linesOf('')).toEqual(SCORES[id].map(withAwaitedVotes));
});

test('every vote and error tag keeps its answers', async () => {
  const votes = tablesOf(readFileSync(BACKUP)).judgments.filter(({ answers }) => answers !== null);
  const { judgments } = tablesOf((await server.admin.get('/api/backup')).bytes);
  const values = new Map(judgments.map(({ id, value }) => [id, JSON.parse(value)]));
  expect(votes.length).toBeGreaterThan(10);
  expect(votes.map(({ id }) => values.get(id))).toEqual(votes.map(({ answers }) => ({ answers: JSON.parse(answers) })));
});

test('a stored publication still opens down to its votes', async () => {
  const results = '/api/campaigns/stories-demo/results';
  const { runs } = (await ok(server.admin.get(`${results}?publication=1`))).tasks[0];
  const { id } = runs.find(({ name }) => name === 'planner');
  const { verdicts } = await ok(server.admin.get(`${results}/runs/${id}/judgments?publication=1&question=S1`));
  expect(verdicts.map(({ against, judgments }) => [...against, judgments.length]).sort()).toEqual([
    ['drafter', 3],
    ['rambler', 3],
  ]);
});

/** By task, in its latest publication. */
function latestVerdicts(backup: Buffer) {
  const stored = tablesOf(backup).published_tasks.sort((a, b) => a.number - b.number);
  return new Map(stored.map((row) => [row.task_id, JSON.parse(row.verdicts)]));
}

test('a new publication names its verdicts as the stored one did, so that changes can be counted', async () => {
  for (const id of Object.keys(SCORES)) {
    await ok(
      server.admin.post(`/api/campaigns/${id}/publications`, {
        note: 'Again',
        despiteMissingVerdicts: true,
        despiteOpenAppeals: true,
      }),
    );
  }
  const before = latestVerdicts(readFileSync(BACKUP));
  expect(before.size).toBeGreaterThanOrEqual(6);
  expect(latestVerdicts((await server.admin.get('/api/backup')).bytes)).toEqual(before);
});
