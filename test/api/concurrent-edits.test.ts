import { beforeAll, describe, expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

describe('two people who edit from the same reading', () => {
  const server = useSharedServer();
  let campaign: TestCampaign;
  let admin: Client;
  const read = async (task = 'main') => (await ok(admin.get(campaign.path))).tasks.find(({ id }) => id === task);
  const question = async (id: string) => (await ok(admin.get(`${campaign.task}/questions`))).find((q) => q.id === id);

  async function conflictsOf(request: ReturnType<Client['request']>) {
    const { status, body } = await request;
    expect([status, body.code]).toEqual([409, 'edit-conflict']);
    return body.conflicts;
  }

  beforeAll(async () => {
    campaign = await TestCampaign.create(server);
    admin = server.admin;
  });

  test('both keep their change to a different rule, even at the same moment', async () => {
    const { rules } = await read();
    await Promise.all([
      ok(admin.patch(campaign.task, { rules: { runsPerTeam: 4 }, base: { rules: { runsPerTeam: 2 } } })),
      ok(admin.patch(campaign.task, { rules: { judging: { judges: 3 } }, base: { rules } })),
      // A client may also send back all that it read.
      ok(admin.patch(campaign.task, { rules: { ...rules, maxPassage: 300 }, base: { rules } })),
      ok(admin.patch(campaign.task, { targetMix: { list: 5 }, base: { targetMix: null } })),
      ok(admin.patch(campaign.task, { targetMix: { yesno: 7 }, base: { targetMix: { yesno: 0 } } })),
    ]);
    expect((await read()).rules).toEqual({
      ...rules,
      runsPerTeam: 4,
      maxPassage: 300,
      judging: { ...rules.judging, judges: 3 },
    });
    const { targetMix } = await ok(admin.get(`${campaign.task}/settings`));
    expect(targetMix).toEqual({ factual: 0, list: 5, definition: 0, yesno: 7 });
  });

  test.each(['guidelines', 'licence', 'title'])('the second change to the %s is refused whole', async (field) => {
    const stored = async () => ({ ...(await read()), ...(await ok(admin.get(`${campaign.task}/settings`))) });
    const base = { [field]: (await stored())[field], rehearsal: false };
    await ok(admin.patch(campaign.task, { [field]: 'First', base }));
    // Sent again after a lost answer, it is no conflict.
    await ok(admin.patch(campaign.task, { [field]: 'First', base }));
    const second = admin.patch(campaign.task, { [field]: 'Second', rehearsal: true, base });
    expect(await conflictsOf(second)).toEqual([{ path: [field], current: 'First', yours: 'Second' }]);
    expect(await stored()).toMatchObject({ [field]: 'First', rehearsal: false });

    await ok(admin.patch(campaign.task, { [field]: '-', base: { [field]: 'First' } }));
    expect((await stored())[field]).toBe('-');
    await ok(admin.patch(campaign.task, { licence: '' }));
  });

  test('of several simultaneous changes to one field, exactly one is saved', async () => {
    const base = { description: '' };
    const texts = ['a', 'b', 'c', 'd'];
    const replies = await Promise.all(texts.map((description) => admin.patch(campaign.path, { description, base })));
    const saved = texts.filter((_, index) => replies[index].status < 300);
    expect(saved).toEqual([(await ok(admin.get(campaign.path))).description]);
  });

  test('a kind’s settings merge one by one, and are replaced whole without a base', async () => {
    await ok(admin.post(`${campaign.path}/tasks`, { id: 'duel', title: 'Duel', kind: 'pairwise' }));
    const path = `${campaign.path}/tasks/duel`;
    const { rules } = await read('duel');
    const setting = (settings: object) => admin.patch(path, { rules: { settings }, base: { rules } });
    await ok(setting({ criteria: ['clarity'] }));
    await ok(setting({ problems: ['rude'] }));
    expect((await read('duel')).rules.settings).toEqual({
      ...rules.settings,
      criteria: ['clarity'],
      problems: ['rude'],
    });
    expect(await conflictsOf(setting({ criteria: ['style'] }))).toEqual([
      { path: ['rules', 'settings', 'criteria'], current: ['clarity'], yours: ['style'] },
    ]);
    await ok(admin.patch(path, { rules: { ...rules, settings: {} } }));
    expect((await read('duel')).rules).toEqual(rules);
  });

  test('a question keeps both a new key and a new tag, and refuses a second key', async () => {
    const path = `${campaign.task}/questions/Q1`;
    await ok(admin.patch(path, { tags: { topic: 'rivers', level: 'easy' } }));
    const base = await question('Q1');
    await ok(admin.patch(path, { answers: ['Loire', 'la Loire'], tags: { 'v1.2': 'yes' }, base }));
    await ok(admin.patch(path, { tags: { level: null }, base }));
    expect(await conflictsOf(admin.patch(path, { answers: ['Liger'], base }))).toEqual([
      { path: ['answers'], current: ['Loire', 'la Loire'], yours: ['Liger'] },
    ]);
    expect(await question('Q1')).toEqual({
      ...base,
      answers: ['Loire', 'la Loire'],
      tags: { topic: 'rivers', 'v1.2': 'yes' },
    });
    await ok(admin.patch(path, { tags: { only: 'this' } }));
    expect((await question('Q1')).tags).toEqual({ only: 'this' });
  });

  test('the dates of a schedule merge, and a deadline is not moved unseen', async () => {
    const path = `${campaign.task}/schedule`;
    const base = await ok(admin.get(path));
    await ok(admin.put(path, { deadline: '2098-01-01 12:00', base }));
    await ok(admin.put(path, { questions: '2020-02-02 09:00', base }));
    expect(await conflictsOf(admin.put(path, { deadline: '2099-01-01 12:00', base }))).toEqual([
      { path: ['deadline'], current: '2098-01-01T12:00:00.000Z', yours: '2099-01-01T12:00:00.000Z' },
    ]);
    expect(await ok(admin.get(path))).toMatchObject({
      questions: '2020-02-02T09:00:00.000Z',
      deadline: '2098-01-01T12:00:00.000Z',
    });
  });

  test('a suspension keeps a colleague’s end, and is not brought back by a late edit', async () => {
    const path = `${campaign.task}/suspension`;
    const base = { reason: 'Outage', until: null };
    await ok(admin.put(path, { reason: 'Outage' }));
    await ok(admin.put(path, { until: '2097-01-01 12:00', base }));
    await ok(admin.put(path, { reason: 'Power cut', base }));
    expect((await read()).timeline.suspension).toMatchObject({
      reason: 'Power cut',
      until: '2097-01-01T12:00:00.000Z',
    });
    await ok(admin.delete(path));
    expect((await admin.put(path, { until: '2097-06-01 12:00', base })).status).toBe(400);
    expect((await read()).timeline.suspension).toBeNull();
  });

  test('teammates do not undo each other’s description of a run, nor its variant', async () => {
    const team = await campaign.join('participant', 'one');
    await campaign.submit(team, 'plain.tsv', run(SEINE));
    const base = await campaign.submit(team, 'best.tsv', run(LOIRE));
    const path = `${campaign.task}/runs/${base.id}`;
    await ok(team.patch(path, { description: 'BM25', base }));
    await ok(team.patch(path, { shareable: true, base }));
    expect(await conflictsOf(team.patch(path, { description: 'Rules', base }))).toEqual([
      { path: ['description'], current: 'BM25', yours: 'Rules' },
    ]);

    const declare = (difference: string) =>
      team.put(`${path}/variant`, { of: 'plain', difference, base: { of: null, difference: '' } });
    await ok(declare('reranked'));
    expect(await conflictsOf(declare('stemmed'))).toEqual([
      { path: ['difference'], current: 'reranked', yours: 'stemmed' },
    ]);
    expect(await ok(team.get(path))).toMatchObject({
      description: 'BM25',
      shareable: true,
      variantDifference: 'reranked',
    });
  });

  test('a member’s roles and a team’s name are not put back by a stale page', async () => {
    await campaign.join('judge');
    const base = (await ok(admin.get(`${campaign.path}/people`))).members.find(({ roles }) => roles.includes('judge'));
    const member = `${campaign.path}/people/${base.id}`;
    await ok(admin.patch(member, { roles: ['judge', 'adjudicator'], base }));
    await ok(admin.patch(member, { roles: ['judge'], specialist: true, base }));
    expect(await conflictsOf(admin.patch(member, { roles: ['organizer'], base }))).toEqual([
      { path: ['roles'], current: ['judge', 'adjudicator'], yours: ['organizer'] },
    ]);

    await campaign.join('participant', 'three');
    const team = (await ok(admin.get(`${campaign.path}/teams`))).find(({ name }) => name === 'three');
    const rename = (name: string) => admin.patch(`${campaign.path}/teams/${team.id}`, { name, base: team });
    await ok(rename('Trio'));
    expect(await conflictsOf(rename('Third'))).toEqual([{ path: ['name'], current: 'Trio', yours: 'Third' }]);
  });

  test('one switch of later runs leaves the other as it is', async () => {
    await ok(admin.put(`${campaign.task}/later-runs`, { judged: true }));
    await ok(admin.put(`${campaign.task}/later-runs`, { open: false }));
    expect((await read()).laterRuns).toEqual({ open: false, judged: true });
  });

  test('a reply to a report does not replace one that its author has not read', async () => {
    const team = await campaign.join('participant', 'two');
    const { id } = await ok(team.post(`${campaign.task}/question-reports`, { question: 'Q1', message: 'Unclear' }));
    const reply = (text: string) =>
      admin.patch(`${campaign.task}/question-reports/${id}`, { reply: text, base: { reply: null } });
    await ok(reply('By length'));
    expect(await conflictsOf(reply('By flow'))).toEqual([{ path: ['reply'], current: 'By length', yours: 'By flow' }]);
  });
});
