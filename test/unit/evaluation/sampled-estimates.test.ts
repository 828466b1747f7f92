import { expect, test } from '@jest/globals';
import { boundsOf, differenceOf, fitOf, testOf } from '../../../src/evaluation/sampling/estimator.js';
import { drawsOf, settledDraws } from '../../../src/evaluation/sampling/order.js';
import { criticalT, twoSidedP } from '../../../src/evaluation/sampling/student.js';

// The expected figures come from NumPy and SciPy.

const NUMBERS = Array.from({ length: 60 }, (_, at) => at + 1);
const SCALE = { from: 0, to: 1 };
const model = (n: number) => (n % 3 === 0 && n <= 48 ? 0 : 1);
const people = (n: number) => (n % 10 === 0 ? 0.5 : n % 7 === 0 ? 1 - model(n) : model(n));
const near = (figure: number) => expect.closeTo(figure, 4);

function observed(y: (n: number) => number, f: (n: number) => number, size = 30) {
  const sample = NUMBERS.slice(0, size);
  const modelMean = NUMBERS.reduce((total, n) => total + f(n), 0) / 60;
  return { y: sample.map(y), f: sample.map(f), draws: sample.map(String), modelMean, total: 60 };
}

test('the vector, with a model and without', () => {
  const fit = fitOf(observed(people, model));
  expect(fit.trust).toEqual(near(0.65));
  expect(boundsOf(fit, SCALE)).toEqual({ estimate: near(0.6267), low: near(0.5188), high: near(0.7345) });
  const alone = fitOf(observed(people, () => 0));
  expect(boundsOf(alone, SCALE)).toEqual({ estimate: near(0.5833), low: near(0.4467), high: near(0.72) });
});

test('the difference of two runs, on these questions and on questions in general', () => {
  const other = observed(
    (n) => (n % 5 === 0 ? 0 : n % 2),
    (n) => n % 2,
  );
  const fit = fitOf(differenceOf(observed(people, model), other));
  expect(boundsOf(fit, { from: -1, to: 1 })).toEqual({
    estimate: near(0.22608),
    low: near(0.09527),
    high: near(0.35689),
  });
  expect(testOf(fit)).toEqual({ interval: [near(0.01295), near(0.43921)], p: near(0.03841) });
});

test('a model that says the opposite, or always the same, is not followed, and none is followed beyond 1', () => {
  expect(fitOf(observed(people, (n) => 1 - model(n))).trust).toBe(0);
  expect(fitOf(observed(people, () => 0.1)).trust).toBe(0);
  expect(fitOf(observed(people, (n) => people(n) / 4)).trust).toBe(1);
});

test('a flawless sample still leaves an interval, within the scale, and 29 questions give none', () => {
  const right = () => 1;
  const margin = 2.048407 * Math.sqrt(0.5 / 30 / 30);
  expect(boundsOf(fitOf(observed(right, right)), SCALE)).toEqual({ estimate: 1, low: near(1 - margin), high: 1 });
  expect(fitOf(observed(people, model, 29))).toBeNull();
});

test('rewordings that fare as their originals do add nothing to the precision', () => {
  const once = observed(people, model);
  const twice = { ...once, total: 120 };
  for (const name of ['y', 'f', 'draws']) twice[name] = [...once[name], ...once[name]];
  expect(boundsOf(fitOf(twice), SCALE)).toEqual({ estimate: near(0.6267), low: near(0.5188), high: near(0.7345) });
});

test('Student’s distribution', () => {
  const critical = [12.706205, 4.302653, 2.048407, 1.984217, 1.960439].map((t) => expect.closeTo(t, 5));
  expect([1, 2, 28, 99, 4998].map((freedom) => criticalT(freedom))).toEqual(critical);
  expect(twoSidedP(-3.1, 29)).toBeCloseTo(0.00427818, 7);
});

test('rewordings are drawn together, and other questions come and go without moving the rest', () => {
  const rewordings = { q7: 'q2', q9: 'q7' };
  const questions = NUMBERS.map((n) => ({ id: `q${n}`, rewordingOf: rewordings[`q${n}`] ?? null }));
  const draws = drawsOf(questions, 'one');
  expect(draws).toContainEqual(['q2', 'q7', 'q9']);
  expect(drawsOf(questions, 'two')).not.toEqual(draws);
  const edited = [{ id: 'new', rewordingOf: null }, ...questions.slice(1)];
  const others = (all: string[][]) => all.filter(([id]) => id !== 'new' && id !== 'q1');
  expect(others(drawsOf(edited, 'one'))).toEqual(others(draws));
  expect(settledDraws(draws, new Set(['q9']))).toBe(draws.findIndex(([id]) => id === 'q2'));
});
