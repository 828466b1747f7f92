import { describe, expect, test } from '@jest/globals';
import { matchAnswer } from '../../../src/evaluation/answer-match.js';
import { scoreTask } from '../../../src/kinds/qa/scoring/score-task.js';
import { find, inputOf, list, question, response, scored, setupOf } from './builders.js';

const numbered = (count: number) => Array.from({ length: count }, (_, n) => question(`q${n + 1}`));

describe('measures of confidence', () => {
  const withScores = (marks: Record<string, string>, confidences: (number | null)[]) => {
    const input = inputOf(numbered(5), [marks]);
    const responses = input.runs[0].responses.map((one, n) => ({ ...one, score: confidences[n] }));
    const scores = scoreTask({ ...input, runs: [{ id: 'run', responses }] });
    return ['cws', 'k1', 'c@1'].map((measure) => find(scores, measure).value);
  };
  const RUN = { q1: 'C', q2: 'I', q3: 'C', q4: 'I' };

  test('give the reference values, with one question unanswered', () => {
    expect(withScores(RUN, [0.9, 0.8, 0.6, 0.3])).toEqual(
      [0.6133, 0.08, 0.48].map((value) => expect.closeTo(value, 4)),
    );
  });

  test('have no value when a first response has no confidence, or one outside 0 to 1', () => {
    for (const odd of [null, 12])
      expect(withScores(RUN, [0.9, odd, 0.6, 0.3])).toEqual([null, null, expect.closeTo(0.48)]);
  });

  test('break ties by question id, whatever the order of the lines', () => {
    // q1 is wrong and comes first: (0 + 1/2 + 1/3 + 1/4 + 1/5) / 5.
    expect(withScores({ q2: 'C', q1: 'I' }, [0.5, 0.5])[0]).toBeCloseTo(0.25667, 4);
  });
});

test('NIL precision and recall count the first responses', () => {
  const questions = numbered(6).map((one, n) => (n < 3 ? { ...one, answers: ['NIL'] } : one));
  const scores = scored(questions, [{ q1: 'NIL', q2: 'I', q4: 'NIL' }]);
  expect([find(scores, 'nil_precision').value, find(scores, 'nil_recall').value]).toEqual([0.5, 1 / 3]);
});

test.each([
  ['en', 'The Eiffel Tower!', 'eiffel tower', 1, 1],
  ['en', 'tower in Paris', 'the Eiffel Tower', 0, 0.4],
  ['en', 'U.S.', 'US', 1, 1],
  ['en', 'the', 'a', 0, 0],
  ['en', 'A.', 'a', 1, 1],
  ['en', '?', 'A', 0, 0],
  ['fr', '?', '!', 0, 0],
  ['fr', '%', '%', 1, 1],
  ['en', "l'Italie", 'Italie', 0, 0],
  ['fr', 'L’Italie', 'Italie', 1, 1],
  ['fr', '« les États-Unis »', 'États Unis', 1, 1],
  ['fr', "le cancer de l'ovaire", 'cancer du sein', 0, 0.5],
  ['fr', 'Emile Zola', 'Émile Zola', 0, 0.5],
  ['fr', 'un', 'une', 0, 0],
  ['fr', '1,5', '15', 0, 0],
] as const)('in %s, "%s" against "%s" has EM %d and F1 %d', (language, answer, reference, em, f1) => {
  expect(matchAnswer(answer, [reference], language)).toEqual({ em, f1: expect.closeTo(f1, 4) });
});

test('EM and F1 take the best reference, count silence as 0, and leave out questions without a key', () => {
  const questions = [
    question('a', { answers: ['Paris', 'the Eiffel Tower'] }),
    question('b'),
    question('c', { answers: [] }),
  ];
  const runs = [{ id: 'run', responses: [response('a', 1, { answer: 'tower of Eiffel' })] }];
  const scores = scoreTask({ setup: setupOf(), questions, runs, judgments: [] });
  expect([find(scores, 'em'), find(scores, 'f1')]).toMatchObject([
    { value: 0, questions: 2 },
    { value: 0.4, upper: 0.4 },
  ]);
});

test('scores break down by tag, and by original against reworded questions', () => {
  const questions = [
    question('a', { tags: { topic: 'art' } }),
    question('a2', { rewordingOf: 'a', tags: { topic: 'art' } }),
    question('b', { tags: { topic: 'law' } }),
    { ...list('c', 2), tags: { topic: 'law' } },
  ];
  const scores = scored(questions, [{ a: 'C', a2: 'I C', b: 'I', c: 'a' }]);
  const mrr = (subset: string) => find(scores, 'mrr', { subset }).value;
  expect(['topic=art', 'topic=law', 'wording=original', 'wording=reworded'].map(mrr)).toEqual([0.75, 0, 1, 0.5]);
  expect(find(scores, 'niap', { subset: 'topic=law' })).toMatchObject({ value: 0.5, questions: 1 });
});

test('skipped questions count 0, and are listed', () => {
  const scores = scored(numbered(4), [{ q1: 'C', q2: 'I C' }]);
  expect(find(scores, 'mrr').value).toBe(0.375);
  const listed = scores.runs[0].byQuestion.filter(({ unit, measure }) => unit === 'answer' && measure === 'mrr');
  expect(listed.map(({ value }) => value)).toEqual([1, 0.5, 0, 0]);
});
