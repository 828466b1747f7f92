import { describe, expect, test } from '@jest/globals';
import { inSeconds, LOIRE, QUESTIONS, run, TestCampaign, tsv } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { useServerWithMail } from '../support/smtp.js';

const { server, smtp } = useServerWithMail();

const LATER = { schedule: { questions: inSeconds(3600) } };
const edit = (campaign, id, body) => server.admin.patch(`${campaign.task}/questions/${id}`, { ...body, confirm: true });
const questionsOf = (campaign) => ok(server.admin.get(`${campaign.task}/questions`));
const newsFor = (campaign, client) => ok(client.get(`${campaign.path}/announcements`));

describe('the editor', () => {
  test('adds, edits and deletes, and edits made at the same moment all stand', async () => {
    const campaign = await TestCampaign.create(server, { task: LATER });
    const added = { id: 'A/5', text: 'Name two rivers.', type: 'list', expectedCount: 2, rewordingOf: 'Q1' };
    await ok(server.admin.post(`${campaign.task}/questions`, added));
    await Promise.all([
      ok(edit(campaign, 'Q1', { text: 'Longest river?' })),
      ok(edit(campaign, 'Q1', { tags: { topic: 'rivers' } })),
      ok(edit(campaign, 'Q2', { type: 'factual' })),
      ok(edit(campaign, 'A%2F5', { answers: ['NIL'] })),
      ok(server.admin.delete(`${campaign.task}/questions/Q4`)),
    ]);
    expect(await questionsOf(campaign)).toMatchObject([
      { id: 'Q1', text: 'Longest river?', tags: { topic: 'rivers' }, answers: ['Loire'] },
      { id: 'Q2', type: 'factual', expectedCount: null },
      { id: 'Q3' },
      { ...added, answers: ['NIL'] },
    ]);
    const counts = await ok(server.admin.get(`${campaign.task}/question-counts`));
    expect(Object.fromEntries(counts.map(({ type, count }) => [type, count]))).toEqual({
      factual: 2,
      list: 1,
      yesno: 1,
      definition: 0,
    });
  });

  test('refuses what a file of questions could not hold, and changes nothing', async () => {
    const campaign = await TestCampaign.create(server, { task: LATER });
    await ok(edit(campaign, 'Q4', { rewordingOf: 'Q1' }));
    const before = await questionsOf(campaign);
    const faults = [
      { rewordingOf: 'Q4' },
      { rewordingOf: 'Q1' },
      { rewordingOf: 'Q9' },
      { expectedCount: 2 },
      { tags: { Type: 'x' } },
      { withdrawn: ' ' },
      { withdrawn: 'no' },
      { id: 'Q7' },
    ];
    for (const fault of faults) expect([fault, (await edit(campaign, 'Q1', fault)).status]).toEqual([fault, 400]);
    expect((await edit(campaign, 'Q9', { text: 'Who?' })).status).toBe(404);
    expect((await server.admin.delete(`${campaign.task}/questions/Q1`)).body.code).toBe('question-has-rewordings');
    const twin = await server.admin.post(`${campaign.task}/questions`, { id: 'Q1', text: 'Who?', type: 'factual' });
    expect(twin.body.code).toBe('question-exists');
    expect(await questionsOf(campaign)).toEqual(before);
  });

  test('scores follow a withdrawal, a restoration and a ruling on NIL', async () => {
    const files = {
      'questions.tsv': tsv(
        ['id', 'type', 'text', 'answers'],
        ['Q1', 'factual', 'River?', ''],
        ['Q2', 'factual', 'Sea?', 'Med'],
      ),
      'a.tsv': run(['Q1', 1, 'NIL', '', '']),
    };
    const campaign = await TestCampaign.create(server, { files, task: { runs: [{ team: 'a', file: 'a.tsv' }] } });
    await campaign.close();
    const steps = async () => (await ok(server.admin.get(`${campaign.path}/overview`))).tasks[0].steps;
    expect(await steps()).toMatchObject([{ code: 'nil-unruled', page: `/c/${campaign.id}/t/main/questions?edit=Q1` }]);
    expect(await campaign.score('a')).toMatchObject({ value: 0, upper: 0.5 });

    await ok(edit(campaign, 'Q1', { answers: ['NIL'] }));
    expect(await campaign.score('a')).toMatchObject({ value: 0.5, upper: 0.5 });
    expect(await steps()).toMatchObject([{ code: 'ready-to-publish' }]);
    await ok(edit(campaign, 'Q2', { withdrawn: 'Ambiguous' }));
    expect(await campaign.score('a')).toMatchObject({ value: 1, questions: 1 });
    await ok(edit(campaign, 'Q2', { withdrawn: null }));
    expect(await campaign.score('a')).toMatchObject({ value: 0.5, questions: 2 });
  });
});

describe('announcements', () => {
  test('teams learn of a change only if they had the question, and never of a key', async () => {
    const campaign = await TestCampaign.create(server, { task: LATER });
    const team = await campaign.join('participant', 'a');
    await ok(edit(campaign, 'Q4', { withdrawn: 'Kept for next year' }));
    await ok(server.admin.post(`${campaign.task}/open`));
    await ok(edit(campaign, 'Q4', { text: 'Who is Victor Hugo?' }));
    await ok(edit(campaign, 'Q1', { answers: ['La Loire'] }));
    expect(await newsFor(campaign, team)).toEqual([]);

    await ok(edit(campaign, 'Q1', { withdrawn: 'Ambiguous' }));
    const listed = await ok(team.get(`${campaign.task}/released-questions`));
    expect(listed.map(({ id, withdrawn }) => [id, withdrawn])).toEqual([
      ['Q1', 'Ambiguous'],
      ['Q2', undefined],
      ['Q3', undefined],
    ]);
    expect((await team.get(`${campaign.task}/released-questions/file`)).text).not.toMatch(/Q1|Q4/);
    const news = await newsFor(campaign, team);
    expect(news).toMatchObject([
      { read: false, changes: [{ change: 'withdrawn', question: { id: 'Q1', withdrawn: 'Ambiguous' } }] },
    ]);
    expect(JSON.stringify(news)).not.toContain('Loire');
    expect((await team.post(`${campaign.task}/question-reports`, { question: 'Q4', message: 'Hm' })).status).toBe(404);
  });

  test('a correction in a folder is announced once, and the mail has none of its text', async () => {
    const campaign = await TestCampaign.create(server);
    const team = new Client(server.url);
    const account = { login: 'team-a@example.org', name: 'team-a', password: 'a long enough password' };
    await ok(
      team.post('/api/invitations/accept', { token: (await campaign.invitation('participant', 'a')).token, account }),
    );
    const rival = await campaign.join('participant', 'b');
    const files = { 'questions.tsv': QUESTIONS.replace('longest river', 'widest river') };
    await campaign.apply({ files });
    await campaign.apply({ files });

    const news = await newsFor(campaign, team);
    expect(news).toMatchObject([
      { changes: [{ change: 'corrected', question: { text: 'What is the widest river in France?' } }] },
    ]);
    const mail = await smtp.take(account.login);
    expect(mail.text).toContain(`/c/${campaign.id}/announcements`);
    expect(mail.subject + mail.text).not.toContain('river');
    await ok(team.post(`${campaign.path}/announcements/read`, { ids: [news[0].id] }));
    expect([(await newsFor(campaign, team))[0].read, (await newsFor(campaign, rival))[0].read]).toEqual([true, false]);
  });

  test('one that quotes a question waits for the release, and one about a draft stays hidden', async () => {
    const moreTasks = [{ id: 'draft', questions: 'other.tsv' }];
    const files = { 'other.tsv': tsv(['id', 'type', 'text'], ['X', 'factual', 'Which sea is deepest?']) };
    const campaign = await TestCampaign.create(server, { task: LATER, moreTasks, files });
    const team = await campaign.join('participant', 'a');
    const post = async (more) =>
      (await ok(server.admin.post(`${campaign.path}/announcements`, { body: 'News.', ...more }))).held;
    expect([
      await post({ title: 'plain' }),
      await post({ title: 'quote', body: 'On *what is the LONGEST river in France*, count in km.' }),
      await post({ title: 'asked', task: 'main', holdUntilRelease: true }),
      await post({ title: 'draft', task: 'draft' }),
    ]).toEqual([false, true, true, true]);
    const titles = async () => (await newsFor(campaign, team)).map(({ title }) => title);
    expect(await titles()).toEqual(['plain']);
    await ok(server.admin.post(`${campaign.task}/open`));
    expect(await titles()).toEqual(['asked', 'quote', 'plain']);
  });
});

test('a report stays between its team and the organizers of its campaign', async () => {
  const campaign = await TestCampaign.create(server);
  const other = await TestCampaign.create(server, { task: LATER });
  const team = await campaign.join('participant', 'a');
  const rival = await campaign.join('participant', 'b');
  const reports = `${campaign.task}/question-reports`;
  const report = { question: 'Q1', message: 'Two rivers fit.' };
  const { id } = await ok(team.post(reports, report));
  expect((await team.post(reports, report)).body.code).toBe('already-reported');
  expect((await server.admin.patch(`${other.task}/question-reports/${id}`, { reply: 'No.' })).status).toBe(404);
  await ok(server.admin.patch(`${reports}/${id}`, { reply: 'Only one does.', closed: true }));
  expect(await ok(team.get(reports))).toMatchObject([{ ...report, reply: 'Only one does.', closed: true }]);
  expect(await ok(rival.get(reports))).toEqual([]);
  const early = await other.join('participant', 'c');
  expect((await early.post(`${other.task}/question-reports`, report)).body.code).toBe('embargo');
});

describe("the organizer's home", () => {
  test('names what blocks each task, until it is mended', async () => {
    const moreTasks = [{ id: 'medical', questions: 'questions.tsv', judging: { specialists: 1 } }];
    const campaign = await TestCampaign.create(server, { moreTasks });
    const home = () => ok(server.admin.get(`${campaign.path}/overview`));
    const codes = ({ steps }) => steps.map(({ code }) => code);
    const [main, medical] = (await home()).tasks;
    expect(codes(main)).toEqual(['no-team', 'too-few-judges', 'no-deadline']);
    expect(codes(medical)).toEqual([
      'no-schedule',
      'no-team',
      'too-few-judges',
      'too-few-specialists',
      'no-specialist-adjudicator',
      'open-domain',
    ]);
    expect(medical.steps[3].message).toBe('No specialist judge');

    const team = await campaign.join('participant', 'a');
    await campaign.submit(team, 'one.tsv', run(LOIRE));
    await ok(team.post(`${campaign.task}/question-reports`, { question: 'Q1', message: 'Ambiguous.' }));
    await campaign.close();
    for (const label of ['correct', 'incorrect']) await campaign.judgeAll(await campaign.join('judge'), () => label);
    const [judged] = (await home()).tasks;
    expect(codes(judged)).toEqual(['no-adjudicator', 'open-reports']);
    expect(judged).toMatchObject({
      next: { event: 'judging' },
      judging: { items: 2, disputed: 2 },
      runs: [{ team: 'a', name: 'one' }],
    });
  });

  test('leaves out, as does the audit log, a task where the organizer is only a participant', async () => {
    const campaign = await TestCampaign.create(server);
    const insider = await campaign.join('organizer');
    await campaign.addRole(insider, 'participant', 'a');
    await ok(edit(campaign, 'Q2', { answers: ['SECRET-KEY'] }));
    const log = (query = '') => insider.get(`${campaign.path}/audit-log${query}`);
    expect((await log()).text).toContain('SECRET-KEY');
    await campaign.submit(insider, 'one.tsv', run(LOIRE));
    expect((await ok(log())).entries.filter(({ task, what }) => task || what.includes('SECRET-KEY'))).toEqual([]);
    expect((await log('?task=main')).status).toBe(404);
    expect((await ok(insider.get(`${campaign.path}/overview`))).tasks).toEqual([]);
  });
});

test('the audit log is paged, newest first, and takes only its listed filters', async () => {
  const campaign = await TestCampaign.create(server, { task: LATER });
  const organizer = await campaign.join('organizer');
  for (let n = 1; n <= 51; n++) await ok(organizer.patch(`${campaign.task}/questions/Q1`, { text: `Take ${n}` }));
  await ok(organizer.get(`${campaign.task}/released-questions/file`));
  const log = (query) => server.admin.get(`${campaign.path}/audit-log?${query}`);
  const changes = `kind=change&task=main&person=${organizer.user.id}`;
  const first = await ok(log(changes));
  expect([first.total, first.pages, first.entries.length]).toEqual([51, 2, 50]);
  expect(first.entries[0].what).toBe('Question Q1 changed: text "Take 50" → "Take 51"');
  expect((await ok(log(`${changes}&page=2`))).entries).toMatchObject([{ what: expect.stringContaining('→ "Take 1"') }]);
  expect((await ok(log('kind=download'))).total).toBe(1);
  for (const query of [
    'sort=user.passwordHash',
    'user.passwordHash=a',
    'kind=x',
    'person=1',
    'page=0',
    'page=1e99',
    'task=a&task=b',
  ]) {
    expect([query, (await log(query)).status]).toEqual([query, 400]);
  }
});
