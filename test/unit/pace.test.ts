import { expect, test } from '@jest/globals';
import { Pace } from '../../src/cli/remote/transfer.js';

test('the time left counts neither an earlier attempt nor an earlier stage', () => {
  const pace = new Pace();
  expect(pace.secondsLeft(500, 1000, 0)).toBeNull();
  expect(pace.secondsLeft(600, 1000, 10_000)).toBe(40);
  expect(pace.secondsLeft(0, 1000, 11_000)).toBeNull();
  expect(pace.secondsLeft(500, 1000, 13_000)).toBe(2);
  expect(pace.secondsLeft(600, null, 15_000)).toBeNull();
});
