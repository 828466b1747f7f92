import { expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged, second } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const LESSON = { label: 'unsupported', explanation: 'Right, but not said there.' };
const WRITTEN = { ...LESSON, question: 'What is the capital of Peru?', answer: 'Lima', document: 'Lima is large.' };
const add = (campaign, how, body) => server.admin.post(`${campaign.task}/judging/examples/${how}`, body);
const setOf = (campaign) => ok(server.admin.get(`${campaign.task}/judging/examples`));

test('a judge practises first, gets feedback only after their label, and the first label is kept', async () => {
  const campaign = await TestCampaign.create(server);
  await ok(add(campaign, 'written', WRITTEN));
  const judge = await campaign.join('judge');
  expect(await campaign.claim(judge)).toEqual({ state: 'practice', sheet: null });
  const before = await judge.get(`${campaign.task}/judging/practice`);
  expect(before.text).not.toMatch(/unsupported|not said there/);

  const [{ id }] = before.body.examples;
  const feedback = { given: 'correct', expected: 'unsupported', explanation: LESSON.explanation };
  for (const label of ['correct', 'unsupported'])
    expect(await ok(judge.post(`${campaign.task}/judging/practice/${id}`, { label }))).toEqual(feedback);
  expect((await campaign.claim(judge)).state).toBe('done');
  expect((await setOf(campaign)).results).toMatchObject([
    { name: judge.user.name, answers: [{ example: id, label: 'correct' }] },
  ]);
  const labels = 'SELECT FROM judgments JOIN judges ON judges.id = judge_id WHERE user_id = $1';
  expect(await server.sql(labels, [judge.user.id])).toEqual([]);
});

test('a judge who has already labelled is not stopped', async () => {
  const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) });
  await ok(campaign.label(judges[0], (await campaign.claim(judges[0])).sheet.items[0], 'correct'));
  await ok(add(campaign, 'written', WRITTEN));
  expect([(await campaign.claim(judges[0])).state, (await campaign.claim(judges[1])).state]).toEqual([
    'work',
    'practice',
  ]);
});

test('an item picked from the pool is settled and goes to no judge; reopened, it leaves the practice set', async () => {
  const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) });
  const { items } = await ok(server.admin.get(`${campaign.task}/judging/examples/candidates/Q1`));
  const picked = { ...LESSON, item: items.find(({ answer }) => answer === 'Loire').id };
  await ok(add(campaign, 'picked', picked));
  expect((await add(campaign, 'picked', picked)).body.code).toBe('already-picked');
  expect((await add(campaign, 'picked', { ...picked, label: 'correct' })).body.code).toBe('other-verdict');
  expect(await campaign.progress()).toMatchObject({ settled: 1, awaiting: 1 });

  const [{ id, content }] = (await ok(judges[0].get(`${campaign.task}/judging/practice`))).examples;
  expect(content).toMatchObject({ answer: 'Loire', passages: [LOIRE[4]], document: { id: 'D1' } });
  await ok(judges[0].post(`${campaign.task}/judging/practice/${id}`, { label: 'correct' }));
  expect((await campaign.claim(judges[0])).sheet.items).toMatchObject([{ answer: 'Seine' }]);

  await ok(server.admin.post(`${campaign.task}/judging/questions/Q1/reopening`, { reason: 'New guidelines' }));
  expect((await setOf(campaign)).examples).toMatchObject([{ active: false }]);
  expect((await ok(judges[1].get(`${campaign.task}/judging/practice`))).examples).toEqual([]);
  expect((await campaign.claim(judges[1])).sheet.items).toHaveLength(2);
});

test('an example that cannot be labelled is refused, and a removed one stops nobody', async () => {
  const campaign = await TestCampaign.create(server);
  const bare = { ...WRITTEN, answer: null };
  expect((await add(campaign, 'written', bare)).body.code).toBe('nothing-to-label');
  expect((await add(campaign, 'written', { ...bare, passage: 'Lima is large' })).body.code).toBe('wrong-label');
  await ok(add(campaign, 'written', WRITTEN));
  await ok(server.admin.delete(`${campaign.task}/judging/examples/${(await setOf(campaign)).examples[0].id}`));
  expect((await campaign.claim(await campaign.join('judge'))).state).toBe('done');
});

test('the same example sent again, at once or later, is added once; one that differs is added', async () => {
  const campaign = await TestCampaign.create(server);
  await Promise.all([1, 2, 3, 4].map(() => ok(add(campaign, 'written', WRITTEN))));
  await ok(add(campaign, 'written', WRITTEN));
  await ok(add(campaign, 'written', { ...WRITTEN, answer: 'Cusco' }));
  expect((await setOf(campaign)).examples.map(({ content }) => content.answer)).toEqual(['Lima', 'Cusco']);
  const log = (await server.admin.get(`${campaign.path}/audit-log`)).text;
  expect(log.match(/Wrote an example/g)).toHaveLength(2);
});

test('no workbook is exported for a judge who has yet to practise, whoever asks', async () => {
  const { campaign, judges } = await judged(server, { one: run(LOIRE) });
  const [judge] = judges;
  const offline = `${campaign.task}/judging/offline`;
  await ok(add(campaign, 'written', WRITTEN));
  expect((await judge.post(`${offline}/workbook`, {})).body.code).toBe('practice-due');
  expect((await server.admin.post(`${offline}/judges/${judge.user.id}/workbook`, {})).body.code).toBe('practice-due');
  expect((await ok(judge.get(`${campaign.task}/judging`))).questions).toEqual([]);

  const [{ id }] = (await setOf(campaign)).examples;
  await ok(judge.post(`${campaign.task}/judging/practice/${id}`, { label: 'correct' }));
  expect((await judge.post(`${offline}/workbook`, {})).status).toBe(200);
});
