import { describe, expect, test } from '@jest/globals';
import { commandFor, gradeKeys, MARK_KEYS } from '../../judging-ui/src/kinds/graded/keys.js';
import { findRow, moved, nextMark, withRows } from '../../judging-ui/src/kinds/graded/moves.js';
import { indexPassages, likeliestPassage } from '../../judging-ui/src/kinds/graded/passage.js';
import { sheetsOf } from '../../judging-ui/src/kinds/graded/texts.js';
import { COVERAGE } from '../../src/kinds/longform/parts.js';

describe('the likeliest passage', () => {
  function passage(text: string, sought: string, language: 'en' | 'fr' = 'en') {
    const span = likeliestPassage(indexPassages(text), sought, language);
    return span && text.slice(span.start, span.end);
  }

  const RIVER =
    'The river is long. The river rises in the Alps.\nIn 1910 the river flooded Paris. Repairs took 191 days. J. Belgrand measured it, e.g. at Austerlitz.';

  test.each([
    ['Floods hit Paris', 'In 1910 the river flooded Paris.'],
    ['The source of the river is in the Alps', 'The river rises in the Alps.'],
    ['It lasted 191 hours', 'Repairs took 191 days.'],
    ['Who made the measurements?', 'J. Belgrand measured it, e.g. at Austerlitz.'],
    ['After the Paris flood, repairs took days', 'In 1910 the river flooded Paris. Repairs took 191 days.'],
    ['It is in the other one', null],
    ['A driver', null],
  ])('for "%s"', (sought, expected) => {
    expect(passage(RIVER, sought)).toBe(expected);
  });

  test('a rare word counts for more than two common ones', () => {
    const text = `${'The river bank is green. Nothing else. '.repeat(8)}An otter lives here.`;
    expect(passage(text, 'An otter of the river bank')).toBe('An otter lives here.');
  });

  test('case and accents do not matter, and shift no highlight', () => {
    const text = 'İİİ 😀 Voilà. Les ÉCLUSES ferment l’été. Rien de plus.';
    expect(passage(text, 'Une ecluse fermée', 'fr')).toBe('Les ÉCLUSES ferment l’été.');
  });

  test('a text without punctuation gives a short stretch, and an empty one nothing', () => {
    const found = passage(`${'word '.repeat(5000)}otter ${'word '.repeat(5000)}`, 'otter');
    expect(found).toContain('otter');
    expect(found.length).toBeLessThanOrEqual(500);
    expect(passage('', 'otter')).toBeNull();
  });
});

describe('the keys', () => {
  const scale = (...values: unknown[]) => ({
    ...COVERAGE,
    categories: values.map((value) => ({ value: String(value), title: COVERAGE.title })),
  });
  const plain = { repeat: false, ctrlKey: false, altKey: false, metaKey: false, shiftKey: false };
  const press = (key: string, code: string, more = {}) => commandFor({ ...plain, key, code, ...more }, COVERAGE, true);

  test.each([
    [[0, 1, 2, 3], '0123'],
    [[1, 3, 5], '135'],
    [[-1, 0, 1], '123'],
    [['full', 'partial', 'none'], '123'],
    [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], '1234567890'],
    [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], '0123456789A'],
  ])('the grades %j take %s', (values, keys) => {
    expect(gradeKeys(scale(...values)).join('')).toBe(keys);
  });

  test('on AZERTY, a letter goes by what is printed and a digit by its place', () => {
    expect(press('a', 'KeyQ')).toEqual({ type: 'mark', place: 0 });
    expect(press('q', 'KeyA')).toEqual({ type: 'open', panel: 'questions' });
    expect(press('é', 'Digit2')).toEqual({ type: 'grade', grade: 'partial' });
  });

  test('Shift reaches the later rows, and Caps Lock does not', () => {
    expect(press('B', 'KeyB', { shiftKey: true })).toEqual({ type: 'mark', place: 18 });
    expect(press('B', 'KeyB')).toEqual({ type: 'mark', place: 1 });
    expect(MARK_KEYS.filter((key) => /[EFGHMNQRS]/.test(key))).toEqual([]);
  });

  test('only a move repeats, and the browser keeps its own keys', () => {
    const held = { repeat: true };
    expect([press('a', 'KeyA', held), press('1', 'Digit1', held), press('Enter', 'Enter', held)]).toEqual([
      null,
      null,
      null,
    ]);
    expect(press('ArrowDown', 'ArrowDown', held)).toEqual({ type: 'row', by: 1 });
    expect(press('c', 'KeyC', { ctrlKey: true })).toBeNull();
  });

  test('a letter goes down the scale, then takes the mark back', () => {
    const after = [undefined, 'full', 'partial', 'none'].map((grade) => nextMark(COVERAGE, 'none', grade));
    expect(after).toEqual(['full', 'partial', null, 'full']);
  });
});

describe('the sheets of a question', () => {
  const blank = { scale: 'coverage', source: 'answer', statement: 'A fact', within: null, minor: false, rest: 'none' };
  const item = (id: string, read: string, place: number, more = {}): any => ({ ...blank, id, read, place, ...more });
  const cited = { source: 'corpus', rest: null, within: { text: 'x', start: 0, end: 3 } };
  const documents = [{ id: 'x', title: null, text: 'Yes. No.' }];
  const sheets = sheetsOf([item('s', 'D1', 0, cited), item('b', 'x', 1), item('a', 'x', 0)], documents);

  test('answers come first, with their rows in order, and a missing document is still a sheet', () => {
    expect(sheets).toMatchObject([
      { text: { body: 'Yes. No.' }, rows: [{ id: 'a' }, { id: 'b' }] },
      { text: { name: 'D1', body: null }, rows: [{ id: 's', context: { text: 'Yes. No.', start: 0, end: 3 } }] },
    ]);
  });

  test('an answer with more nuggets than there are keys comes twice', () => {
    const sizes = (length: number) => {
      const items = Array.from({ length }, (_, place) => item(`n${place}`, 'x', place));
      return sheetsOf(items, documents).map(({ rows }) => rows.length);
    };
    expect([sizes(34), sizes(35)]).toEqual([[34], [18, 17]]);
  });

  test('a row that was passed over comes before the next text', () => {
    expect(findRow(sheets, ({ id }) => id !== 'b', { sheet: 0, row: 1 })).toEqual({ sheet: 0, row: 0 });
    expect(moved(sheets, { sheet: 1, row: 0 }, { type: 'row', by: -1 })).toEqual({ sheet: 0, row: 1 });
  });

  test('a grade leaves the other rows as they are, so that they are not drawn again', () => {
    const after = withRows(sheets, [{ ...sheets[0].rows[1], choice: { grade: 'full' } }]);
    expect(after[0].rows[1].choice).toEqual({ grade: 'full' });
    expect(after[0].rows[0]).toBe(sheets[0].rows[0]);
    expect(after[1]).toBe(sheets[1]);
  });
});
