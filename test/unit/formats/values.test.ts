import { expect, test } from '@jest/globals';
import { parseInteger } from '../../../src/formats/values.js';

test.each([
  ['12', 12],
  ['12,0', 12],
  ['1.00E+00', 1],
  ['1.200000000000000000e+01', 12],
  ['2E+01', 20],
  ['1.25e+01', null],
  ['1.5', null],
  ['1.000', null],
  ['1e3', null],
])('the whole number in %s is %s', (text, value) => expect(parseInteger(text)).toBe(value));
