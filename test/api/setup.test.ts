import { describe, expect, test } from '@jest/globals';
import { CORPUS, LOIRE, QUESTIONS, run, SEINE, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const details = (id: string, start: object) => ({
  id,
  title: 'Essai',
  language: 'fr',
  timezone: 'Europe/Paris',
  start,
});
const mainOf = async ({ path }: TestCampaign) => (await ok(server.admin.get(path))).tasks[0];

async function blank() {
  const campaign = new TestCampaign(server);
  await ok(server.admin.post('/api/campaigns', details(campaign.id, { from: 'blank' })));
  return campaign;
}

describe('creating a campaign', () => {
  test('gives EQueR’s two tasks as drafts, in the campaign’s language', async () => {
    const { tasks } = await ok(server.admin.post('/api/campaigns', details('equer', { from: 'equer' })));
    const judging = (specialists) => ({ runsPerTeam: 2, maxPassage: 250, judging: { judges: 2, specialists } });
    expect(tasks).toMatchObject([
      { id: 'general', title: 'Tâche générale', rules: judging(0), timeline: { phase: 'draft' } },
      { id: 'medical', rules: judging(1), guidelines: expect.stringContaining('Non justifié') },
    ]);
    const { targetMix } = await ok(server.admin.get('/api/campaigns/equer/tasks/general/settings'));
    expect(targetMix).toEqual({ factual: 407, list: 31, definition: 32, yesno: 30 });
  });

  test('refuses a taken id, a bad id and an unknown zone', async () => {
    const { id } = await blank();
    const codeOf = async (more) =>
      (await server.admin.post('/api/campaigns', { ...details('fresh', { from: 'blank' }), ...more })).body.code;
    expect(await codeOf({ id })).toBe('campaign-id-taken');
    expect(await codeOf({ id: '../x' })).toBe('invalid-request');
    expect(await codeOf({ timezone: 'Mars/Olympus' })).toBe('unknown-time-zone');
  });

  test('copies settings, and corpora and questions only on request; never runs or dates', async () => {
    const source = await TestCampaign.create(server, {
      task: { runs_per_team: 7, licence: 'l.md', rehearsal: true, runs: [{ team: 'a', file: 'a.tsv' }] },
      files: { 'l.md': 'Research only', 'a.tsv': run(LOIRE) },
    });
    for (const all of [false, true]) {
      const copy = new TestCampaign(server);
      const start = { from: 'copy', campaign: source.id, corpora: all, questions: all };
      expect((await ok(server.admin.post('/api/campaigns', details(copy.id, start)))).tasks).toMatchObject([
        {
          hasCorpus: all,
          rehearsal: true,
          rules: { runsPerTeam: 7, units: all ? ['answer', 'passage'] : ['answer'] },
          timeline: { phase: 'draft' },
        },
      ]);
      expect((await ok(server.admin.get(`${copy.task}/settings`))).licence).toBe('Research only');
      expect(await ok(server.admin.get(`${copy.task}/questions`))).toHaveLength(all ? 4 : 0);
      expect(await ok(server.admin.get(`${copy.task}/runs`))).toEqual([]);
    }
  });

  test('copies no campaign in which the caller is only a participant', async () => {
    const mine = await blank();
    const theirs = await TestCampaign.create(server);
    const organizer = await mine.join('organizer');
    await theirs.addRole(organizer, 'participant', 'a');
    const start = { from: 'copy', campaign: theirs.id, questions: true };
    expect((await organizer.post('/api/campaigns', details('taken', start))).status).toBe(404);
  });
});

describe('settings', () => {
  test('change a campaign, and add and delete a task', async () => {
    const { path, task } = await blank();
    await ok(server.admin.patch(path, { title: 'Autre', timezone: 'UTC-12' }));
    await ok(server.admin.post(`${path}/tasks`, { id: 'second', title: 'Second' }));
    expect((await server.admin.post(`${path}/tasks`, { id: 'second', title: 'x' })).body.code).toBe('task-id-taken');
    await ok(server.admin.upload(`${task}/question-file`, 'q.tsv', QUESTIONS));
    await ok(server.admin.delete(task));
    expect(await ok(server.admin.get(path))).toMatchObject({
      title: 'Autre',
      timezone: 'UTC-12',
      tasks: [{ id: 'second' }],
    });
  });

  test('protect a task that has runs', async () => {
    const second = ['Q1', 2, ...LOIRE.slice(2)];
    const campaign = await TestCampaign.create(server, {
      task: { runs: ['a', 'b'].map((name) => ({ team: 'a', name, file: 'a.tsv' })) },
      files: { 'a.tsv': run(SEINE, second) },
    });
    const { rules } = await mainOf(campaign);
    const edit = (more, confirm?) => server.admin.patch(campaign.task, { rules: { ...rules, ...more }, confirm });
    const answers = (factual) => ({ maxAnswers: { ...rules.maxAnswers, factual } });

    for (const tighter of [answers(1), { maxPassage: 10 }, { runsPerTeam: 1 }]) {
      expect((await edit(tighter)).body).toMatchObject({
        code: 'needs-confirmation',
        consequences: [expect.any(String)],
      });
    }
    expect((await edit({ units: ['answer'] }, true)).body.code).toBe('task-has-runs');
    expect((await edit({ judging: { ...rules.judging, specialists: 3 } })).body.code).toBe('too-many-specialists');
    expect((await server.admin.delete(`${campaign.task}/corpus`)).body.code).toBe('task-has-runs');
    expect((await server.admin.delete(campaign.task)).body.code).toBe('task-in-use');
    expect((await mainOf(campaign)).rules).toEqual(rules);

    const told = await ok(edit({ credit: ['inexact', 'correct'] }));
    expect(told.consequences).toEqual([expect.stringContaining('scored again')]);
    await ok(edit(answers(2)));
    expect((await campaign.score('a')).upper).toBeGreaterThan(0);
    await ok(edit(answers(1), true));
    expect((await mainOf(campaign)).rules.maxAnswers.factual).toBe(1);
  });
});

describe('uploads', () => {
  test('a corpus brings passages, can be shared, and takes them away when it goes', async () => {
    const campaign = await blank();
    const upload = async (text) =>
      server.admin.finished((await ok(server.admin.upload(`${campaign.task}/corpus/file`, 'c.jsonl', text))).job);
    expect(await upload(`${CORPUS}{"id": "D1", "text": "again"}\n`)).toMatchObject({
      failure: { code: 'invalid-corpus' },
      problems: [{ line: 4, code: 'duplicate-id' }],
    });
    expect((await mainOf(campaign)).hasCorpus).toBe(false);

    expect((await upload(CORPUS)).state).toBe('done');
    expect((await mainOf(campaign)).rules.units).toEqual(['answer', 'passage']);
    const other = `${campaign.path}/tasks/other`;
    await ok(server.admin.post(`${campaign.path}/tasks`, { id: 'other', title: 'Other' }));
    await ok(server.admin.put(`${other}/corpus`, { task: 'main' }));
    await ok(server.admin.delete(`${campaign.task}/corpus`));
    expect(await mainOf(campaign)).toMatchObject({ hasCorpus: false, rules: { units: ['answer'] } });
    expect(await ok(server.admin.get(`${other}/corpus/preview`))).toMatchObject({
      documentCount: 3,
      documents: [{ id: 'D1', title: 'Rivers' }, { id: 'D2' }, { id: 'D3' }],
    });
  });

  test('a question file is previewed without being saved, and asks once it is released', async () => {
    const { task } = await TestCampaign.create(server);
    const file = QUESTIONS.replace('longest', 'widest').replace(/Q4.*\n/, 'Q5\tfactual\tWhere?\t\t\n');
    const ids = async () => (await ok(server.admin.get(`${task}/questions`))).map(({ id }) => id);
    expect(await ok(server.admin.upload(`${task}/question-file/preview`, 'q.tsv', file))).toMatchObject({
      counts: { factual: 2, list: 1, yesno: 1, definition: 0 },
      added: [{ id: 'Q5' }],
      changed: [{ id: 'Q1' }],
      removed: [{ id: 'Q4' }],
    });
    expect((await server.admin.upload(`${task}/question-file`, 'q.tsv', file)).body.code).toBe('needs-confirmation');
    const broken = await server.admin.upload(`${task}/question-file`, 'q.tsv', file.replace('yesno', 'maybe'));
    expect(broken.body.problems).toMatchObject([{ line: 4, column: 'type' }]);
    expect(await ids()).toEqual(['Q1', 'Q2', 'Q3', 'Q4']);
    await ok(server.admin.upload(`${task}/question-file`, 'q.tsv', file, { confirm: 'true' }));
    expect(await ids()).toEqual(['Q1', 'Q2', 'Q3', 'Q5']);
  });
});
