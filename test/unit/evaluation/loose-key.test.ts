import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { findInconsistencies } from '../../../src/kinds/qa/scoring/inconsistencies.js';
import type { Language } from '../../../src/evaluation/language.js';
import { looseKey } from '../../../src/evaluation/loose-key.js';
import type { Item } from '../../../src/kinds/qa/item.js';
import { deriveVerdicts } from '../../../src/kinds/qa/scoring/verdicts.js';
import { question, setupOf } from './builders.js';

const item = (answer: string): Item => ({ question: 'q', unit: 'answer', document: 'd', answer, passage: null });

/** The label that `other` gets once `judged` is correct. */
function borrowed(language: Language, judged: string, other: string): string | null {
  const judgment = {
    item: item(judged),
    judge: 'judge-1',
    role: 'adjudicator',
    label: 'correct',
    class: null,
  } as const;
  const setup = { ...setupOf({ matching: 'loose' }), language };
  return deriveVerdicts(setup, [question('q')], [judgment]).of(item(other)).label;
}

describe.each(['en', 'fr'] as const)('loose matching in %s', (language) => {
  test.each([
    ['7.5', '75'],
    ['7,5', '7.5'],
    ['7,5', '7, 5'],
    ['1, 500', '1 500'],
    ['.5', '5'],
    ['-40', '40'],
    ['−40', '+40'],
    ['3/4', '3-4'],
    ['10:30', '1030'],
    ['12%', '12'],
    ['$12', '12'],
    ['6!', '6'],
    ['n!', 'n'],
    ["6'", '6"'],
    ['<3', '>3'],
    ['(0, 1)', '[0, 1]'],
    ['x-y', 'x y'],
    ['F#', 'F'],
    ['C++', 'C'],
    ['.NET', 'net'],
    ['AB-', 'AB+'],
    ['AB-', 'AB'],
    ['A', '?'],
    ['A', 'the'],
    ['?', '!'],
    ['?', '.'],
    ['hepatitis A', 'hepatitis'],
    ['A minor', 'minor'],
    ['la mineur', 'mineur'],
    ['vingt et un', 'vingt et'],
    ['une heure', 'l’heure'],
    ["we're", 'were'],
  ])('%s lends nothing to %s', (judged, other) => {
    expect(borrowed(language, judged, other)).toBeNull();
    expect(borrowed(language, other, judged)).toBeNull();
  });

  test('two different numbers never share a key', () => {
    const number = fc.stringMatching(/^[-+]?\d{0,2}[.,/:]?\d{1,2}%?$/);
    const differ = (a: string, b: string): boolean => a === b || looseKey(a, language) !== looseKey(b, language);
    const withoutMarks = (text: string): string => text.replace(/\D/g, '');
    fc.assert(
      fc.property(number, number, (a, b) => differ(a, b) && differ(a, withoutMarks(a))),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ['en', 'The Eiffel Tower!', 'eiffel tower'],
  ['en', 'U.S.', 'US'],
  ['en', '"Jaws".', 'Jaws'],
  ['en', 'Paris (Texas)', 'Paris, Texas'],
  ['en', 'July 4, 1776.', 'july 4 1776'],
  ['en', '7.5.', '7.5'],
  ['en', '1914–1918', '1914-1918'],
  ['en', 'C++.', 'c++'],
  ['en', 'A.', 'a'],
  ['en', "king ' s college", 'King’s College'],
  ['fr', 'L’Italie', 'Italie'],
  ['fr', '« les États-Unis »', 'États Unis'],
  ['fr', 'La Loire !', 'Loire'],
] as const)('in %s, %s lends its verdict to %s', (language, judged, other) => {
  expect(borrowed(language, judged, other)).toBe('correct');
});

test('a wrong number that is judged incorrect does not contradict the key', () => {
  const against = (answer: string) =>
    findInconsistencies(
      question('q', { answers: ['7.5'] }),
      [{ ...item(answer), id: 'i', label: 'incorrect', passageItems: [] }],
      'en',
    );
  expect(against('75')).toEqual([]);
  expect(against('7.5.')).toMatchObject([{ kind: 'against-key' }]);
});
