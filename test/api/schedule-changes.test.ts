import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { inSeconds, LOIRE, run, TestCampaign } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const HOUR = 3600;
const until = (time: string) => sleep(Math.max(0, Date.parse(time) - Date.now()) + 20);

async function scheduled(schedule?: object, timezone = 'UTC') {
  const campaign = await TestCampaign.create(server, { campaign: { timezone }, task: { schedule } });
  return {
    campaign,
    team: await campaign.join('participant', 'one'),
    setDates: (dates: object) =>
      server.admin.put(`${campaign.task}/schedule`, { corpus: null, questions: null, deadline: null, ...dates }),
    extend: (terms: object) =>
      server.admin.post(`${campaign.task}/extensions`, { deadline: inSeconds(HOUR), reason: 'A power cut', ...terms }),
    upload: async (client: Client) => {
      const { status, body } = await client.upload(`${campaign.task}/runs`, 'run.tsv', run(LOIRE));
      return body.code ?? status;
    },
    timeline: async (client: Client) => (await ok(client.get(campaign.path))).tasks[0].timeline,
  };
}
const PAST = { questions: '2020-01-01 09:00', deadline: '2020-01-08 09:00' };

describe('dates', () => {
  test("are read in the campaign's zone, and saving them again changes nothing", async () => {
    const { setDates } = await scheduled(undefined, 'UTC-12');
    const saved = await ok(setDates({ questions: '2099-10-01 09:00', deadline: '2099-10-02 23:59' }));
    expect(saved.deadline).toBe('2099-10-03T11:59:00.000Z');
    expect(await ok(setDates({ questions: saved.questions, deadline: saved.deadline }))).toEqual(saved);
  });

  test.each([
    [{ questions: '2099-03-29 02:30' }, 'invalid-date'],
    [{ questions: '2099-03-01' }, 'invalid-date'],
    [{ questions: '0000-01-01 00:00' }, 'invalid-date'],
    [{ deadline: '2099-03-01 10:00' }, 'schedule-out-of-order'],
    [{ corpus: '2099-03-02 10:00', questions: '2099-03-01 10:00' }, 'schedule-out-of-order'],
  ])('%j are refused in Paris', async (dates, code) => {
    const { setDates } = await scheduled(undefined, 'Europe/Paris');
    expect((await setDates(dates)).body.code).toBe(code);
  });

  test('release questions at once only with consent', async () => {
    const { campaign, team, setDates } = await scheduled({ questions: inSeconds(HOUR) });
    const questions = async () => (await team.get(`${campaign.task}/released-questions`)).status;
    const { body } = await setDates({ questions: PAST.questions });
    expect(body.consequences).toContainEqual(expect.stringContaining('questions are released'));
    expect(await questions()).toBe(403);
    await ok(setDates({ questions: PAST.questions, confirm: true }));
    expect(await questions()).toBe(200);
  });

  test("refuse a run just before the opening and just after the close, by the server's clock", async () => {
    const { team, setDates, upload } = await scheduled();
    const questions = inSeconds(3);
    const deadline = inSeconds(6);
    await ok(setDates({ questions, deadline }));
    expect(await upload(team)).toBe('task-not-open');
    await until(questions);
    expect(await upload(team)).toBe(202);
    await until(deadline);
    expect(await upload(team)).toBe('task-closed');
  });
});

describe('an extension', () => {
  test('for one team is its own, and holds back publication and judging by members of teams', async () => {
    const { campaign, team, extend, upload, timeline } = await scheduled(PAST);
    const rival = await campaign.join('participant', 'two');
    await campaign.addRole(rival, 'judge');
    const judges = async () => (await rival.get(`${campaign.task}/judging`)).status;
    expect(await judges()).toBe(200);
    expect((await extend({ team: 'one' })).body.code).toBe('needs-confirmation');
    await ok(extend({ team: 'ONE', confirm: true }));

    expect([await upload(team), await upload(rival), await judges()]).toEqual([202, 'task-closed', 403]);
    expect(await timeline(team)).toMatchObject({ phase: 'open', extension: { reason: 'A power cut', forAll: false } });
    expect(await timeline(rival)).toMatchObject({
      phase: 'closed',
      deadline: '2020-01-08T09:00:00.000Z',
      extension: null,
    });
    const publication = await server.admin.post(`${campaign.path}/publications`, { tasks: ['main'] });
    expect(publication.body.code).toBe('task-not-closed');

    await campaign.close();
    expect([await upload(team), await judges()]).toEqual(['task-closed', 200]);
  });

  test('for all outlives the folder, and can be cancelled', async () => {
    const { campaign, team, extend, upload } = await scheduled(PAST);
    await ok(extend({ confirm: true }));
    await campaign.apply({ task: { schedule: PAST } });
    expect(await upload(team)).toBe(202);
    await ok(server.admin.delete(`${campaign.task}/extensions`));
    expect(await upload(team)).toBe('task-closed');
  });

  test('needs a known team, a reason and a later time', async () => {
    const { extend } = await scheduled({ ...PAST, deadline: inSeconds(HOUR / 2) });
    const replies = await Promise.all([{ team: 'nobody' }, { reason: ' ' }, { deadline: inSeconds(60) }].map(extend));
    expect(replies.map(({ body }) => body.code)).toEqual(['unknown-team', 'invalid-request', 'extension-too-early']);
  });
});

describe('a suspension', () => {
  test('stops uploads, keeps what was released, and ends by itself', async () => {
    const { campaign, team, upload, timeline } = await scheduled({ questions: PAST.questions });
    const end = inSeconds(3);
    await ok(server.admin.put(`${campaign.task}/suspension`, { reason: 'A broken corpus', until: end }));
    expect(await upload(team)).toBe('task-suspended');
    expect(await timeline(team)).toMatchObject({
      questionsReleased: true,
      suspension: { reason: 'A broken corpus', until: end },
    });
    await until(end);
    expect([await upload(team), (await timeline(team)).suspension]).toEqual([202, null]);
  });

  test('releases nothing until the task is resumed, whatever the dates become', async () => {
    const { campaign, team, setDates, timeline } = await scheduled({ questions: inSeconds(HOUR) });
    await ok(server.admin.put(`${campaign.task}/suspension`, { reason: 'A leak' }));
    await ok(setDates({ questions: PAST.questions }));
    expect((await server.admin.post(`${campaign.task}/open`)).body.code).toBe('task-suspended');
    expect(await timeline(team)).toMatchObject({ phase: 'scheduled', corpusReleased: false, questionsReleased: false });
    await ok(server.admin.delete(`${campaign.task}/suspension`));
    expect(await timeline(team)).toMatchObject({ phase: 'open', corpusReleased: true, questionsReleased: true });
  });
});
