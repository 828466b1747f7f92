import { expect, test } from '@jest/globals';
import { decimalsFor } from '../../judging-ui/src/results/precision.js';

const exact = (...values: (number | null)[]) => values.map((value) => ({ value, upper: value }));

test.each([
  ['scores far apart', exact(0.7727, 0.6061, 0.4015), 2],
  ['a tie, and a run without a score', exact(0.5, null, 0.5), 2],
  ['scores that both round to 0.73', exact(0.734, 0.2, 0.731), 3],
  ['scores that four decimals confuse', exact(0.61111, 0.61113), 5],
  ['a tie on both sides of a rounding', exact(0.125, 0.125 - 1e-12), 3],
  ['scores on both sides of zero', exact(-0.001, 0.001), 3],
  ['a narrow range', [{ value: 0.501, upper: 0.504 }], 3],
  ['no score', [], 2],
])('a ranking with %s has the decimals that it needs', (_, scores, decimals) => {
  expect(decimalsFor(scores, 2)).toBe(decimals);
});
