import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { inSeconds } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

async function contested() {
  const world = await judgedCampaign(server);
  const { campaign, adjudicator } = world;
  const route = `${campaign.task}/adjudication/appeals`;
  const appeal = (client, run, question, rank = 1, reasons = 'Look again.') =>
    client.post(`${campaign.task}/appeals`, { run: run.id, question, rank, reasons });
  const decide = ({ id }, ruling) => adjudicator.post(`${route}/${id}/decision`, { reply: 'Because.', ...ruling });
  return { ...world, route, appeal, decide };
}

test('appeals on one item reach the adjudicator unnamed, and the outcome applies to every run', async () => {
  const { campaign, ours, theirs, ourRun, theirRun, adjudicator, publish, preliminary, route, appeal, decide } =
    await contested();
  await preliminary();
  const first = await ok(appeal(ours, ourRun, 'Q1', 1, 'We at Lutece say that D1 states it.'));
  expect((await appeal(ours, ourRun, 'Q1')).body.code).toBe('already-appealed');
  expect((await appeal(ours, theirRun, 'Q1')).status).toBe(404);
  expect((await appeal(ours, ourRun, 'Q1', 4)).status).toBe(404);
  await ok(appeal(theirs, theirRun, 'Q1', 2, 'It is the right river.'));

  const cases = await adjudicator.get(route);
  const file = await adjudicator.get(`${route}/${first.id}`);
  expect(cases.body.map(({ appeals }) => appeals.length)).toEqual([2]);
  expect(cases.text + file.text).not.toMatch(new RegExp(`lut.ce|massalia|zebra|"rank"|${ourRun.id}`, 'i'));
  expect(file.body.sheet).toMatchObject({
    documents: [{ id: 'D1' }],
    items: [{ answer: 'Loire', labels: [{ label: 'incorrect' }, { label: 'incorrect' }] }],
  });
  expect((await ok(server.admin.get(`${campaign.task}/appeals`))).open).toBe(2);
  expect((await publish()).body.code).toBe('appeals-open');

  const change = { outcome: 'changed', label: 'correct' };
  expect((await decide(first, { ...change, reply: ' ' })).status).toBe(400);
  expect((await decide(first, { ...change, label: 'incorrect' })).body.code).toBe('verdict-unchanged');
  expect((await decide(first, { ...change, appeals: [first.id] })).body.code).toBe('case-changed');
  await ok(decide(first, change));
  expect((await decide(first, change)).body.code).toBe('already-decided');
  const replies = await theirs.get(`${campaign.task}/appeals`);
  expect(replies.body).toMatchObject({ open: 0, appeals: [{ decision: { ...change, reply: 'Because.' } }] });
  expect(replies.text).not.toMatch(/lut.ce/i);

  expect((await publish()).body.code).toBe('appeal-window-open');
  await ok(publish({ despiteOpenAppeals: true }));
  expect((await campaign.score('zebra', 'mrr', 'answer', ours)).value).toBe(1 / 3);
  expect((await campaign.score('aardvark', 'mrr', 'answer', ours)).value).toBe(1 / 2);
  expect((await ok(ours.get(`${campaign.path}/results`))).tasks[0].changes.verdicts).toBe(1);
  for (const [number, label] of ['incorrect', 'correct'].entries()) {
    const { body, text } = await ours.get(`${campaign.path}/results/runs/${ourRun.id}?publication=${number + 1}`);
    expect(body.questions[0].responses).toMatchObject([{ rank: 1, answer: 'Loire', verdicts: [{ label }] }]);
    expect(body.published.appealsOpen).toBe(false);
    expect(text).not.toMatch(/Seine|a poet|a writer|Luxembourg|judge-/);
  }
  expect((await appeal(ours, ourRun, 'Q2', 2)).body.code).toBe('appeals-closed');
});

test('a list answer joins a class, a NIL is restored, a verdict is upheld, and the window ends', async () => {
  const { campaign, ours, theirs, ourRun, theirRun, preliminary, appeal, decide } = await contested();
  expect((await appeal(ours, ourRun, 'Q1')).body.code).toBe('appeals-closed');
  await preliminary();
  await ok(
    decide(await ok(appeal(ours, ourRun, 'Q2', 2)), { outcome: 'changed', label: 'correct', class: 'netherlands' }),
  );
  const { questions } = await ok(server.admin.get(`${campaign.path}/results/runs/${ourRun.id}`));
  expect(questions[1].responses[1].verdicts).toEqual([{ unit: 'answer', label: 'correct', repeats: true }]);

  await ok(decide(await ok(appeal(ours, ourRun, 'Q4')), { outcome: 'changed' }));
  const upheld = await ok(decide(await ok(appeal(theirs, theirRun, 'Q1')), { outcome: 'upheld' }));
  expect(upheld.decision).toEqual({ outcome: 'upheld', label: 'incorrect', reply: 'Because.' });
  expect([(await campaign.score('zebra')).value, (await campaign.score('aardvark')).value]).toEqual([1 / 3, 0]);

  await preliminary({ appealsUntil: inSeconds(2) });
  await sleep(2000);
  expect((await appeal(ours, ourRun, 'Q1')).body.code).toBe('appeals-closed');
});
