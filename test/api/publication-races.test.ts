import { describe, expect, test } from '@jest/globals';
import pg from 'pg';
import { inSeconds } from '../support/campaign.js';
import { eventually, ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { onPostgres, useSharedServer } from '../support/server.js';

const server = useSharedServer();
const numbersIn = async (campaign) =>
  (await ok(server.admin.get(`${campaign.path}/publications`))).map(({ number }) => number);

/** Lutèce's first answer to Q1 becomes correct, which takes its MRR from 0 to 1/3. */
async function creditLoire(campaign, adjudicator) {
  const [item] = await server.sql(
    `SELECT i.id FROM items i JOIN tasks t ON t.id = i.task_id JOIN campaigns c ON c.id = t.campaign_id
     WHERE c.slug = $1 AND i.content ->> 'answer' = 'Loire'`,
    [campaign.id],
  );
  await ok(campaign.label(adjudicator, item, 'correct', { comment: 'D1 says so.' }, 'adjudication'));
}

// The embedded database has one connection, so a test cannot hold a lock there while the server works.
if (onPostgres) {
  describe('a publication that has waited for its turn', () => {
    /** Keeps the request waiting at the campaign's lock while `meanwhile` runs. */
    async function delayed(campaign, request: () => Promise<any>, meanwhile: () => Promise<unknown>) {
      const holder = new pg.Client(server.databaseUrl);
      await holder.connect();
      let reply;
      try {
        await holder.query(
          `SELECT pg_advisory_lock(hashtextextended('publications ' || id, 0)) FROM campaigns WHERE slug = $1`,
          [campaign.id],
        );
        reply = request();
        await eventually(
          () =>
            holder.query('SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))'),
          ({ rowCount }) => rowCount > 0,
        );
        await meanwhile();
      } finally {
        await holder.end();
      }
      return reply;
    }

    test('freezes the scores, and the intervals, of that moment', async () => {
      const { campaign, ours, ourRun, adjudicator, publish } = await judgedCampaign(server);
      await ok(delayed(campaign, publish, () => creditLoire(campaign, adjudicator)));
      expect((await campaign.score('zebra', 'mrr', 'answer', ours)).value).toBe(1 / 3);
      const { tables } = await ok(ours.get(`${campaign.path}/results/statistics?task=main`));
      const { runs } = tables.find(({ measure }) => measure === 'mrr');
      expect(runs.find(({ id }) => id === ourRun.id).value).toBeCloseTo(1 / 3, 9);
    });

    test('is refused if the task was reopened', async () => {
      const { campaign, publish } = await judgedCampaign(server);
      const reply = await delayed(campaign, publish, () =>
        ok(server.admin.post(`${campaign.task}/open`, { confirm: true })),
      );
      expect(reply.body.code).toBe('task-not-closed');
      expect(await numbersIn(campaign)).toEqual([]);
    });

    test('is refused if a verdict has gone', async () => {
      const { campaign, publish } = await judgedCampaign(server);
      const reopen = () =>
        ok(server.admin.post(`${campaign.task}/judging/questions/Q4/reopening`, { reason: 'A doubt' }));
      expect((await delayed(campaign, publish, reopen)).body.code).toBe('verdicts-missing');
    });

    test('follows a rule that was changed', async () => {
      const { campaign, ours, publish } = await judgedCampaign(server);
      const task = { units: ['answer'], credit: ['correct', 'inexact'] };
      await ok(delayed(campaign, publish, () => campaign.apply({ task })));
      expect((await ok(ours.get(`${campaign.path}/results`))).tasks[0].credit).toEqual(['correct', 'inexact']);
    });
  });
}

test('a repeated request, at once or later, makes no second publication', async () => {
  const { campaign, adjudicator, publish } = await judgedCampaign(server);
  const request = { stage: 'preliminary', appealsUntil: inSeconds(3600), anonymous: true, note: 'Thank you.' };
  const replies = await Promise.all([1, 2, 3].map(() => ok(publish(request))));
  replies.push(await ok(publish(request)));
  expect(replies.map(({ number }) => number)).toEqual([1, 1, 1, 1]);
  expect(await numbersIn(campaign)).toEqual([1]);

  // Other terms, a return to earlier terms, and other figures are no repeats.
  expect((await ok(publish({ ...request, note: 'Thank you all.' }))).number).toBe(2);
  expect((await ok(publish(request))).number).toBe(3);
  await creditLoire(campaign, adjudicator);
  expect((await ok(publish(request))).number).toBe(4);
});

test('a preview that is out of date publishes nothing', async () => {
  const { campaign, adjudicator, publish } = await judgedCampaign(server);
  const preview = async () =>
    (await ok(server.admin.post(`${campaign.path}/publications/preview`, {}))).map(({ version }) => version);
  const beforeVerdict = await preview();
  await creditLoire(campaign, adjudicator);
  expect((await publish({ previewed: beforeVerdict })).body.code).toBe('preview-outdated');

  const previewed = await preview();
  expect((await ok(publish({ previewed, anonymous: true }))).number).toBe(1);
  expect((await ok(publish({ previewed, anonymous: true }))).number).toBe(1);
  // A second organizer, who has not seen that publication, would name the teams.
  expect((await publish({ previewed })).body.code).toBe('preview-outdated');
  expect(await numbersIn(campaign)).toEqual([1]);
});
