import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { fileSource } from '../../../src/formats/disk.js';
import { bufferSource } from '../../../src/formats/source.js';
import { weMathChoice } from '../../../src/kinds/decomposed/choice.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { evaluate, near } from './helpers.js';

/** Each problem is written sub-questions/composite, T for right. */
function evaluateProblems(problems: string[], conceptOf = (_problem: number, _step: number) => 'Shapes') {
  const all = problems.flatMap((pattern, problem) =>
    [...pattern.replace('/', '')].map((mark, at, marks) => {
      const step = at === marks.length - 1 ? 'all' : at + 1;
      return {
        id: `${problem}-${step}`,
        text: '?',
        answers: ['A'],
        problem,
        step,
        concept: conceptOf(problem, at),
        mark,
      };
    }),
  );
  const run = all.map(({ id, mark }) => ({ question: id, answer: mark === 'T' ? 'Answer: A' : 'Answer: B' }));
  return evaluate('decomposed', { questions: all.map(({ mark, ...one }) => one), runs: { run } });
}

test('the four-way diagnosis, strict and loose', async () => {
  const { value, table } = await evaluateProblems('TT/T TF/T FF/T TT/F TF/F TTT/T FFT/T TFT/F'.split(' '));
  expect(table('diagnosis')).toEqual([['run', 2, 1, 2, 3, 4, 1]]);
  const measures = ['score', 'rm', 'score_loose', 'rm_loose', 'ik', 'ig', 'cm'];
  expect(measures.map((name) => value('run', name))).toEqual([0.3125, 0.6, 0.5625, 0.2, 2 / 8, 1 / 8, 2 / 8]);
  expect(table('steps')).toEqual([['run', 12 / 19, 3 / 5, 2 / 3]]);
});

test('GPT-4o’s published counts give its published scores', async () => {
  const counts = { 'TF/F': 164, 'TTT/F': 80, 'TT/T': 185, 'TFF/T': 93, 'FF/T': 3 };
  const { value } = await evaluateProblems(
    Object.entries(counts).flatMap(([pattern, count]) => Array(count).fill(pattern)),
  );
  expect(['score', 'score_loose', 'rm'].map((name) => value('run', name))).toEqual([0.4286, 0.6057, 0.3416].map(near));
});

test('a branch is the plain mean of its leaves', async () => {
  const { value, table } = await evaluateProblems(['TT/T', 'TFF/T'], (problem, step) =>
    problem === 1 && step === 2 ? 'Solids/Cubes' : 'Solids/Cones',
  );
  expect(table('concepts')).toEqual([
    ['Solids', 5, 0.375],
    ['Cones', 4, 0.75],
    ['Cubes', 1, 0],
  ]);
  expect(value('run', 'accuracy', 'steps=1')).toBe(0.6);
});

test.each([
  ['<Answer>: C. 3000', 'C'],
  ['Answer: A. Final Answer: D', 'D'],
  ['Answer: (B)', null],
  ['Because it is C', 'B'],
])('for We-Math, the choice in %j is %j', (text, choice) => expect(weMathChoice(text)).toBe(choice));

describeWithData('we-math-testmini')('We-Math', () => {
  test('its files are read as they are, and always answering A gives the known figures', async () => {
    const path = sharedData('we-math-testmini/testmini.json');
    // Its runs are the same file with a further key.
    const run = JSON.stringify(
      JSON.parse(await readFile(path, 'utf8')).map((one) => ({ ...one, response: '<Answer>: A' })),
    );
    const { input, value, table, scoreOf } = await evaluate(
      'decomposed',
      {
        questions: fileSource(path),
        runs: { a: bufferSource('a.json', run) },
        concepts: fileSource(sharedData('we-math-testmini/knowledge_structure_nodes.json')),
      },
      { preset: 'we-math' },
    );
    const counts = [scoreOf('a', 'score'), ...[2, 3].map((steps) => scoreOf('a', 'accuracy', `steps=${steps}`))].map(
      ({ questions }) => questions,
    );
    expect([input.questions.length, ...counts]).toEqual([1740, 525, 360, 165]);
    const leaves = new Set(input.questions.filter(({ tags }) => tags.step !== 'all').map(({ tags }) => tags.concept));
    expect([leaves.size, new Set([...leaves].map((leaf: string) => leaf.split('/', 2).join())).size]).toEqual([67, 12]);
    expect(table('diagnosis')).toEqual([['a', 365, 7, 55, 98, 150, 3]]);
    expect(['score', 'score_loose', 'accuracy'].map((name) => value('a', name))).toEqual(
      [0.1114, 0.2924, 585 / 1740].map(near),
    );
  });
});
