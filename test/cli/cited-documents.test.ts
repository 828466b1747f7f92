import { expect, test } from '@jest/globals';
import { CORPUS, jsonLines, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { writeFolder } from '../support/folders.js';
import { newFolder } from '../support/scripts.js';

test('offline, the documents that a run cites are looked up wherever its kind has them', async () => {
  const answer = [{ text: 'The Loire is long.', citations: [0, 1] }];
  const cwd = await writeFolder(newFolder(), {
    'campaign.yaml':
      'format: 1\nid: c\ntasks: [{ id: t, kind: longform, corpus: corpus.jsonl, questions: topics.tsv }]',
    'corpus.jsonl': CORPUS,
    'topics.tsv': tsv(['id', 'text'], ['T1', 'Which rivers are long?']),
    'good.jsonl': jsonLines({ topic_id: 'T1', references: ['D1', 'D3'], answer }),
    'bad.jsonl': jsonLines({ topic_id: 'T1', references: ['D1', 'D9'], answer }),
  });
  const errorsOf = async (...args: string[]) => {
    const { problems } = JSON.parse((await palmares([...args, '--json'], { cwd })).stdout);
    return problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  };
  const loose = ['--kind', 'longform', '--questions', 'topics.tsv', '--corpus', 'corpus.jsonl'];

  expect(await errorsOf('check', 'good.jsonl', ...loose)).toEqual([]);
  expect(await errorsOf('check', 'bad.jsonl', ...loose)).toEqual([expect.stringContaining('D9')]);
  expect(await errorsOf('score', 'good.jsonl', '--package', '.')).toEqual([]);
  expect(await errorsOf('score', 'bad.jsonl', '--package', '.')).toEqual([expect.stringContaining('D9')]);
});
