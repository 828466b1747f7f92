import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { inSeconds, LOIRE, run, TestCampaign } from '../support/campaign.js';
import { type Client, formWith, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const HOUR = 3600;

async function whatATeamGets(campaign: TestCampaign, team: Client) {
  const { tasks } = await ok(team.get(campaign.path));
  return {
    phase: tasks[0]?.timeline.phase,
    corpus: (await team.get(`${campaign.task}/corpus/file`)).status,
    questions: (await team.get(`${campaign.task}/released-questions/file`)).status,
    upload: (await team.upload(`${campaign.task}/runs`, 'run.tsv', run(LOIRE))).status,
  };
}

async function scheduled(offsets?: number[]) {
  const [corpus, questions, deadline] = offsets?.map(inSeconds) ?? [];
  const campaign = await TestCampaign.create(server, {
    task: { schedule: offsets && { corpus, questions, deadline } },
  });
  return { campaign, team: await campaign.join('participant', 'one') };
}

describe('the schedule', () => {
  test.each([
    [undefined, { phase: undefined, corpus: 404, questions: 404, upload: 404 }],
    [[HOUR, 2 * HOUR, 3 * HOUR], { phase: 'scheduled', corpus: 403, questions: 403, upload: 403 }],
    [[-HOUR, HOUR, 2 * HOUR], { phase: 'corpus', corpus: 200, questions: 403, upload: 403 }],
    [[-2 * HOUR, -HOUR, HOUR], { phase: 'open', corpus: 200, questions: 200, upload: 202 }],
    [[-3 * HOUR, -2 * HOUR, -1], { phase: 'closed', corpus: 200, questions: 200, upload: 403 }],
  ])('with dates at %j seconds gives a team %j', async (offsets, expected) => {
    const { campaign, team } = await scheduled(offsets);
    expect(await whatATeamGets(campaign, team)).toEqual(expected);
  });

  test('releases only what it takes to answer', async () => {
    const { campaign, team } = await scheduled([-2, -1, HOUR]);
    const questions = await ok(team.get(`${campaign.task}/released-questions`));
    expect(questions[1]).toEqual({
      id: 'Q2',
      type: 'list',
      text: 'Which three countries form the Benelux?',
      expectedCount: 3,
    });
    expect((await team.get(`${campaign.task}/released-questions/file`)).text).not.toMatch(/Loire|Belgium/);
  });

  test('counts an upload when its last byte arrives, not its first', async () => {
    const { campaign, team } = await scheduled([-2, -1, HOUR]);
    const deadline = inSeconds(2);
    await campaign.apply({ task: { schedule: { questions: inSeconds(-60), deadline } } });
    const form = new Response(formWith('slow.tsv', run(LOIRE)));
    const bytes = Buffer.from(await form.arrayBuffer());
    const headers = {
      'content-type': form.headers.get('content-type'),
      cookie: team.cookie,
      'x-csrf-token': team.csrfToken,
    };
    const upload = request(`${server.url}${campaign.task}/runs`, { method: 'POST', headers });
    const status = new Promise((resolve) => upload.on('response', (response) => resolve(response.resume().statusCode)));
    upload.write(bytes.subarray(0, -60));
    await sleep(Math.max(0, Date.parse(deadline) - Date.now()) + 200);
    upload.end(bytes.subarray(-60));
    expect(await status).toBe(403);
    expect(await ok(team.get(`${campaign.task}/runs`))).toEqual([]);
  });
});

describe('by hand', () => {
  test('a draft opens, closes and opens again', async () => {
    const { campaign, team } = await scheduled();
    await ok(server.admin.post(`${campaign.task}/open`));
    expect(await whatATeamGets(campaign, team)).toEqual({ phase: 'open', corpus: 200, questions: 200, upload: 202 });
    await campaign.close();
    expect(await whatATeamGets(campaign, team)).toEqual({ phase: 'closed', corpus: 200, questions: 200, upload: 403 });
    await ok(server.admin.post(`${campaign.task}/open`));
    expect((await whatATeamGets(campaign, team)).upload).toBe(202);
  });

  test('closing releases nothing', async () => {
    const { campaign, team } = await scheduled([HOUR, 2 * HOUR, 3 * HOUR]);
    await campaign.close();
    expect(await whatATeamGets(campaign, team)).toEqual({ phase: 'closed', corpus: 403, questions: 403, upload: 403 });
  });

  test.each([
    ['keeps a deadline still to come', [HOUR, 2 * HOUR, 3 * HOUR], expect.any(String)],
    ['lifts a deadline that has passed', [-3, -2, -1], null],
  ])('opening %s', async (_, offsets, deadline) => {
    const { campaign, team } = await scheduled(offsets);
    await ok(server.admin.post(`${campaign.task}/open`));
    expect((await ok(team.get(campaign.path))).tasks[0].timeline).toMatchObject({ phase: 'open', deadline });
  });
});
