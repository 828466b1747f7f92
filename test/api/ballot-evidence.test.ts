import { expect, test } from '@jest/globals';
import { jsonLines, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const RIVERS = '[D1] Rivers\nThe Loire is long.';
const HUGO = '[12]\nHugo wrote.';

/** The run's evidence, the question's, and what the judge reads. */
const CASES = [
  ['D1', '', RIVERS],
  ['12|D1', '', `${HUGO}\n\n${RIVERS}`],
  ['D1, 12', '', `${RIVERS}\n\n${HUGO}`],
  [['D1', 'A page of the web', 'D9'], '', `${RIVERS}\n\nA page of the web\n\nD9`],
  [[12], '', HUGO],
  ['It has 12 bridges | see D1', '', 'It has 12 bridges | see D1'],
  [undefined, 'D1', RIVERS],
  [undefined, '', undefined],
];

test('a judge who tags errors reads the documents that the evidence names, and other evidence as it is', async () => {
  const campaign = await TestCampaign.create(server, {
    task: {
      kind: 'text',
      settings: { preset: 'error-analysis', sample: CASES.length },
      runs: [{ team: 'one', file: 'one.jsonl' }],
    },
    files: {
      'corpus.jsonl': jsonLines(
        { id: 'D1', title: 'Rivers', text: 'The Loire is long.' },
        { id: '12', text: 'Hugo wrote.' },
      ),
      'questions.tsv': tsv(
        ['id', 'text', 'answers', 'evidence'],
        ...CASES.map(([, given], at) => [`Q${at}`, `Which river is number ${at}?`, 'Loire', given as string]),
      ),
      'one.jsonl': jsonLines(...CASES.map(([evidence], at) => ({ question: `Q${at}`, answer: 'Seine', evidence }))),
    },
  });
  const judge = await campaign.join('judge');
  const read = {};
  while (Object.keys(read).length < CASES.length) {
    const { sheet } = await ok(judge.post(`${campaign.task}/judging/claim`, { skip: Object.keys(read) }));
    read[sheet.question.id] = sheet.items[0].texts[0]?.body;
  }
  expect(CASES.map((_, at) => read[`Q${at}`])).toEqual(CASES.map(([, , expected]) => expected));
});
