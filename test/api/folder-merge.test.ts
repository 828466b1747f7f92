import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import {
  campaignFolder,
  CORPUS,
  type FolderOptions,
  LOIRE,
  QUESTIONS,
  run,
  SEINE,
  TestCampaign,
  tsv,
} from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { downloadFolder, edited, type Files, sendFolder, writeFolder } from '../support/folders.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
let scratch: string;
beforeAll(async () => void (scratch = await mkdtemp(join(tmpdir(), 'palmares-test-'))));
afterAll(() => rm(scratch, { recursive: true }));

const send = (files: Files, request: object = {}) => sendFolder(server.admin, files, request);
const questionsOf = (campaign: TestCampaign) => ok(server.admin.get(`${campaign.task}/questions`));
const taskOf = async (campaign: TestCampaign) => (await ok(server.admin.get(campaign.path))).tasks[0];
const editQuestion = (campaign: TestCampaign, id: string, edit: object) =>
  ok(server.admin.patch(`${campaign.task}/questions/${id}`, { ...edit, confirm: true }));
const editTask = (campaign: TestCampaign, edit: object) =>
  ok(server.admin.patch(campaign.task, { ...edit, confirm: true }));
const withKey = (files: Files, key: string) => edited(files, 'questions.tsv', /\tLoire\n/, `\t${key}\n`);

const FUTURE = { questions: '2090-01-01 09:00', deadline: '2090-01-08 09:00' };

async function created(options: FolderOptions = {}) {
  const campaign = new TestCampaign(server);
  const files = campaignFolder(campaign.id, {
    ...options,
    task: { guidelines: 'guidelines.md', schedule: FUTURE, ...options.task },
    files: { 'guidelines.md': 'Be fair.', ...options.files },
  });
  expect(await send(files)).toMatchObject({ failure: null });
  return { campaign, files: files as Files };
}

async function stateOf(campaign: TestCampaign) {
  const parts = [
    campaign.path,
    ...['settings', 'questions', 'corpus/preview'].map((part) => `${campaign.task}/${part}`),
  ];
  const [{ now, ...described }, ...others] = await Promise.all(parts.map((path) => ok(server.admin.get(path))));
  return [described, ...others];
}

async function editEverything(campaign: TestCampaign) {
  const { rules } = await taskOf(campaign);
  await ok(server.admin.patch(campaign.path, { title: 'Renamed', timezone: 'Europe/Paris' }));
  await editTask(campaign, {
    guidelines: 'Be strict.',
    licence: 'Research only.',
    rules: { ...rules, credit: ['correct', 'inexact'], judging: { ...rules.judging, judges: 3 } },
  });
  await ok(server.admin.put(`${campaign.task}/schedule`, { ...FUTURE, corpus: null, deadline: '2090-01-15 09:00' }));
  const corpus = server.admin.upload(`${campaign.task}/corpus/file`, 'new.jsonl', CORPUS.replace('Paris', 'Rouen'), {
    confirm: 'true',
  });
  expect(await server.admin.finished((await ok(corpus)).job)).toMatchObject({ failure: null });
  await editQuestion(campaign, 'Q1', { answers: ['la Loire'], tags: { level: 'easy' } });
  await editQuestion(campaign, 'Q2', { withdrawn: 'Ambiguous' });
  await ok(server.admin.delete(`${campaign.task}/questions/Q3?confirm=true`));
  await ok(server.admin.post(`${campaign.task}/questions`, { id: 'Q5', type: 'factual', text: 'Who?', confirm: true }));
}

describe.each(['written by hand', 'downloaded'])('a folder that was %s', (how) => {
  test('keeps every edit that it did not touch, and brings its own', async () => {
    const { campaign, files: written } = await created();
    const files = how === 'downloaded' ? await downloadFolder(server.admin, campaign.id) : written;
    await editEverything(campaign);
    const before = await stateOf(campaign);
    expect(await send(files, { confirm: true })).toMatchObject({ failure: null, changes: [] });
    expect(await stateOf(campaign)).toEqual(before);

    const path = how === 'downloaded' ? 'tasks/main/questions.jsonl' : 'questions.tsv';
    const reworded = edited(files, path, 'longest', 'greatest');
    expect(await send(reworded)).toMatchObject({ failure: null, changes: ['main: questions changed: 1'] });
    expect(await questionsOf(campaign)).toMatchObject([
      { text: 'What is the greatest river in France?', answers: ['la Loire'], tags: { level: 'easy' } },
      { withdrawn: 'Ambiguous' },
      { id: 'Q4' },
      { id: 'Q5' },
    ]);
    expect(await send(reworded)).toMatchObject({ failure: null, changes: [] });
  });
});

test('a licence added in the browser still guards the corpus after an older folder', async () => {
  const { campaign, files } = await created({ task: { schedule: { questions: '2020-01-01 09:00' } } });
  const team = await campaign.join('participant', 'a');
  await editTask(campaign, { licence: 'Research only.' });
  await send(files, { confirm: true });
  expect((await team.get(`${campaign.task}/corpus/file`)).status).toBe(403);
});

test('the key that an appeal made NIL stays', async () => {
  const { campaign, ours, ourRun, adjudicator, preliminary } = await judgedCampaign(server);
  await preliminary();
  const contest = { run: ourRun.id, question: 'Q4', rank: 1, reasons: 'Nothing defines him.' };
  const { id } = await ok(ours.post(`${campaign.task}/appeals`, contest));
  await ok(
    adjudicator.post(`${campaign.task}/adjudication/appeals/${id}/decision`, { outcome: 'changed', reply: 'True.' }),
  );
  expect(await campaign.apply({ task: { units: ['answer'] } })).toMatchObject({ failure: null, changes: [] });
  expect((await questionsOf(campaign))[3].answers).toEqual(['NIL']);
  expect((await campaign.score('zebra')).value).toBe(1 / 3);
});

describe('a conflict', () => {
  async function conflicting() {
    const { campaign, files } = await created();
    await editQuestion(campaign, 'Q1', { answers: ['la Loire'] });
    await editTask(campaign, { guidelines: 'Be strict.' });
    return { campaign, files: { ...withKey(files, 'Liger'), 'guidelines.md': 'Be kind.' } };
  }
  const valuesOf = async (campaign: TestCampaign) => [
    (await questionsOf(campaign))[0].answers[0],
    (await taskOf(campaign)).guidelines,
  ];

  test('makes the command show both values, and keep the side that is named', async () => {
    const { campaign, files } = await conflicting();
    const directory = await writeFolder(join(scratch, campaign.id), files);
    const apply = (...options: string[]) => palmares(['campaign', 'apply', directory, ...options], server.admin);
    const asked = await apply();
    expect(asked.code).toBe(1);
    expect(asked.stderr).toMatch(/guidelines\n +on the server: Be strict\.\n +in the folder: Be kind\.[^]*--keep/);
    const [, id] = /Conflict (\w+), main: question Q1, known answers\n.*la Loire\n.*Liger/.exec(asked.stderr);
    expect(await apply('--keep', `${id}=server`, '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Be kind'),
    });
    expect((await apply('--keep', 'browser')).code).toBe(2);
    expect(await valuesOf(campaign)).toEqual(['la Loire', 'Be strict.']);

    expect((await apply('--keep', `${id}=server`, '--keep', 'folder')).code).toBe(0);
    expect(await valuesOf(campaign)).toEqual(['la Loire', 'Be kind.']);
    const again = await apply();
    expect([again.code, again.stdout]).toEqual([0, expect.stringMatching(/Kept .*la Loire\n.*nothing changed/)]);
  });

  test('is listed with all the others when every question has one, and only to whoever sent the folder', async () => {
    const ids = Array.from({ length: 400 }, (_, at) => `Q${at}`);
    const keyed = (key: string) => ({
      'questions.tsv': tsv(['id', 'type', 'text', 'answers'], ...ids.map((id) => [id, 'factual', `Why ${id}?`, key])),
    });
    const onServer = 'the key on the server '.repeat(3).trim();
    const inFolder = 'the key in the folder '.repeat(3).trim();
    const { campaign, files } = await created({ files: keyed('first') });
    const downloaded = await downloadFolder(server.admin, campaign.id);
    const path = Object.keys(downloaded).find((name) => name.includes('questions'));
    expect(await send(edited(downloaded, path, /first/g, onServer), { confirm: true })).toMatchObject({
      failure: null,
    });

    const preview = await send({ ...files, ...keyed(inFolder) }, { preview: true });
    expect(preview.differences).toEqual(
      ids.map((id) => ({
        id: expect.any(String),
        subject: `main: question ${id}, known answers`,
        server: onServer,
        folder: inFolder,
        changedBy: 'conflict',
        kept: null,
      })),
    );
    const other = await campaign.join('organizer');
    expect((await other.get(`/api/jobs/${preview.id}`)).status).toBe(404);
  });

  test('is listed by a preview, whose choices lapse when a value changes', async () => {
    const { campaign, files } = await conflicting();
    const preview = await send(edited(files, 'questions.tsv', 'a writer', 'a poet'), { preview: true });
    expect(preview).toMatchObject({
      preview: true,
      changes: ['main: questions changed: 1'],
      differences: [
        { subject: 'main: guidelines', server: 'Be strict.', folder: 'Be kind.', changedBy: 'conflict', kept: null },
        { server: 'la Loire', folder: 'Liger', changedBy: 'conflict', kept: null },
        { server: 'a writer', folder: 'a poet', changedBy: 'folder', kept: 'folder' },
      ],
    });
    expect((await questionsOf(campaign))[3].answers).toEqual(['a writer']);

    await editTask(campaign, { guidelines: 'Be brief.' });
    const choices = preview.differences.map(({ id }) => ({ id, keep: 'folder' }));
    expect(await send(files, { choices, confirm: true })).toMatchObject({
      failure: { code: 'unsettled-conflicts' },
      consequences: [expect.stringContaining('Be brief.')],
    });
    expect(await valuesOf(campaign)).toEqual(['la Loire', 'Be brief.']);
  });

  test('leaves the replaced texts in the audit log, for those who organize the task', async () => {
    const { campaign, files } = await conflicting();
    const long = `Be strict. ${'Really. '.repeat(200)}The end.`;
    await editTask(campaign, { guidelines: long });
    await send(edited(files, 'questions.tsv', /Q4.*\n/, ''), { confirm: true });
    expect(await valuesOf(campaign)).toEqual(['Liger', 'Be kind.']);
    const { entries } = await ok(server.admin.get(`${campaign.path}/audit-log`));
    const replaced = entries.filter(({ what }) => what.startsWith('Replaced'));
    expect(replaced.map(({ task, what }) => [task, what])).toEqual([
      ['main', expect.stringMatching(/question Q4.*Who was Victor Hugo\?.*a writer/)],
      ['main', expect.stringMatching(/known answers.*la Loire/)],
      ['main', expect.stringContaining(long)],
    ]);
  });

  test('arises between two edits that are sound only alone', async () => {
    const { campaign, files } = await created();
    await ok(server.admin.put(`${campaign.task}/schedule`, { ...FUTURE, corpus: null, deadline: '2090-01-03 09:00' }));
    const later = edited(files, 'campaign.yaml', '2090-01-01', '2090-01-05');
    const { differences } = await send(later, { preview: true });
    expect(differences.map(({ subject, changedBy }) => [subject, changedBy])).toEqual([
      ['main: question release', 'conflict'],
      ['main: deadline', 'conflict'],
    ]);
    const mixed = await send(later, { keep: 'server', choices: [{ id: differences[0].id, keep: 'folder' }] });
    expect(mixed.failure.code).toBe('edits-do-not-fit');
  });

  test('is offered even where the folder’s side would be refused', async () => {
    const { campaign, files } = await created({ task: { schedule: { questions: '2020-01-01 09:00' } } });
    await editQuestion(campaign, 'Q4', { answers: ['a poet'] });
    await campaign.submit(await campaign.join('participant', 'a'), 'a.tsv', run(LOIRE));
    const shorter = edited(files, 'questions.tsv', /Q4.*\n/, '');
    expect((await send(shorter)).consequences).toEqual([
      expect.stringContaining('a poet'),
      expect.stringContaining('cannot be removed'),
    ]);
    expect(await send(shorter, { keep: 'server' })).toMatchObject({ failure: null, changes: [] });
  });
});

describe('several copies of a folder', () => {
  test('an older one asks before it undoes a newer one', async () => {
    const { campaign, files: older } = await created();
    await send(edited(withKey(older, 'Liger'), 'questions.tsv', /$/, 'Q5\tfactual\tWho?\t\tHugo\n'));
    expect((await send(older)).consequences).toEqual([
      expect.stringContaining('Liger'),
      expect.stringContaining('Who?'),
    ]);
    await send(older, { keep: 'server' });
    expect(await send(older)).toMatchObject({ failure: null, changes: [] });
    expect((await questionsOf(campaign)).map(({ answers }) => answers[0])).toEqual([
      'Liger',
      'Belgium',
      'yes',
      'a writer',
      'Hugo',
    ]);
  });

  test('two downloads each bring their own edit', async () => {
    const { campaign } = await created();
    const first = await downloadFolder(server.admin, campaign.id);
    const second = await downloadFolder(server.admin, campaign.id);
    await send({ ...first, 'tasks/main/guidelines.md': 'Be kind.' });
    expect((await send(edited(second, 'campaign.yaml', 'judges: 2', 'judges: 3'))).failure).toBeNull();
    expect(await taskOf(campaign)).toMatchObject({ guidelines: 'Be kind.', rules: { judging: { judges: 3 } } });
    expect((await send({ ...second, 'tasks/main/guidelines.md': 'Be brief.' })).failure.code).toBe(
      'needs-confirmation',
    );
  });

  test('one organizer’s copy asks before it replaces what another’s changed', async () => {
    const { campaign, files } = await created();
    await send(withKey(files, 'Liger'));
    const { consequences } = await sendFolder(await campaign.join('organizer'), withKey(files, 'la Loire'));
    expect(consequences).toEqual([expect.stringMatching(/Liger\n.*la Loire/)]);
  });

  test('an older one asks before it brings back a run or a label that a newer one replaced', async () => {
    const labels = (label: string) => tsv(['question', 'document', 'answer', 'label'], ['Q1', 'D1', 'Loire', label]);
    const { campaign, files: older } = await created({
      task: { runs: [{ team: 'one', file: 'a.tsv' }], judgments: 'labels.tsv' },
      files: { 'a.tsv': run(LOIRE), 'labels.tsv': labels('incorrect') },
    });
    await send({ ...older, 'a.tsv': run(SEINE, LOIRE.with(1, 2)), 'labels.tsv': labels('correct') });
    expect((await send(older)).consequences).toEqual([
      expect.stringContaining('run a (one)'),
      expect.stringMatching(/judgments\n.*Q1 Loire: correct\n.*Q1 Loire: incorrect/),
    ]);
    expect(await send(older, { keep: 'server' })).toMatchObject({ failure: null, changes: [] });
    expect(await send(older)).toMatchObject({ failure: null, changes: [] });
    expect((await campaign.score('a')).value).toBeCloseTo(1 / 6);
  });
});

test('a task deleted in the browser stays deleted, and one added there stays', async () => {
  const { campaign, files } = await created({ moreTasks: [{ id: 'spare', questions: 'questions.tsv' }] });
  await ok(server.admin.delete(`${campaign.path}/tasks/spare`));
  await ok(server.admin.post(`${campaign.path}/tasks`, { id: 'third', title: 'Third' }));
  expect(await send(files)).toMatchObject({ failure: null, changes: [] });
  expect((await ok(server.admin.get(campaign.path))).tasks.map(({ id }) => id)).toEqual(['main', 'third']);
});

test('a campaign with no record of the folder asks about every difference, and once', async () => {
  const { campaign, files } = await created();
  await server.sql('DELETE FROM folder_histories WHERE campaign_id = (SELECT id FROM campaigns WHERE slug = $1)', [
    campaign.id,
  ]);
  await editTask(campaign, { licence: 'Research only.' });
  await ok(server.admin.delete(`${campaign.task}/questions/Q3?confirm=true`));
  expect((await send(files)).consequences).toEqual([
    expect.stringContaining('Research only.'),
    expect.stringContaining('Was Victor Hugo born'),
  ]);
  await send(files, { keep: 'server' });
  expect(await send(withKey(files, 'Liger'))).toMatchObject({ failure: null, changes: ['main: questions changed: 1'] });
});

test('a new order of the questions is an edit like any other', async () => {
  const { campaign, files } = await created();
  const [header, ...rows] = QUESTIONS.split(/(?<=\n)/);
  const reversed = { ...files, 'questions.tsv': [header, ...rows.toReversed()].join('') };
  expect((await send(reversed)).changes).toEqual(['main: questions reordered']);
  await ok(server.admin.upload(`${campaign.task}/question-file`, 'q.tsv', QUESTIONS));
  await send(reversed);
  expect((await questionsOf(campaign)).map(({ id }) => id)).toEqual(['Q1', 'Q2', 'Q3', 'Q4']);
});

test('an archived campaign takes no folder', async () => {
  const { campaign, files } = await created({ task: { schedule: {} } });
  await ok(server.admin.put(`${campaign.path}/archive`));
  expect((await send(withKey(files, 'Liger'), { confirm: true })).failure.code).toBe('campaign-archived');
});
