import { expect, test } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { inSeconds, PASSWORD, TestCampaign } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const PAST = { task: { schedule: { questions: '2020-01-01 09:00', deadline: '2020-01-08 09:00' } } };
const overviewOf = ({ path }: TestCampaign) => ok(server.admin.get(`${path}/overview`));

test('during one team’s extension, what comes next is its end', async () => {
  const campaign = await TestCampaign.create(server, PAST);
  await campaign.invitation('participant', 'red');
  const deadline = inSeconds(3600);
  await ok(
    server.admin.post(`${campaign.task}/extensions`, { team: 'red', deadline, reason: 'outage', confirm: true }),
  );
  const [task] = (await overviewOf(campaign)).tasks;
  expect(task).toMatchObject({ next: { event: 'deadline', at: deadline }, extensions: [{ team: 'red', deadline }] });
  expect(task.steps).toContainEqual(
    expect.objectContaining({ code: 'extension', message: expect.stringContaining('red') }),
  );
  await campaign.close();
  expect((await overviewOf(campaign)).tasks[0].extensions).toEqual([]);
});

test('a registration is on the overview until it is decided', async () => {
  const campaign = await TestCampaign.create(server);
  const route = `${campaign.path}/registration`;
  await ok(server.admin.put(route, { open: true }));
  const account = { login: randomUUID(), name: 'applicant', password: PASSWORD };
  await ok(new Client(server.url).post(`/api/registrations/${campaign.id}`, { team: 'red', account }));
  expect((await overviewOf(campaign)).steps).toMatchObject([
    { code: 'pending-registrations', page: `/c/${campaign.id}/people` },
  ]);
  const [{ id }] = (await ok(server.admin.get(route))).requests;
  await ok(server.admin.post(`${route}/requests/${id}/decline`, {}));
  expect((await overviewOf(campaign)).steps).toEqual([]);
});

test('after a reopening, the deadline that is shown is the one that applies', async () => {
  const campaign = await TestCampaign.create(server, PAST);
  const schedule = `${campaign.task}/schedule`;
  async function deadlines() {
    const { tasks } = await ok(server.admin.get(campaign.path));
    return [(await ok(server.admin.get(schedule))).deadline, tasks[0].timeline.deadline];
  }
  await ok(server.admin.post(`${campaign.task}/open`));
  expect(await deadlines()).toEqual([null, null]);
  const past = await server.admin.put(schedule, { deadline: '2020-01-09 09:00', confirm: true });
  expect([past.status, past.body.message]).toEqual([400, expect.stringContaining('opened by hand')]);
  const deadline = inSeconds(3600);
  await ok(server.admin.put(schedule, { deadline, base: { deadline: null } }));
  expect(await deadlines()).toEqual([deadline, deadline]);
});
