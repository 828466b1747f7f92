import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { jsonLines, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { eventually, ok } from '../support/client.js';
import { OPEN_QUESTIONS, QUESTION_FILES, RUN_FILES, TREC_JUDGMENTS } from '../support/field-files.js';
import { useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const server = useSharedServer();
const command = (...words: string[]) => palmares(words, { env: server.admin.env, cwd: server.folder });

test('each question file uploads as its native form does, in the campaign’s language', async () => {
  const campaign = await TestCampaign.create(server, { campaign: { language: 'fr' }, task: { schedule: undefined } });
  const upload = (route: string, text: string) =>
    ok(
      server.admin.upload(
        `${campaign.task}/${route}`,
        'file',
        text,
        route.endsWith('preview') ? {} : { confirm: 'true' },
      ),
    );
  for (const [name, text, records, warnings] of QUESTION_FILES) {
    const { problems } = await upload('question-file', text);
    expect([name, problems.map(({ code }) => code)]).toEqual([name, warnings]);
    expect(await upload('question-file/preview', jsonLines(...records))).toMatchObject({
      added: [],
      changed: [],
      removed: [],
    });
  }
});

test('each run file uploads, and is scored with TREC judgments from the folder', async () => {
  const campaign = await TestCampaign.create(server, {
    task: { corpus: undefined, judgments: 'judged.txt', runs_per_team: 4 },
    files: { 'questions.tsv': OPEN_QUESTIONS, 'judged.txt': TREC_JUDGMENTS },
  });
  const team = await campaign.join('participant', 'lutece');
  for (const [name, [text]] of Object.entries(RUN_FILES)) {
    expect(await campaign.submit(team, name, text)).toMatchObject({ name, status: 'accepted' });
  }
  await campaign.close();
  for (const [name, [, mrr]] of Object.entries(RUN_FILES)) {
    expect((await eventually(() => campaign.score(name), Boolean)).value).toBe(mrr);
  }
});

test('an empty folder from init applies as it is', async () => {
  expect((await command('init', 'empty')).code).toBe(0);
  expect(await command('campaign', 'apply', 'empty')).toMatchObject({ code: 0, stderr: '' });
});

describeWithData('piaf')('PIAF', () => {
  test('init and apply give a French campaign that accepts a run', async () => {
    const piaf = sharedData('piaf/piaf-v1.0.json');
    expect((await command('init', 'piaf', piaf)).code).toBe(0);
    expect(await command('campaign', 'apply', 'piaf')).toMatchObject({ code: 0, stderr: '' });
    const campaign = new TestCampaign(server, 'piaf');
    expect((await ok(server.admin.get(campaign.path))).language).toBe('fr');
    await ok(server.admin.post(`${campaign.task}/open`, {}));

    const team = await campaign.join('participant', 'lutece');
    expect((await command('download', 'piaf', '--task', 'main')).code).toBe(0);
    const counted = async (name: string) => JSON.parse((await command('convert', name, '--json')).stdout).counts;
    expect(await Promise.all(['main-corpus.jsonl', 'main-questions.jsonl'].map(counted))).toMatchObject([
      { documents: 761 },
      { questions: 3835 },
    ]);

    const cited = {
      question: 'p140295443291520',
      document: '1-1',
      answer: '20 000',
      passage: 'quelque 20 000 employeurs',
    };
    expect((await campaign.submit(team, 'cited.jsonl', jsonLines(cited))).status).toBe('accepted');
    const predictions = JSON.stringify({ [cited.question]: cited.answer });
    const checked = await team.upload(`${campaign.task}/run-check`, 'predictions.json', predictions);
    expect(checked.text).toContain('predictions-without-documents');
    await writeFile(join(server.folder, 'predictions.json'), predictions);
    const converted = await command('convert', 'predictions.json', '--questions', piaf);
    expect((await campaign.submit(team, 'converted.jsonl', converted.stdout)).status).toBe('accepted');
  });
});
