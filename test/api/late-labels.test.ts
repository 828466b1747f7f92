import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { LateLabels1790000000018 } from '../../migrations/18-late-labels.js';
import { answersTo, vote } from '../support/ballots.js';
import { LOIRE, run, SEINE, type TestCampaign } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { judged, second } from '../support/judged-campaign.js';
import { useServer } from '../support/server.js';

// A server of its own, as the last test takes the database back to before a migration.
const server = useServer();
const WRITER = ['Q4', 1, 'D3', 'a writer', 'He wrote'];
const REASON = { reason: 'New guidelines' };

const setEnded = (campaign: TestCampaign, ended: boolean) =>
  ok(server.admin.patch(`${campaign.task}/judging/controls`, { ended }));

/** Each item has one slot, and the first judge holds Q1: Loire, then Seine. */
async function atWork() {
  const task = { units: ['answer'], judging: { judges: 1 } };
  const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE), WRITER) }, task);
  const [loire, seine] = (await campaign.claim(judges[0])).sheet.items;
  const [{ id }] = (await campaign.progress()).judges;
  const judging = `${campaign.task}/judging`;
  const send = async (judge: Client, item, label: string | null, more = {}) =>
    (await ok(campaign.label(judge, item, label, more))).saved[0];
  const labelsOf = async (judge: Client) =>
    (await ok(judge.get(`${judging}/questions/Q1`))).items.map(({ mine }) => mine?.label ?? null);
  return { campaign, judges, loire, seine, send, labelsOf, judging, firstJudge: `${judging}/judges/${id}` };
}

test('a label that arrives after the end says so, moves no score, and counts once the judging is resumed', async () => {
  const { campaign, judges, loire, send, judging } = await atWork();
  await setEnded(campaign, true);
  const more = { id: randomUUID(), comment: 'On the train' };
  const late = { id: more.id, counted: false, reason: 'judging-ended' };
  expect(await Promise.all([1, 2, 3].map(() => send(judges[0], loire, 'correct', more)))).toEqual([late, late, late]);
  expect(await campaign.progress()).toMatchObject({ settled: 0, lateLabels: 1 });
  expect((await campaign.score('one-run')).value).toBe(0);

  await setEnded(campaign, false);
  expect(await campaign.progress()).toMatchObject({ settled: 1, lateLabels: 0 });
  expect((await campaign.score('one-run')).value).toBeCloseTo(1 / 3, 9);
  expect(await send(judges[0], loire, 'correct', more)).toEqual({ id: more.id, counted: true });
  const { items } = await ok(judges[0].get(`${judging}/questions/Q1`));
  expect(items[0].mine).toMatchObject({ label: 'correct', comment: 'On the train' });
  expect((await server.admin.get(`${campaign.path}/audit-log`)).text).toContain('end of the judging (1 of 1)');
});

test('late changes of mind and undos count in the order in which they were made, and only once', async () => {
  const { campaign, judges, loire, seine, send, labelsOf } = await atWork();
  await send(judges[0], seine, 'correct', { sequence: 1 });
  await setEnded(campaign, true);
  await send(judges[0], loire, 'inexact', { sequence: 3 });
  await send(judges[0], loire, 'incorrect', { sequence: 2 });
  await send(judges[0], seine, null, { sequence: 4 });
  await setEnded(campaign, false);
  expect(await labelsOf(judges[0])).toEqual(['inexact', null]);

  await send(judges[0], loire, 'correct', { sequence: 3 });
  await setEnded(campaign, true);
  await setEnded(campaign, false);
  expect(await labelsOf(judges[0])).toEqual(['correct', null]);
});

test('a slot goes to the judge who holds it, else to the late label, which reserves nothing more', async () => {
  const { campaign, judges, loire, seine, send, labelsOf, judging, firstJudge } = await atWork();
  await ok(server.admin.delete(`${firstJudge}/leases`));
  await campaign.claim(judges[1]);
  await ok(judges[1].delete(`${judging}/questions/Q1/lease`));
  const [writer] = (await ok(judges[0].post(`${judging}/claim`, { skip: ['Q1'] }))).sheet.items;
  await ok(server.admin.delete(`${firstJudge}/leases`));
  await setEnded(campaign, true);
  const lost = await send(judges[0], loire, 'incorrect');
  await send(judges[0], seine, 'incorrect');
  await send(judges[1], loire, 'correct');
  await setEnded(campaign, false);

  expect([await labelsOf(judges[0]), await labelsOf(judges[1])]).toEqual([['incorrect'], ['correct']]);
  expect(await send(judges[0], loire, 'incorrect', { id: lost.id })).toMatchObject({ reason: 'item-gone' });
  expect((await campaign.claim(judges[2])).sheet.items).toMatchObject([{ id: writer.id }]);
  expect((await server.admin.get(`${campaign.path}/audit-log`)).text).toContain('end of the judging (2 of 3)');
});

test.each(['reopened', 'set aside'])('a late label does not come back once %s', async (action) => {
  const { campaign, judges, loire, send, judging, firstJudge } = await atWork();
  await setEnded(campaign, true);
  const { id } = await send(judges[0], loire, 'correct');
  if (action === 'reopened') {
    await ok(server.admin.post(`${judging}/questions/Q1/reopening`, REASON));
  } else {
    await ok(server.admin.post(`${firstJudge}/exclusion`, REASON));
    expect((await send(judges[0], loire, 'inexact')).reason).toBe('set-aside');
    await ok(server.admin.delete(`${firstJudge}/exclusion`));
  }
  await setEnded(campaign, false);
  expect(await campaign.progress()).toMatchObject({ settled: 0, lateLabels: 0 });
  expect((await send(judges[0], loire, 'correct', { id })).reason).toBe('set-aside');
});

test('a label that crosses the resumption counts, whichever comes first', async () => {
  const { campaign, judges, loire, send, labelsOf } = await atWork();
  for (const label of ['correct', 'inexact', 'incorrect', 'unsupported']) {
    await setEnded(campaign, true);
    await Promise.all([setEnded(campaign, false), send(judges[0], loire, label)]);
    expect((await labelsOf(judges[0]))[0]).toBe(label);
  }
});

test('a vote that arrives after the end counts after the resumption too', async () => {
  const campaign = await importExample(server, 'text-demo');
  const judge = await campaign.join('judge');
  const { question, items } = (await campaign.claim(judge)).sheet;
  const answers = answersTo(items[0], (_ballot, { options }) => options[0].value);
  await setEnded(campaign, true);
  const { saved } = await ok(vote(campaign, judge, items[0], answers));
  expect(saved).toMatchObject([{ counted: false, reason: 'judging-ended' }]);
  await setEnded(campaign, false);
  expect((await ok(judge.get(`${campaign.task}/judging/questions/${question.id}`))).items[0].mine.answers).toEqual(
    answers,
  );
});

test('the upgrade finds the late labels of version 0.1.0, and counts none before the next resumption', async () => {
  const [late, reopened, readmitted, surplus] = await Promise.all([1, 2, 3, 4].map(atWork));
  for (const { campaign, judges, loire, send } of [late, reopened, readmitted]) {
    await setEnded(campaign, true);
    await send(judges[0], loire, 'correct');
  }
  await ok(server.admin.post(`${reopened.judging}/questions/Q1/reopening`, REASON));
  await ok(server.admin.post(`${readmitted.firstJudge}/exclusion`, REASON));
  await ok(server.admin.delete(`${readmitted.firstJudge}/exclusion`));
  expect((await surplus.send(surplus.judges[1], surplus.loire, 'correct')).reason).toBe('item-gone');
  await setEnded(surplus.campaign, true);

  await server.sql('DROP TABLE late_judgments');
  for (const statement of new LateLabels1790000000018()['sql'].split(';\n').slice(0, -1)) await server.sql(statement);
  const states = await Promise.all([late, reopened, readmitted, surplus].map(({ campaign }) => campaign.progress()));
  expect(states.map(({ lateLabels }) => lateLabels)).toEqual([1, 0, 0, 0]);
  expect(states[0].settled).toBe(0);
  await setEnded(late.campaign, false);
  expect(await late.labelsOf(late.judges[0])).toEqual(['correct', null]);
});
