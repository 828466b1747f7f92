import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { campaignFolder, jsonLines, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { downloadFolder, sendFolder, writeFolder } from '../support/folders.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

/** As Palmares writes them. In a user's file, each of these tags would name a column. */
const QUESTIONS = [
  { id: 'L1', type: 'list', text: 'Which rivers?', answers: ['Loire'], 'Nb de réponses': '4', retiré: 'in 2003' },
  { id: 'Q1', type: 'factual', text: `${'Long. '.repeat(20_000)}Who?`, answers: [], 'answer count': 'many' },
];

function exported(answerLength: number) {
  const answers = [
    { question: 'L1', rank: 1, answer: 'Loire' },
    { question: 'Q1', rank: 1, answer: 'a'.repeat(answerLength) },
  ];
  return {
    task: {
      corpus: undefined,
      questions: 'main/questions.jsonl',
      runs: [{ team: 'team-1', file: 'main/runs/long.jsonl' }],
      judgments: 'main/judgments.jsonl',
    },
    files: {
      'main/questions.jsonl': jsonLines(...QUESTIONS),
      'main/runs/long.jsonl': jsonLines(...answers),
      'main/judgments.jsonl': jsonLines(
        ...answers.map(({ question, answer }) => ({ question, answer, label: 'correct' })),
      ),
    },
  };
}

test('a downloaded folder gives back its tags and its long cells', async () => {
  const campaign = await TestCampaign.create(server, exported(50_000));
  const files = await downloadFolder(server.admin, campaign.id);
  const [, written] = Object.entries(files).find(([path]) => path.endsWith('questions.jsonl'));
  const questions = String(written).trim().split('\n');
  expect(questions.map((line) => JSON.parse(line))).toEqual(QUESTIONS);
  expect(await campaign.score('long', 'niap')).toMatchObject({ value: 1 });
  expect(await campaign.score('long', 'mrr')).toMatchObject({ value: 1 });
  expect(await sendFolder(server.admin, files)).toMatchObject({ state: 'done' });
});

test('so does a package, while a new run is still held to the limit of a short answer', async () => {
  const files = {
    ...campaignFolder('kept', exported(50_000)),
    'new.tsv': tsv(['question', 'answer'], ['L1', 'Loire']),
    'long.tsv': tsv(['question', 'answer'], ['Q1', 'a'.repeat(10_001)]),
  };
  const cwd = await writeFolder(await mkdtemp(join(server.folder, 'package-')), files);
  const score = async (run: string) =>
    JSON.parse((await palmares(['score', run, '--package', '.', '--json'], { cwd })).stdout);
  const { scores } = await score('new.tsv');
  expect(scores).toContainEqual(expect.objectContaining({ run: 'new', measure: 'niap', value: 1 }));
  expect((await score('long.tsv')).problems).toContainEqual(expect.objectContaining({ code: 'cell-too-long' }));
});

test('a folder is refused for an answer longer than any that a server holds', async () => {
  const job = await new TestCampaign(server).apply(exported(100_001));
  expect(job.state).toBe('failed');
  expect(JSON.stringify(job)).toContain('cell-too-long');
});
