import { expect, test } from '@jest/globals';
import { jsonLines, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { sendFolder } from '../support/folders.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

const CORPUS = jsonLines({ id: 'D1', title: 'Rivers', text: '🌊 The Loire, then the Loire again.' });
/** The second "Loire": the wave is one character. */
const SOURCE = { document: 'D1', answer: 'Loire', start: 22 };
const QUESTION = { id: 'Q1', type: 'factual', text: 'Which river?' };

const filesWith = (columns: object) => ({
  files: { 'corpus.jsonl': CORPUS, 'q.jsonl': jsonLines({ ...QUESTION, ...columns }) },
  task: { questions: 'q.jsonl' },
});
const firstQuestion = async (task: string) => (await ok(server.admin.get(`${task}/questions`)))[0];

test('a source is checked, outlives edits, downloads and copies, and is kept from teams', async () => {
  const campaign = await TestCampaign.create(server, filesWith({}));
  const edit = (body: object) => server.admin.patch(`${campaign.task}/questions/Q1`, body);
  for (const wrong of [{ document: 'D2' }, { start: 23 }, { answer: 'Seine' }, { start: 500 }]) {
    expect(await edit({ source: { ...SOURCE, ...wrong } })).toMatchObject({
      status: 400,
      body: { code: 'invalid-question' },
    });
  }
  await ok(edit({ source: SOURCE }));
  await ok(edit({ answers: ['la Loire'] }));
  expect((await firstQuestion(campaign.task)).source).toEqual(SOURCE);

  const team = await campaign.join('participant', 'a');
  expect(await ok(team.get(`${campaign.task}/released-questions`))).toEqual([{ ...QUESTION, expectedCount: null }]);

  const start = { from: 'copy', campaign: campaign.id, questions: true, corpora: true };
  const id = `${campaign.id}-copy`;
  await ok(server.admin.post('/api/campaigns', { id, title: 'Copy', language: 'en', timezone: 'UTC', start }));
  expect((await firstQuestion(`/api/campaigns/${id}/tasks/main`)).source).toEqual(SOURCE);

  const { bytes } = await server.admin.get(`${campaign.path}/folder`);
  await ok(edit({ source: null }));
  expect(await firstQuestion(campaign.task)).not.toHaveProperty('source');
  const restored = new TestCampaign(server);
  await sendFolder(server.admin, bytes, { create: { id: restored.id, title: 'From the download' } });
  expect((await firstQuestion(restored.task)).source).toEqual(SOURCE);
});

test('a file gives a whole source or none, and is told of one that the corpus does not bear out', async () => {
  const campaign = await TestCampaign.create(server, filesWith({}));
  expect((await campaign.apply(filesWith({ source_document: 'D1', source_start: 'six' }))).problems).toMatchObject([
    { code: 'missing-value', column: 'source_answer' },
    { code: 'invalid-source-start', column: 'source_start' },
  ]);
  const job = await campaign.apply(filesWith({ source_document: 'D1', source_answer: 'Loire', source_start: 0 }));
  expect(JSON.stringify(job)).toContain('is not at character 0');
  expect((await firstQuestion(campaign.task)).source).toEqual({ ...SOURCE, start: 0 });
});
