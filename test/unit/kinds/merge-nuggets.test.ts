import { expect, test } from '@jest/globals';
import { blankQuestion, type Nugget } from '../../../src/evaluation/model.js';
import { writeKey } from '../../../src/formats/native.js';
import { mergeNuggets } from '../../../src/kinds/longform/merge-nuggets.js';
import { KeyBasis } from '../../../src/runs/external/key-basis.js';

/** `a` is a nugget, `a:x` the same under another wording, and `:x` a new one. */
function listOf(written: string): Nugget[] {
  return written.split(' ').map((word) => {
    const [id, text = id] = word.split(':');
    return { id: id || undefined, text, importance: 'vital' };
  });
}

function merge(theirs: string, mine: string, winner: 'mine' | 'theirs') {
  const merged = mergeNuggets({ base: listOf('a b c'), theirs: listOf(theirs), mine: listOf(mine) }, winner);
  return {
    ...merged,
    nuggets: merged.nuggets.map(({ id = '', text }) => (id === text ? id : `${id}:${text}`)).join(' '),
  };
}

test.each([
  ['a b c d', 'a b c :x', 'a b c d :x'],
  ['a b:y c', ':x a b c:z', ':x a b:y c:z'],
  ['a c', 'c b a', 'c a'],
  ['b a c', 'a :x b', 'b a :x'],
  ['a b c d:x', 'a b c :X', 'a b c d:x'],
  ['b:y a c', 'b:y a c', 'b:y a c'],
])('from "a b c", "%s" and "%s" make "%s"', (theirs, mine, nuggets) => {
  expect(merge(theirs, mine, 'mine')).toEqual({ nuggets, conflicts: [], ordersConflict: false });
});

test.each([
  ['a b:y c d', 'a b:x c', 'a b:y c d', 'a b:x c d', { conflicts: ['b'] }],
  ['a c', 'a b:x c', 'a c', 'a :x c', { conflicts: ['b'] }],
  ['a b:y c', 'a c', 'a b:y c', 'a c', { conflicts: ['b'] }],
  ['b a c', 'a c b', 'b a c', 'a c b', { ordersConflict: true }],
])('"%s" and "%s" conflict', (theirs, mine, ifTheirs, ifMine, conflict) => {
  expect(merge(theirs, mine, 'theirs')).toMatchObject({ nuggets: ifTheirs, ...conflict });
  expect(merge(theirs, mine, 'mine')).toMatchObject({ nuggets: ifMine, ...conflict });
});

test('a scorer gets the nuggets, and its values rest on them but not on their order', () => {
  const question = (written: string) => ({ ...blankQuestion('Q1'), nuggets: listOf(written) });
  const digest = (written: string) => new KeyBasis([question(written)]).of('Q1');
  expect(digest('a b')).toBe(digest('b a'));
  expect(digest('a b')).not.toBe(digest('a b:x'));
  expect(JSON.parse(writeKey([question('a')])).nuggets).toEqual([{ id: 'a', text: 'a', importance: 'vital' }]);
});
