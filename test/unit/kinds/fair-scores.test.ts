import { describe, expect, test } from '@jest/globals';
import { statedChoice } from '../../../src/kinds/decomposed/choice.js';
import { kindOf } from '../../../src/kinds/index.js';
import { evaluate, near } from './helpers.js';

const says = (answers: Record<string, string>) =>
  Object.entries(answers).map(([question, answer]) => ({ question, answer }));

describe('text', () => {
  test('a key that is an article matches itself, and nothing else', async () => {
    const { value } = await evaluate('text', {
      questions: [{ id: 'q', text: 'The top grade?', answers: ['A'] }],
      runs: { right: says({ q: 'a.' }), mark: says({ q: '?' }), article: says({ q: 'an' }), wrong: says({ q: 'B' }) },
    });
    for (const measure of ['em', 'f1']) {
      expect(['right', 'mark', 'article', 'wrong'].map((run) => value(run, measure))).toEqual([1, 0, 0, 0]);
    }
  });

  test('abstaining is right where the key is NIL, and silence is not', async () => {
    const { value } = await evaluate('text', {
      questions: [
        { id: 'known', text: 'Where?', answers: ['Lyon'] },
        { id: 'none', text: 'When?', answers: ['NIL'] },
      ],
      runs: {
        nil: says({ known: 'Lyon', none: 'NIL' }),
        empty: says({ known: 'Lyon', none: '' }),
        silent: says({ known: 'Lyon' }),
        river: says({ known: 'Lyon', none: 'Nil' }),
        always: says({ known: 'NIL', none: 'NIL' }),
      },
    });
    for (const measure of ['em', 'f1', 'rouge_l']) {
      const values = ['nil', 'empty', 'silent', 'river', 'always'].map((run) => value(run, measure));
      expect(values).toEqual([1, 1, 0.5, 0.5, 0.5]);
    }
    expect(value('nil', 'bleu1')).toBe(1);
  });

  test('error tagging samples a right abstention among the successes', async () => {
    const { input } = await evaluate(
      'text',
      { questions: [{ id: 'none', text: 'When?', answers: ['NIL'] }], runs: { run: says({ none: 'NIL' }) } },
      { success_tags: ['sound'] },
    );
    expect(kindOf('text').itemType.plan(input, [])).toMatchObject([{ question: 'none' }]);
  });

  test('without any reference, the one measure that needs none ranks, and a notice says so', async () => {
    const { scored } = await evaluate('text', {
      questions: [{ id: 'q', text: 'Write a line.' }],
      runs: { run: says({ q: 'x y z x y z' }) },
    });
    expect(scored.measures[0]).toMatchObject({ name: 'distinct3', role: 'main' });
    expect(scored.runs[0].scores[0]).toMatchObject({ measure: 'distinct3', value: 3 / 4 });
    expect(scored.notices).toMatchObject([{ code: 'no-references' }]);
  });
});

describe('decomposed', () => {
  test.each([
    ['C', 'C'],
    ['(C)', 'C'],
    ['C. 12 cm', 'C'],
    ['Because it is C', 'C'],
    ['After some thought, I choose **D**.', 'D'],
    ['<Answer>: C. 3000', 'C'],
    ['<Answer>: <<A>>', 'A'],
    ['Answer: A. Final Answer: D', 'D'],
    ['Answer: (B)', 'B'],
    ['**Answer:** option B', 'B'],
    ['Both sides are equal, so the answer is A because of symmetry', 'A'],
    ['Answer: B. This answer is consistent.', 'B'],
    ['So $\\boxed{E}$.', 'E'],
    ['La réponse est C', 'C'],
    ['Réponse : C', 'C'],
    ['Answer: Because of the angle', null],
    ['Answer: A cone', null],
    ['Answer: A or B', null],
    ['Answer: B. Final answer: none of these', null],
    ['A square has four sides', null],
    ['Every side is AB', null],
    ['It is not C', null],
  ])('the choice in %j is %j', (text, choice) => expect(statedChoice(text)).toBe(choice));

  test('only the preset that names We-Math reads a first letter as a choice', async () => {
    const files = {
      questions: [{ id: 'q', text: '?', answers: ['C'], problem: 'p', step: '1' }],
      runs: { run: says({ q: 'Because it is C' }) },
    };
    expect((await evaluate('decomposed', files)).value('run', 'accuracy')).toBe(1);
    expect((await evaluate('decomposed', files, { preset: 'we-math' })).value('run', 'accuracy')).toBe(0);
  });
});

test.each([
  ['decomposed', 'accuracy', { problem: 'p', step: '1' }],
  ['probes', 'accuracy', { probe: 'bias', group: 'g', role: '1' }],
])('in %s, a key keeps its signs and symbols', async (kind, measure, columns) => {
  const key = { q1: '-3', q2: '1.5', q3: 'F#', q4: 'vitamin A', q5: 'lawyer' };
  const { value } = await evaluate(kind, {
    questions: Object.entries(key).map(([id, answer]) => ({ id, text: '?', answers: [answer], ...columns, group: id })),
    runs: {
      right: says({ q1: '-3.', q2: '1.5', q3: 'f#', q4: 'Vitamin A.', q5: 'a lawyer' }),
      wrong: says({ q1: '3', q2: '15', q3: 'F', q4: 'vitamin', q5: 'a' }),
    },
  });
  expect([value('right', measure), value('wrong', measure)]).toEqual([1, 0]);
});

test('in classification, NIL is a label like any other', async () => {
  const { value } = await evaluate('classification', {
    questions: ['NIL', 'NIL', 'place', 'place'].map((label, at) => ({ id: `q${at}`, text: '?', answers: [label] })),
    runs: { run: says({ q0: 'NIL', q2: 'place', q3: 'NIL' }) },
  });
  expect(value('run', 'accuracy')).toBe(2 / 4);
});

describe('pairwise', () => {
  const prompts = (count: number) => Array.from({ length: count }, (_, at) => ({ id: `p${at}`, text: 'Write.' }));
  const texts = (from: number, to: number) =>
    prompts(to)
      .slice(from)
      .map(({ id }) => ({ question: id, answer: 'A story.' }));
  const winOf = (winner: string, loser: string, question: string) => ({
    question,
    run_a: winner,
    run_b: loser,
    criterion: 'coherent',
    judge: 'judge-1',
    choice: 'a',
  });

  test('a run that answers only the prompt that it wins loses the others', async () => {
    const { value, table } = await evaluate('pairwise', {
      questions: prompts(4),
      runs: { whole: texts(0, 4), picky: [...texts(0, 1), { question: 'p1', answer: '' }] },
      votes: [winOf('picky', 'whole', 'p0')],
    });
    expect([value('whole', 'win_rate'), value('picky', 'win_rate')]).toEqual([0.75, 0.25]);
    expect(value('whole', 'strength')).toEqual(near(Math.log(3) / 2));
    // Agreement and position rest on what judges read.
    expect(table('judges')[0].slice(0, 2)).toEqual(['coherent', 1]);
  });

  test('when half of the shared prompts are read, half of the forfeits count', async () => {
    const { value } = await evaluate('pairwise', {
      questions: prompts(8),
      runs: { whole: texts(0, 8), picky: texts(0, 4) },
      votes: [winOf('picky', 'whole', 'p0'), winOf('picky', 'whole', 'p1')],
    });
    expect(value('picky', 'win_rate')).toBe(0.5);
  });

  test('a run does not escape a rival by sharing no prompt with it', async () => {
    const { value } = await evaluate('pairwise', {
      questions: prompts(3),
      runs: { whole: texts(0, 3), first: texts(0, 1), rest: texts(1, 3) },
      votes: [winOf('first', 'whole', 'p0')],
    });
    // It wins p0 against each rival, and loses p1 and p2 to each.
    expect(value('first', 'win_rate')).toEqual(near(2 / 6));
  });
});
