import { expect, test } from '@jest/globals';
import { difficultyOf } from '../../../src/evaluation/analysis/difficulty.js';
import { outcomeOf } from '../../../src/evaluation/ranking.js';

const bounds = (value: number, upper = value) => ({ value, upper });
const runOf = (...scores: ReturnType<typeof bounds>[]) => ({
  byQuestion: scores.map((one, at) => ({ question: `Q${at}`, unit: 'answer' as const, measure: 'mrr', ...one })),
});

test('the difficulty of a question is a range while judgments are missing', () => {
  const runs = [runOf(bounds(1), bounds(0.5, 1), bounds(0, 1)), runOf(bounds(0), bounds(0), bounds(0, 1))];
  expect(difficultyOf(runs, 'answer', ['mrr'])).toMatchObject([
    { lowest: 0.5, difficulty: 0.5 },
    { lowest: 0.5, difficulty: 0.75 },
    { lowest: 0, difficulty: 1, unanswered: false },
  ]);
});

test.each([
  ['tie', bounds(0.5), bounds(0.5)],
  ['win', bounds(0.6, 1), bounds(0, 0.5)],
  ['loss', bounds(0), bounds(0.5, 1)],
  ['open', bounds(0, 1), bounds(0, 1)],
  ['open', bounds(1), bounds(0, 1)],
])('the outcome is "%s" for %j against %j', (outcome, a, b) => {
  expect(outcomeOf(a, b)).toBe(outcome);
});
