import { expect, test } from '@jest/globals';
import { LOIRE, run } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { judged } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

/** One item, for two judges of whom one is a specialist. */
async function medicalTask() {
  const task = { units: ['answer'], judging: { specialists: 1 } };
  const { campaign, judges } = await judged(server, { one: run(LOIRE) }, task);
  const mark = (member: Client, specialist: boolean) =>
    ok(server.admin.patch(`${campaign.path}/people/${member.user.id}`, { specialist }));
  const labelsBy = async (judge: Client) => (await campaign.judgeAll(judge, () => 'correct')).length;
  return { campaign, judges, mark, labelsBy };
}

test('a judge who is marked after labelling has given the specialist’s label', async () => {
  const { campaign, judges, mark, labelsBy } = await medicalTask();
  expect([await labelsBy(judges[0]), await labelsBy(judges[1])]).toEqual([1, 0]);
  await mark(judges[0], true);
  expect((await campaign.progress()).forSpecialists.toJudge).toBe(0);
  expect(await labelsBy(judges[1])).toBe(1);
  await mark(judges[0], false);
  expect((await campaign.progress()).settled).toBe(1);
});

test('once a judge is unmarked, their unfinished item waits for a specialist, even if another judge held it', async () => {
  const { campaign, judges, mark, labelsBy } = await medicalTask();
  await mark(judges[0], true);
  await labelsBy(judges[0]);
  expect((await campaign.claim(judges[1])).state).toBe('work');
  await mark(judges[0], false);
  expect((await campaign.progress()).forSpecialists.toJudge).toBe(1);
  await mark(judges[2], true);
  expect([await labelsBy(judges[1]), await labelsBy(judges[2])]).toEqual([0, 1]);
});

test('the label of a specialist who has left is still a specialist’s', async () => {
  const { campaign, judges, mark, labelsBy } = await medicalTask();
  await labelsBy(judges[0]);
  await mark(judges[0], true);
  await ok(server.admin.delete(`${campaign.path}/people/${judges[0].user.id}`));
  expect(await labelsBy(judges[1])).toBe(1);
});

test('a task says that someone may adjudicate exactly when the server lets them', async () => {
  const { campaign, judges, mark } = await medicalTask();
  const adjudicator = await campaign.join('adjudicator');
  const standingOf = async (member: Client) => [
    (await ok(member.get(campaign.path))).tasks[0].mayAdjudicate,
    (await member.get(`${campaign.task}/adjudication`)).status,
  ];
  expect(await standingOf(adjudicator)).toEqual([false, 403]);
  await mark(adjudicator, true);
  await mark(judges[0], true);
  expect(await standingOf(adjudicator)).toEqual([true, 200]);
  expect(await standingOf(judges[0])).toEqual([false, 403]);
});
