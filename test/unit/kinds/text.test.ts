import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { fileSource } from '../../../src/formats/disk.js';
import { sum } from '../../../src/evaluation/collections.js';
import { kindOf } from '../../../src/kinds/index.js';
import { bleu1, bleuCounts, rougeL } from '../../../src/kinds/text/overlap.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { evaluate, near } from './helpers.js';

/** Each line is an output, then its references. */
const evaluateOutputs = (lines: string[][], settings = {}, votes?: object[]) =>
  evaluate(
    'text',
    {
      questions: lines.map(([, ...answers], id) => ({ id, text: '?', answers })),
      runs: { run: lines.map(([answer], question) => ({ question, answer })) },
      votes,
    },
    settings,
  );

const LINES = [
  ['the cat sat on mat', 'the cat is on the mat'],
  ['paris is the capital', 'paris', 'the capital of france is paris'],
  ['the the the', 'the cat'],
];

test.each([
  [[LINES[0]], 0.655, 0.7155],
  [[LINES[1]], 0.6065, 0.7093],
  [[LINES[2]], 0.3333, 0.415],
  [LINES, 0.6349, 0.6133],
])('BLEU-1 and ROUGE-L of %j', async (lines, bleu, rouge) => {
  const { value } = await evaluateOutputs(lines);
  expect([value('run', 'bleu1'), value('run', 'rouge_l')]).toEqual([near(bleu), near(rouge)]);
});

test.each([
  ['who wrote the novel Germinal', 'who is the author of Germinal', 0.5734],
  ['when did Zola write Germinal', 'who wrote Germinal', 0.1827],
])('Q-BLEU-1 of %j against %j', async (output, reference, expected) => {
  const { value } = await evaluateOutputs([[output, reference]], { stop_words: 'is, the, of, did' });
  expect(value('run', 'q_bleu1')).toEqual(near(expected));
});

test('distinct trigrams are pooled, and span no two outputs', async () => {
  expect((await evaluateOutputs([['a b c a b c'], ['a b c d'], ['a b']])).value('run', 'distinct3')).toBe(4 / 6);
});

test('a missing output is the empty string', async () => {
  const questions = [
    { id: 'a', text: '?', answers: ['the red fox'] },
    { id: 'b', text: '?', answers: ['a hen'] },
  ];
  const { value } = await evaluate('text', { questions, runs: { run: [{ question: 'a', answer: 'Red fox!' }] } });
  expect(['em', 'f1'].map((name) => value('run', name))).toEqual([0.5, 0.5]);
});

test('error tags are drawn from each outcome, and scaled to the run', async () => {
  const lines = Array.from({ length: 200 }, (_, at) => [at < 60 ? 'right' : 'wrong', 'right']);
  const settings = { preset: 'error-analysis' };
  const drawn = kindOf('text').itemType.plan((await evaluateOutputs(lines, settings)).input, []);
  const failures = drawn.filter(({ question }) => Number(question) >= 60);
  expect([drawn.length, failures.length, failures.some(({ question }) => Number(question) >= 150)]).toEqual([
    100,
    50,
    true,
  ]);
  const votes = failures.map(({ question }, at) => ({
    question,
    run: 'run',
    judge: 'j',
    tag: at < 20 ? 'hallucination' : 'search-error',
  }));
  expect((await evaluateOutputs(lines, settings, votes)).table('errors')).toContainEqual([
    'run',
    'failures',
    'Invented reasoning or facts',
    50,
    0.4,
    near(0.28),
  ]);
});

test('conditions of evidence are compared by paired tests', async () => {
  const marks = { none: '000000000000', 'top-1': '111110000000', 'top-4': '111001111000', gold: '111111111110' };
  const all = Object.entries(marks).flatMap(([condition, row]) =>
    [...row].map((mark, at) => ({
      id: `${at}${condition}`,
      condition,
      rewording_of: condition === 'none' ? null : `${at}none`,
      mark,
    })),
  );
  const questions = all.map(({ mark, ...one }) => ({ ...one, text: '?', answers: ['1'] }));
  const { table } = await evaluate('text', {
    questions,
    runs: { run: all.map(({ id, mark }) => ({ question: id, answer: mark })) },
  });
  expect(table('conditions')).toEqual([['run', ...[0, 0.4167, 0.5833, 0.9167].map(near)]]);
  const p = Object.fromEntries(table('condition-tests').map((row) => [`${row[1]} ${row[2]}`, row.slice(5)]));
  expect([p['gold none'][0], p['top-4 top-1'][0], p['gold top-4'][0]]).toEqual([0.001, 0.6875, 0.125].map(near));
  expect(p['gold none'][1]).toEqual(near((6 * 2) / 2 ** 11));
});

describeWithData('msmarco-bleu-rouge')('MS MARCO', () => {
  const path = (name: string) => sharedData(`msmarco-bleu-rouge/${name}.json`);
  const DEV = ['dev_as_references', 'dev_first_sentence_as_candidates'];
  async function figuresOf(references: string, candidates: string) {
    const { scoreOf } = await evaluate('text', {
      questions: fileSource(path(references)),
      runs: { run: fileSource(path(candidates)) },
    });
    return [scoreOf('run', 'bleu1').value, scoreOf('run', 'rouge_l').value, scoreOf('run', 'rouge_l').questions];
  }

  test('split on white space, the figures are the known ones exactly', async () => {
    const read = async (name: string) =>
      (await readFile(path(name), 'utf8'))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    // One answer holds U+FEFF, which is white space to JavaScript but not to the reference scorer.
    const words = (text = '') =>
      text
        .toLowerCase()
        .split(/[^\S\ufeff]+/)
        .filter(Boolean);
    const outputs = new Map((await read(DEV[1])).map((one) => [one.query_id, words(one.answers[0])]));
    const pairs = (await read(DEV[0]))
      .filter(({ answers }) => answers.length > 0)
      .map((one) => [outputs.get(one.query_id), one.answers.map(words)] as const);
    const rouge = sum(pairs, (pair) => rougeL(...pair)) / pairs.length;
    expect([bleu1(pairs.map((pair) => bleuCounts(...pair))), rouge]).toEqual(
      [0.15447, 0.10853].map((one) => expect.closeTo(one, 5)),
    );
  });

  test('with our tokens, they are closer to spaCy’s than those of white space are', async () => {
    const [bleu, rouge, questions] = await figuresOf(DEV[0], DEV[1]);
    expect([Math.abs(bleu - 0.17637) < 0.01, Math.abs(rouge - 0.12104) < 0.005, questions]).toEqual([true, true, 9754]);
  });

  test('the same answers score 1', async () => {
    expect(await figuresOf('same_answer_test_references', 'same_answer_test_candidates')).toEqual([1, 1, 2]);
  });
});
