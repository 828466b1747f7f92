import { expect, test } from '@jest/globals';
import { inSeconds } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

function expectQuestion({ status, body }) {
  expect([status, body.code]).toEqual([409, 'needs-confirmation']);
  expect(body.consequences.join(' ')).toContain('has final results');
}

test('after final results, every way of reopening uploads asks first', async () => {
  const { campaign, publish } = await judgedCampaign(server);
  const { admin } = server;
  const phase = async () => (await ok(admin.get(campaign.path))).tasks[0].timeline.phase;
  await ok(publish());

  expectQuestion(await admin.post(`${campaign.task}/open`));
  expectQuestion(await admin.post(`${campaign.task}/extensions`, { deadline: inSeconds(3600), reason: 'Late' }));
  expect(await phase()).toBe('closed');
  await ok(admin.post(`${campaign.task}/open`, { confirm: true }));
  expect(await phase()).toBe('open');
});

test('after final results, a later deadline asks first, from the form or from a folder', async () => {
  const schedule = { questions: '2020-01-01 09:00', deadline: '2020-02-01 09:00' };
  const moreTasks = [{ id: 'second', questions: 'questions.tsv', schedule }];
  const { campaign, publish } = await judgedCampaign(server, { moreTasks });
  await ok(publish());

  const later = { ...schedule, deadline: '2099-01-01 09:00' };
  expectQuestion(await server.admin.put(`${campaign.path}/tasks/second/schedule`, { ...later, corpus: null }));
  const job = await campaign.apply({
    task: { units: ['answer'] },
    moreTasks: [{ ...moreTasks[0], schedule: later }],
    confirm: false,
  });
  expect(JSON.stringify(job)).toContain('has final results');
  expect((await ok(server.admin.get(campaign.path))).tasks[1].timeline.phase).toBe('closed');
});

test('after final results, every way of reopening the judging asks first', async () => {
  const { campaign, publish } = await judgedCampaign(server);
  const { admin } = server;
  const judging = `${campaign.task}/judging`;
  await ok(admin.patch(`${judging}/controls`, { ended: true, depth: 3 }));
  await ok(publish());
  const [judge] = (await campaign.progress()).judges;

  expectQuestion(await admin.patch(`${judging}/controls`, { ended: false }));
  expectQuestion(await admin.patch(`${judging}/controls`, { depth: null }));
  expectQuestion(await admin.post(`${judging}/questions/Q4/reopening`, { reason: 'A doubt' }));
  expectQuestion(await admin.post(`${judging}/judges/${judge.id}/exclusion`, { reason: 'Too fast' }));
  expect(await campaign.score('aardvark')).toMatchObject({ value: 1 / 3, upper: 1 / 3 });

  await ok(admin.post(`${judging}/questions/Q4/reopening`, { reason: 'A doubt', confirm: true }));
  expect(await campaign.score('aardvark')).toMatchObject({ value: 0, upper: 1 / 3 });
});
