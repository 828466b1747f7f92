import { beforeAll, describe, expect, test } from '@jest/globals';
import { QUESTIONS, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

describe('a file that replaces something', () => {
  const server = useSharedServer();
  let campaign: TestCampaign;
  const documentCount = async () => (await ok(server.admin.get(`${campaign.task}/corpus/preview`))).documentCount;
  const send = (route: string, content: string, fields: Record<string, string> = {}) =>
    server.admin.upload(`${campaign.task}/${route}`, 'file.tsv', content, fields);
  const importCorpus = async (content: string, fields: Record<string, string> = {}) =>
    server.admin.finished((await ok(send('corpus/file', content, fields))).job);

  beforeAll(async () => {
    campaign = await TestCampaign.create(server, { task: { schedule: undefined } });
  });

  test('the campaign’s question file is never taken for a corpus', async () => {
    const job = await importCorpus(QUESTIONS, { confirm: 'true' });
    expect(job.failure.code).toBe('questions-as-corpus');
    expect(await documentCount()).toBe(3);
  });

  test('other questions become a corpus only once it is confirmed', async () => {
    const questions = tsv(['id', 'text'], ['F1', 'Qui a écrit Candide\u00a0?'], ['F2', 'Who wrote Emma?']);
    const asked = await importCorpus(questions);
    expect(asked.consequences).toEqual([expect.stringContaining('looks like a file of questions')]);
    expect(await documentCount()).toBe(3);
    await importCorpus(questions, { confirm: 'true' });
    expect(await documentCount()).toBe(2);
  });

  test('a page that has not seen the corpus cannot remove it', async () => {
    const { version } = await ok(server.admin.get(`${campaign.task}/corpus/preview`));
    await importCorpus(tsv(['id', 'text'], ['N1', 'The Loire is long.']));
    expect((await server.admin.delete(`${campaign.task}/corpus?base=${version}`)).body.code).toBe('corpus-changed');
    expect(await documentCount()).toBe(1);
  });

  test('a question file’s preview gives every field that changes or goes', async () => {
    await ok(
      server.admin.patch(`${campaign.task}/questions/Q1`, { answers: ['Loire', 'Liger'], tags: { topic: 'rivers' } }),
    );
    const file = tsv(['id', 'type', 'text', 'answers'], ['Q1', 'factual', 'Which river is the longest?', 'Loire']);
    const { changed, removed } = await ok(send('question-file/preview', file));
    expect(changed).toEqual([
      {
        id: 'Q1',
        text: 'Which river is the longest?',
        lostAnswers: ['Liger'],
        fields: [
          { path: ['text'], before: 'What is the longest river in France?', after: 'Which river is the longest?' },
          { path: ['answers'], before: ['Loire', 'Liger'], after: ['Loire'] },
          { path: ['tags', 'topic'], before: 'rivers', after: null },
        ],
      },
    ]);
    expect(removed[0]).toMatchObject({ id: 'Q2', lostAnswers: ['Belgium', 'Netherlands', 'Luxembourg'] });
  });

  test('a question file does not undo an edit made since its preview', async () => {
    const { version } = await ok(send('question-file/preview', QUESTIONS));
    await ok(server.admin.patch(`${campaign.task}/questions/Q2`, { answers: ['Holland'] }));
    expect((await send('question-file', QUESTIONS, { version })).body.code).toBe('questions-changed');

    const again = await ok(send('question-file/preview', QUESTIONS));
    expect(again.changed.find(({ id }) => id === 'Q2').lostAnswers).toEqual(['Holland']);
    await ok(send('question-file', QUESTIONS, { version: again.version }));
  });
});
