import { expect, test } from '@jest/globals';
import { findInconsistencies } from '../../../src/kinds/qa/scoring/inconsistencies.js';

const answer = (id, text, label, passageItems = []) => ({ id, unit: 'answer', answer: text, label, passageItems });
const passage = (id, label) => ({ id, unit: 'passage', answer: null, passage: id, label, passageItems: [] });

function found(items, answers = [], type = 'factual') {
  const inconsistencies = findInconsistencies({ type, answers } as never, items, 'fr');
  return inconsistencies.map(({ kind, items }) => `${kind}: ${items.map(({ id }) => id).join(' ')}`);
}

test('one answer, correct in one document and incorrect in another', () => {
  const items = [
    answer('a', 'LOIRE', 'incorrect'),
    answer('b', 'Loire', 'correct'),
    answer('c', 'Loire', 'unsupported'),
  ];
  expect(found([...items, answer('d', 'Seine', 'incorrect')])).toEqual(['same-answer: b a']);
  expect(found(items.slice(1))).toEqual([]);
  expect(found([answer('a', 'oui', 'correct'), answer('b', 'yes', 'incorrect')], [], 'yesno')).toEqual([
    'same-answer: a b',
  ]);
});

test('a correct answer whose own passage is incorrect', () => {
  const passages = [passage('p', 'incorrect'), passage('q', 'correct'), passage('r', 'incorrect')];
  const answers = [answer('a', 'Loire', 'correct', ['p', 'q']), answer('b', 'Seine', 'unsupported', ['r'])];
  expect(found([...answers, ...passages])).toEqual(['wrong-passage: a p']);
});

test('a known answer that is incorrect, but not a right answer that the key lacks', () => {
  const items = [
    answer('a', 'la Loire', 'incorrect'),
    answer('b', 'Liger', 'correct'),
    answer('c', 'Loire', 'inexact'),
  ];
  expect(found(items, ['Loire'])).toEqual(['against-key: a']);
});

test('a yes/no verdict against the key, either way', () => {
  const items = [answer('a', 'oui', 'incorrect'), answer('b', 'non', 'unsupported')];
  expect(found(items, ['yes'], 'yesno')).toEqual(['against-key: a', 'against-key: b']);
  expect(found(items, ['no'], 'yesno')).toEqual([]);
  expect(found(items, [], 'yesno')).toEqual([]);
});

test('a correct answer or passage on a NIL question', () => {
  const items = [answer('a', 'Loire', 'correct'), answer('b', 'nil', 'incorrect'), passage('p', 'correct')];
  expect(found(items, ['NIL'])).toEqual(['nil-answered: a p']);
  expect(found([answer('a', 'Loire', 'unsupported')], ['NIL'])).toEqual([]);
});
