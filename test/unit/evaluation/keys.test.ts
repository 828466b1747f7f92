import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { identifyingParts, itemsOf, labelsFor, takesClass } from '../../../src/kinds/qa/scoring/items.js';
import { codePointLength, textKey, yesNoKey } from '../../../src/evaluation/keys.js';
import { itemKey, type Item } from '../../../src/kinds/qa/item.js';
import { answerTokens } from '../../../src/evaluation/normalise.js';
import { rankBy } from '../../../src/evaluation/ranking.js';
import { kindOf } from '../../../src/kinds/index.js';
import { question, response, setupOf } from './builders.js';

const item = (fields: Partial<Item>): Item => ({
  question: 'q',
  unit: 'answer',
  document: 'doc',
  answer: null,
  passage: null,
  ...fields,
});

describe('keys', () => {
  test.each([
    ['  La \t LOIRE\n', 'la loire'],
    ['E\u0301mile\u00a0Zola', 'émile zola'],
    ['l’Italie', "l'italie"],
    ['«\u202fGerminal\u202f»', '"germinal"'],
    ['“Germinal”', '"germinal"'],
    ['Straße', 'strasse'],
  ])('%j has the key %j', (text, key) => expect(textKey(text)).toBe(key));

  test.each([
    ['1,5', '15'],
    ['Émile', 'Emile'],
    ['U.S.', 'US'],
    ['m²', 'm2'],
    ['ılık', 'ilik'],
  ])('%s is not %s', (a, b) => {
    expect(textKey(a)).not.toBe(textKey(b));
  });

  test('a key is its own key, so a class name can be given back', () => {
    const text = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.string({ unit: fc.constantFrom(...'«» \u00a0aẞİΣς\u0301ŉ') }),
    );
    fc.assert(
      fc.property(text, (one) => textKey(textKey(one)) === textKey(one)),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('all spellings of yes are one key, on yes/no questions only', () => {
    expect(['Yes', ' OUI ', 'true', 'No', 'NON', 'False', 'maybe', 'constructor'].map(yesNoKey)).toEqual([
      'yes',
      'yes',
      'yes',
      'no',
      'no',
      'no',
      null,
      null,
    ]);
    expect(itemKey(item({ answer: 'Oui' }), 'yesno')).toBe(itemKey(item({ answer: 'TRUE' }), 'yesno'));
    expect(itemKey(item({ answer: 'Oui' }), 'factual')).not.toBe(itemKey(item({ answer: 'TRUE' }), 'factual'));
  });

  test('the parts of an item cannot run into each other, and ids keep their case', () => {
    const items = [
      { document: 'a', answer: 'b c' },
      { document: 'a b', answer: 'c' },
      { document: 'A', answer: 'b c' },
      { document: null },
      { document: 'null' },
    ];
    expect(new Set(items.map((fields) => itemKey(item(fields), 'factual'))).size).toBe(5);
  });

  test('length counts code points after NFC', () => {
    expect(['e\u0301'.repeat(250), '😀'.repeat(250), 'a'.repeat(251)].map(codePointLength)).toEqual([250, 250, 251]);
  });
});

test.each([
  ['en', 'The Eiffel Tower!', 'eiffel tower', true],
  ['en', 'tower in Paris', 'the Eiffel Tower', false],
  ['en', 'U.S.', 'US', true],
  ['en', 'the', 'a', true],
  ['en', "l'Italie", 'Italie', false],
  ['en', 'aérien', 'érien', false],
  ['fr', 'L’Italie', 'Italie', true],
  ['fr', '« les États-Unis »', 'États Unis', true],
  ['fr', "le cancer de l'ovaire", 'cancer du sein', false],
  ['fr', 'Emile Zola', 'Émile Zola', false],
  ['fr', 'un', 'une', false],
  ['fr', '1,5', '15', false],
  ['fr', "aujourd'hui", 'aujourd hui', true],
] as const)('exact match in %s of %s and %s is %s', (language, a, b, equal) => {
  expect(answerTokens(a, language).join(' ') === answerTokens(b, language).join(' ')).toBe(equal);
});

describe('items', () => {
  const full = response('q', 1, { answer: 'oui', passage: 'text' });

  test('a response gives an item for each unit of the task that it fills', () => {
    const answer = item({ answer: 'oui' });
    const passage = item({ unit: 'passage', passage: 'text' });
    expect(kindOf('qa').itemType.itemsOf(full, question('q'), setupOf())).toEqual([answer, passage]);
    expect(itemsOf({ ...full, answer: null }, 'factual', setupOf())).toEqual([passage]);
    expect(itemsOf(full, 'list', setupOf({}, { units: ['answer'] }))).toEqual([answer]);
    expect(itemsOf(response('q', 1, { nil: true }), 'factual', setupOf())).toEqual([]);
  });

  test('a yes/no response is one item, even in a task of passages', () => {
    expect(itemsOf(full, 'yesno', setupOf({}, { units: ['passage'] }))).toEqual([
      item({ answer: 'oui', passage: 'text' }),
    ]);
  });

  test('extra columns do not identify an item', () => {
    const parts = identifyingParts(item({ answer: 'a', passage: 'p' }), 'factual', { hasDocuments: false });
    expect(parts).toEqual(item({ answer: 'a', document: null }));
  });

  test('labels and classes', () => {
    expect(labelsFor('passage')).toEqual(['correct', 'incorrect']);
    expect(labelsFor('answer').filter((label) => takesClass('list', label, ['correct']))).toEqual([
      'correct',
      'unsupported',
    ]);
    expect(takesClass('list', 'inexact', ['correct', 'inexact'])).toBe(true);
    expect(takesClass('factual', 'correct', ['correct'])).toBe(false);
    expect(() => kindOf('toString')).toThrow('Unknown kind');
  });
});

test('ties share a rank and keep their order; a missing score comes last', () => {
  const ranked = rankBy([null, 0.3, 0, 0.1 + 0.2, 0.9], (value) => value);
  expect(ranked.map(({ row, rank }) => [row, rank])).toEqual([
    [0.9, 1],
    [0.3, 2],
    [0.1 + 0.2, 2],
    [0, 4],
    [null, null],
  ]);
});
