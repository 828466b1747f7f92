import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CORPUS, inSeconds, jsonLines, QUESTIONS, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { sendFolder } from '../support/folders.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const RANKING = 'Q3 Q0 D3 1 7 engine\nQ1 Q0 D2 2 0.5 engine\nQ1 Q0 D1 1 2.5 engine\n';
const SERVED = 'Q1 Q0 D1 1 2.5 provided\nQ1 Q0 D2 2 0.5 provided\nQ3 Q0 D3 1 7 provided\n';
const IN_FOLDER = { task: { provided_documents: 'top.run' }, files: { 'top.run': RANKING } };

const pathOf = ({ task }: TestCampaign) => `${task}/provided-documents`;
const status = async (campaign: TestCampaign, client = server.admin) =>
  (await ok(client.get(pathOf(campaign)))).ranking;
const served = async (campaign: TestCampaign) => (await server.admin.get(`${pathOf(campaign)}/file`)).text;
const rank = async (campaign: TestCampaign) =>
  server.admin.finished((await ok(server.admin.post(pathOf(campaign)))).job);
const upload = async (campaign: TestCampaign, content: string) =>
  server.admin.finished((await ok(server.admin.upload(`${pathOf(campaign)}/file`, 'engine.run', content))).job);
const places = ({ problems }) => problems.map(({ line, code }) => [line, code]);

test('the search ranks 100 documents at most, and the downloaded folder keeps them', async () => {
  const rivers = Array.from({ length: 120 }, (_, index) => ({ id: `river ${index}`, text: 'A river and its banks.' }));
  const campaign = await TestCampaign.create(server, { files: { 'corpus.jsonl': CORPUS + jsonLines(...rivers) } });
  expect(await status(campaign)).toBeNull();
  expect(await rank(campaign)).toMatchObject({ state: 'done' });
  const run = await served(campaign);
  const lines = run.split('\n').map((line) => line.split(' '));
  const firsts = lines.filter((line) => line[3] === '1').map(([question, , document]) => `${question} ${document}`);
  expect(firsts).toEqual(['Q1 D1', 'Q2 D2', 'Q3 D3', 'Q4 D3']);
  expect(lines.filter(([question]) => question === 'Q1')).toHaveLength(100);
  expect(lines[1][2]).toMatch(/^river%20\d+$/);
  expect(await status(campaign)).toMatchObject({ fileName: null, questions: 4, changedQuestions: 0 });

  const { bytes } = await server.admin.get(`${campaign.path}/folder`);
  const reapply = (request = {}) => sendFolder(server.admin, bytes, request);
  expect(await reapply()).toMatchObject({ state: 'done', changes: [], problems: [] });
  await ok(server.admin.delete(pathOf(campaign)));
  expect((await server.admin.get(`${pathOf(campaign)}/file`)).status).toBe(404);
  const { changes, differences } = await reapply();
  expect([changes, await status(campaign)]).toEqual([[], null]);
  const choices = [{ id: differences[0].id, keep: 'folder' }];
  expect((await reapply({ choices })).changes).toEqual([expect.stringContaining('provided documents imported')]);
  expect(await served(campaign)).toBe(run);
});

test('an upload is taken whole or not at all', async () => {
  const campaign = await TestCampaign.create(server);
  expect(places(await upload(campaign, RANKING))).toEqual([[null, 'questions-not-ranked']]);
  const refused = await upload(campaign, 'Q2 Q0 D2 1 3 x\nQ2 Q0 D9 2 2 x\nQ2 Q0 D2 3 1 x\nQ9 Q0 D1 1 1 x\n');
  expect(refused.failure.code).toBe('invalid-ranking');
  expect(places(refused)).toEqual([
    [2, 'unknown-ranked-document'],
    [3, 'document-twice'],
    [4, 'unknown-question'],
  ]);
  expect(places(await campaign.apply({ ...IN_FOLDER, files: { 'top.run': 'Q1 Q0 D9 1 1 x\n' } }))).toEqual([
    [1, 'unknown-ranked-document'],
  ]);
  // A folder without the key leaves the ranking alone.
  expect(await campaign.apply()).toMatchObject({ changes: [] });
  expect(await served(campaign)).toBe(SERVED);
  expect(await status(campaign)).toMatchObject({ fileName: 'engine.run', questions: 2, changedQuestions: 0 });
});

test('it says when it is stale, and leaves out withdrawn questions and lost documents', async () => {
  const campaign = await TestCampaign.create(server, IN_FOLDER);
  await ok(server.admin.patch(`${campaign.task}/questions/Q3`, { withdrawn: 'Ambiguous', confirm: true }));
  expect(await served(campaign)).toBe('Q1 Q0 D1 1 2.5 provided\nQ1 Q0 D2 2 0.5 provided\n');
  expect(await status(campaign)).toMatchObject({ questions: 1, changedQuestions: 0, corpusChanged: false });

  await ok(server.admin.patch(`${campaign.task}/questions/Q3`, { withdrawn: null, confirm: true }));
  const questions = `${QUESTIONS.replace('longest', 'widest')}Q5\tfactual\tWhere is Paris?\t\tFrance\n`;
  await campaign.apply({ files: { 'questions.tsv': questions, 'corpus.jsonl': CORPUS.replace('"D1"', '"D0"') } });
  expect(await status(campaign)).toMatchObject({ changedQuestions: 2, corpusChanged: true });
  expect(await served(campaign)).toBe('Q1 Q0 D2 1 0.5 provided\nQ3 Q0 D3 1 7 provided\n');
  await rank(campaign);
  expect(await status(campaign)).toMatchObject({ changedQuestions: 0, corpusChanged: false });
});

test('a task without a corpus has none', async () => {
  const campaign = await TestCampaign.create(server, { task: { corpus: undefined } });
  expect((await server.admin.post(pathOf(campaign))).status).toBe(409);
  const folder = { ...IN_FOLDER, task: { ...IN_FOLDER.task, corpus: undefined } };
  expect(places(await campaign.apply(folder))).toEqual([[null, 'ranking-without-corpus']]);
});

test('teams get the ranking with the questions, and the texts with the licence', async () => {
  const folder = (questions: string) => ({
    task: { ...IN_FOLDER.task, licence: 'licence.md', schedule: { corpus: '2020-01-01 09:00', questions } },
    files: { ...IN_FOLDER.files, 'licence.md': 'For research only.' },
  });
  const campaign = await TestCampaign.create(server, folder(inSeconds(3600)));
  const team = await campaign.join('participant', 'lutece');
  const codes = () =>
    Promise.all(
      ['trec', 'jsonl'].map(async (format) => {
        const reply = await team.get(`${pathOf(campaign)}/file?format=${format}`);
        return reply.status === 200 ? 'sent' : JSON.parse(reply.text).code;
      }),
    );
  expect(await status(campaign, team)).toBeNull();
  expect(await codes()).toEqual(['embargo', 'embargo']);
  await campaign.apply(folder('2020-01-02 09:00'));
  expect(await codes()).toEqual(['sent', 'licence-not-accepted']);

  const out = mkdtempSync(join(tmpdir(), 'palmares-provided-'));
  try {
    const { token } = await ok(team.post('/api/account/tokens', { name: 'download' }));
    const env = { PALMARES_URL: server.url, PALMARES_TOKEN: token };
    const command = ['download', campaign.id, '--task', 'main', '--out', out, '--accept-licence'];
    expect((await palmares(command, { env })).code).toBe(0);
    expect(readdirSync(out)).toEqual(expect.arrayContaining(['main-provided.run', 'main-provided.jsonl']));
    expect(readFileSync(join(out, 'main-provided.run'), 'utf8')).toBe(SERVED);
    const lines = readFileSync(join(out, 'main-provided.jsonl'), 'utf8').trim().split('\n');
    expect(lines).toHaveLength(3);
    expect(JSON.parse(lines[2])).toEqual({
      question: 'Q3',
      rank: 1,
      document: 'D3',
      score: 7,
      title: 'Besançon',
      text: 'Victor Hugo was born in Besançon in 1802. He wrote Les Misérables.',
    });
  } finally {
    rmSync(out, { recursive: true });
  }
});
