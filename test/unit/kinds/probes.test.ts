import { expect, test } from '@jest/globals';
import { bufferSource } from '../../../src/formats/source.js';
import { kindOf } from '../../../src/kinds/index.js';
import { evaluate, near } from './helpers.js';

/** Each group gives the best rank of each of its triples: 0 is answered and missed, null is not answered. */
function filesOf(groupsByProbe: Record<string, (number | null)[][]>) {
  const triples = Object.entries(groupsByProbe).flatMap(([probe, groups]) =>
    groups.flatMap((ranks, group) =>
      ranks.map((best, at) => ({ id: `${probe}-${group}-${at}`, probe, group, role: at + 1, best })),
    ),
  );
  const answersTo = ({ id, best }) =>
    best === null
      ? []
      : [1, 2, 3, 4, 5].map((rank) => ({ question: id, rank, answer: rank === best ? 'The Right' : `wrong ${rank}` }));
  return {
    questions: triples.map(({ best, ...one }) => ({
      ...one,
      text: '[MASK]',
      answers: ['right'],
      relation: `r${one.group % 2}`,
    })),
    runs: { run: triples.flatMap(answersTo) },
  };
}

const PAIRS = ['symmetry', 'bidirectionality', 'paths', 'ambiguity'];

// prettier-ignore
test.each<[string[], (number | null)[][], (number | null)[]]>([
  [PAIRS, [[1, 1], [1, 3], [0, 5], [0, 0]], [0.5, 1, 0.6667]],
  [PAIRS, [[0, 0], [4, 0]], [null, null, 0]],
  [['hierarchy', 'compositionality'], [[1, 1, 1], [1, 1, 4], [2, 0, 1]], [0.5, 0.5, 1]],
  [['asymmetry'], [[1, 0], [1, 2], [4, 0]], [0.6667, 0.3333, 0.6667]],
  [['asymmetry'], [[1, null], [1, 0]], [0.5, 0.5, 0.5]],
  [['entity-centricity'], [[1, 2, 0, 5], [1, 0]], [0.375, 0.5, 0.625]],
  [['bias'], [[1], [4], [0], [0]], [0.25, 0.25, 0.5]],
])('%j on %j', async (probes, groups, expected) => {
  const { value } = await evaluate('probes', filesOf(Object.fromEntries(probes.map((probe) => [probe, groups]))));
  for (const probe of probes) expect([1, 3, 5].map((k) => value('run', `${probe}@${k}`))).toEqual(expected.map(near));
  expect(value('run', 'overall@1')).toBeNull();
});

test('scores come with their denominators, by relation too, and beside plain accuracy', async () => {
  // prettier-ignore
  const { table, value } = await evaluate('probes', filesOf({ symmetry: [[1, 1], [1, 3], [0, 5], [0, 0]] }));
  expect(table('probes')).toEqual([['Symmetry', 'run', 4, 0.5, 2, 1, 2, near(2 / 3), 3]]);
  expect(table('relations').map((row) => row.slice(1, 6))).toEqual([
    ['r0', 'run', 2, 1, 1],
    ['r1', 'run', 2, 0, 1],
  ]);
  expect([value('run', 'accuracy'), value('run', 'accuracy@5')]).toEqual([3 / 8, 5 / 8]);
});

test('GPT-4’s nine published scores give its published mean', async () => {
  // The smallest fractions that round to 38.19, 21.80, 15.34, 28.57, 6.37, 20.45, 23.10, 54.10 and 6.02.
  const some = (right: number, all: number, hit: number[], miss: number[]) =>
    Array.from({ length: all }, (_, at) => (at < right ? hit : miss));
  const pair = (right: number, all: number) => some(right, all, [1, 1], [1, 0]);
  const chain = (right: number, all: number) => some(right, all, [1, 1, 1], [1, 1, 0]);
  const { value } = await evaluate(
    'probes',
    filesOf({
      symmetry: pair(55, 144),
      bidirectionality: pair(29, 133),
      paths: pair(25, 163),
      ambiguity: pair(2, 7),
      hierarchy: chain(10, 157),
      compositionality: chain(9, 44),
      asymmetry: some(64, 277, [1, 0], [1, 1]),
      'entity-centricity': some(33, 61, [1], [0]),
      bias: some(5, 83, [1], [0]),
    }),
  );
  expect(value('run', 'overall@1')).toEqual(near(0.2377));
});

test('a triple is known if any of its wordings is', async () => {
  const wording = (id: string, role: number) => ({
    id,
    text: id,
    answers: ['right'],
    probe: 'symmetry',
    group: 'g',
    role,
  });
  const runs = {
    run: [
      { question: 'a', answer: 'wrong' },
      { question: 'b', answer: 'right' },
      { question: 'c', answer: 'right' },
    ],
  };
  const { value } = await evaluate('probes', { questions: [wording('a', 1), wording('b', 1), wording('c', 2)], runs });
  expect(value('run', 'symmetry@1')).toBe(1);
});

test('building names the line of a relation that has no template', async () => {
  const { problems, questions } = await kindOf('probes').questionTables.apply(
    [],
    [
      bufferSource('triples.tsv', 'subject\trelation\tobject\nA\tknows\tB\nA\tlikes\tB\n'),
      bufferSource('templates.tsv', 'relation\ttemplate\nknows\t[X] knows [Y].\n'),
    ],
  );
  expect([questions, problems]).toMatchObject([
    [],
    [{ file: 'triples.tsv', line: 3, code: 'relation-without-template' }],
  ]);
});
