import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { LOIRE, run, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { eventually, ok } from '../support/client.js';
import { onPostgres, useServer } from '../support/server.js';

const server = useServer({ env: { PALMARES_JOB_SILENCE_SECONDS: '3' }, expectedErrors: /a job failed/ });

/** Repeats a request until the server dies. */
async function untilKilled(request: (round: number) => Promise<void>) {
  try {
    for (let round = 0; ; round++) await request(round);
  } catch (error) {
    if (error.message !== 'fetch failed' && error.message !== 'terminated') throw error;
  }
}

describe('after kill -9', () => {
  test('every acknowledged run and label is there, and no run stays unchecked', async () => {
    const campaign = await TestCampaign.create(server, { task: { runs_per_team: 1000 } });
    const [team, judge] = [await campaign.join('participant', 'one'), await campaign.join('judge')];
    await campaign.submit(team, 'first.tsv', run(LOIRE));
    const [item] = (await campaign.claim(judge)).sheet.items;
    const runs = new Map<string, string>();
    const labels: string[] = [];

    for (let life = 0; life < 3; life++) {
      const target = { runs: runs.size + 5, labels: labels.length + 10 };
      const traffic = [
        untilKilled(async (round) => {
          const content = run(['Q1', 1, 'D1', `answer ${life} ${round}`, 'The Loire']);
          runs.set((await ok(team.upload(`${campaign.task}/runs`, `run-${life}-${round}.tsv`, content))).id, content);
        }),
        untilKilled(async () => {
          const id = randomUUID();
          await ok(campaign.label(judge, item, 'correct', { id }));
          labels.push(id);
        }),
      ];
      await eventually(async () => runs.size >= target.runs && labels.length >= target.labels, Boolean);
      await server.kill('SIGKILL');
      await Promise.all(traffic);
      await server.start();
    }

    for (const [id, content] of runs) {
      expect(await campaign.checked(team, id)).toMatchObject({ status: 'accepted', responses: 1 });
      expect((await team.get(`${campaign.task}/runs/${id}/file`)).text).toBe(content);
    }
    expect(await server.sql('SELECT id FROM judgments WHERE id = ANY ($1)', [labels])).toHaveLength(labels.length);
  });
});

describe('a check that breaks down', () => {
  test('ends as failed with its cause, and costs the team no upload', async () => {
    const campaign = await TestCampaign.create(server, { task: { runs_per_team: 1 } });
    const team = await campaign.join('participant', 'one');
    await server.sql(`ALTER TABLE responses ADD CONSTRAINT planted_fault CHECK (answer <> 'fault')`);
    const failed = await campaign.submit(team, 'first.tsv', run(LOIRE.with(3, 'fault')));
    expect(failed).toMatchObject({
      status: 'failed',
      problems: [{ message: expect.stringContaining('planted_fault') }],
    });
    expect((await campaign.submit(team, 'second.tsv', run(LOIRE))).status).toBe('accepted');
  });
});

if (!onPostgres) {
  test('a second server refuses the embedded database’s folder', async () => {
    const second = await palmares(['serve', '--port', '0', '--data', server.dataFolder], { env: server.environment });
    expect([second.code, second.stderr]).toEqual([1, expect.stringContaining(server.dataFolder)]);
    expect((await server.admin.get('/api/health')).status).toBe(200);
  });
}
