import { expect, test } from '@jest/globals';
import { readInstant } from '../../../src/formats/dates.js';

function read(text: string) {
  const result = readInstant(text, 'Europe/Paris');
  return 'code' in result ? result.code : result.instant.toISOString().slice(0, 16);
}

// Paris is at UTC+1 in winter. In 2027 its clocks change on 28 March and 31 October, and 8 February is a Monday.
test.each([
  ['2027-02-08T23:59', '2027-02-08T22:59'],
  ['2027/02/08', '2027-02-07T23:00'],
  ['8 février 2027 23h59', '2027-02-08T22:59'],
  ['le lundi 8 fe\u0301vr. 2027 à 23\u00A0h\u00A059', '2027-02-08T22:59'],
  ['1er août 2027 à 9h', '2027-08-01T07:00'],
  ['mar 9 mars 2027 midi', '2027-03-09T11:00'],
  ['February 8, 2027 11:59 pm', '2027-02-08T22:59'],
  ['Mon, Feb 8th, 2027 at 12:30 a.m. UTC', '2027-02-08T00:30'],
  ['8 Feb 2027, 5pm (America/Chicago)', '2027-02-08T23:00'],
  ['25/02/2027', '2027-02-24T23:00'],
  ['02/25/2027 09:00', '2027-02-25T08:00'],
  ['02/02/2027 09:00', '2027-02-02T08:00'],
  ['08.02.2027 09:00', '2027-02-08T08:00'],
  ['2027-02-08 23:59 AoE', '2027-02-09T11:59'],
  ['2027-02-08 23:59 Asia/Tokyo', '2027-02-08T14:59'],
  ['2027-02-08 23:59 UTC+5:30', '2027-02-08T18:29'],
  ['2027-02-08T23:59:00-0330', '2027-02-09T03:29'],
  ['2027-02-08 24:00', '2027-02-08T23:00'],
  ['2027-10-31 02:30+02:00', '2027-10-31T00:30'],
  ['01/02/2027', 'ambiguous-date'],
  ['01-02-2027 09:00', 'ambiguous-date'],
  ['25/02/27', 'two-digit-year'],
  ['8 Feb 27 09:00', 'two-digit-year'],
  ['2027-02-08 23:59 CST', 'ambiguous-zone'],
  ['February 8, 2027 12:00 am', 'ambiguous-midnight'],
  ['8 février 2027 à minuit', 'ambiguous-midnight'],
  ['mardi 8 février 2027', 'wrong-weekday'],
  ['2027-03-28 02:30', 'skipped-time'],
  ['2027-03-14 02:30 America/New_York', 'skipped-time'],
  ['2027-10-31 02:30', 'repeated-time'],
  ...['8 jui 2027', '8 February 23:59', '02.25.2027', '2027-02-08-12', '2027-02-08 13:00 pm', '2027-02-08 23:599'].map(
    (text) => [text, 'invalid-date'],
  ),
])('%s is %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

test.each([
  ['01/02/2027', 'Write 2027-02-01 or 2027-01-02'],
  ['2027-10-31 02:30', 'Write 2027-10-31 02:30+02:00 or 2027-10-31 02:30+01:00'],
])('the refusal of %s says how to write it', (text, remedy) => {
  expect(readInstant(text, 'Europe/Paris')).toMatchObject({ message: { en: expect.stringContaining(remedy) } });
});
