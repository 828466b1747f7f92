import { describe, expect, test } from '@jest/globals';
import { highlight, searchable, segments } from '../../judging-ui/src/judging/logic/highlight.js';
import { commandFor } from '../../judging-ui/src/kinds/qa/logic/keymap.js';
import { marksOf } from '../../judging-ui/src/kinds/qa/logic/marks.js';
import { timeLeft, timePerItem } from '../../judging-ui/src/judging/logic/pace.js';
import { questionWords, search, unaccentedText } from '../../judging-ui/src/judging/logic/search.js';
import { openForm, reverseOf, step, undo } from '../../judging-ui/src/kinds/qa/logic/moves.js';

const TEXTS = {
  D1: 'Born in Besançon, Hugo died in Paris in 1885. Paris mourned him for days.',
  D2: 'Paris is large. Belgium and Luxembourg signed.',
};
const BORN = 'Born in Besançon, Hugo died in Paris';

/** Responses are [document, answer, passage]. An answer's id is "answer@document", and a passage's is its text. */
function open(responses, question = {}, setup = {}) {
  const items = new Map();
  const add = (id, fields) => {
    const blank = { answer: null, passage: null, passages: [], passageItems: [], opinions: [] };
    if (!items.has(id))
      items.set(id, { id, ...blank, choice: null, locked: false, dispute: null, sequence: 0, ...fields });
    return items.get(id);
  };
  for (const [document, answer, passage] of responses) {
    const item = add(`${answer}@${document}`, { unit: 'answer', document, answer });
    if (!passage) continue;
    add(passage, { unit: 'passage', document, passage });
    item.passages.push(passage);
    item.passageItems.push(passage);
  }
  const view = {
    question: { id: 'Q', text: '?', type: 'factual', expectedCount: null, answers: ['Besançon'], ...question },
    documents: Object.entries(TEXTS).map(([id, text]) => ({ id, title: null, text })),
    items: [...items.values()],
  };
  return openForm(view, { language: 'en', credit: ['correct'], ...setup });
}
const keyPress = (key, more = {}) => ({
  key,
  code: '',
  repeat: false,
  ctrlKey: false,
  altKey: false,
  metaKey: false,
  ...more,
});
const press = (formState, ...keys) =>
  keys.reduce(
    (before, key) => step(before, commandFor(keyPress(key), before.picker !== null), () => true).formState,
    formState,
  );
const labels = ({ choices }) =>
  Object.fromEntries([...choices].map(([id, choice]) => [id, [choice.label, choice.class ?? []].flat().join(': ')]));
const PARIS = [
  ['D1', 'Paris', 'Paris mourned him'],
  ['D1', 'Paris', BORN],
  ['D2', 'Paris', 'Paris is large'],
];

describe('grouping', () => {
  test('near-identical answers are side by side, and years that differ are not', () => {
    const answers = ['Victor Hugo', 'Lyon', 'Hugo', 'Besancon', 'Bordeaux', 'Vesançon', '18021', '18022'];
    const { groups } = open(answers.map((answer) => ['D1', answer]));
    expect(groups.map(({ rows, variant }) => `${variant ? '~' : ''}${rows[0].item.answer}`).join()).toBe(
      '18021,18022,Besancon,~Vesançon,Bordeaux,Hugo,~Victor Hugo,Lyon',
    );
  });

  test('overlapping passages are shown once, under the likeliest answer', () => {
    const { stops } = open([
      ['D1', '1885', 'Besançon, Hugo died in Paris in 1885'],
      ['D1', 'Besançon', BORN],
      ['D1', 'Paris', BORN],
    ]);
    const passages = stops.filter(({ extract }) => extract);
    expect(passages.map(({ parent, extract }) => [parent.answer, extract.text])).toEqual(
      Array(2).fill(['Besançon', 'Born in Besançon, Hugo died in Paris in 1885']),
    );
    expect(stops.at(-1)).toMatchObject({ key: 'Paris@D1', context: [BORN] });
  });
});

describe('the targets of a key', () => {
  test('incorrect takes every document of an answer, and leaves a passage that holds a known answer', () => {
    const formState = press(open(PARIS), '2');
    expect(labels(formState)).toEqual({
      'Paris@D1': 'incorrect',
      'Paris@D2': 'incorrect',
      'Paris mourned him': 'incorrect',
      'Paris is large': 'incorrect',
    });
    expect(formState.stops[formState.cursor].key).toBe(BORN);
  });

  test('incorrect leaves a passage that another answer, not yet judged, came with', () => {
    const formState = open(
      [
        ['D1', 'Paris', BORN],
        ['D1', 'Town of Besançon', BORN],
      ],
      { answers: [] },
    );
    expect(labels(press(formState, '2'))).toEqual({ 'Paris@D1': 'incorrect' });
  });

  test('an exception that is labelled first stays, and the cursor comes back', () => {
    const formState = press(open(PARIS), 'j', 'j', 'j', '4');
    expect(formState.stops[formState.cursor].key).toBe('Paris@D1');
    expect(labels(press(formState, '2'))).toMatchObject({ 'Paris@D1': 'incorrect', 'Paris@D2': 'unsupported' });
  });

  test.each(['1', '2', '3', '4'])('key %s labels the rows that were marked with it, and no other', (key) => {
    const formState = open([...PARIS, ['D1', 'Paris', 'Hugo died in'], ['D1', 'Paris', 'Paris, not in the text']]);
    const marked = [...marksOf(formState)].flatMap(([row, marks]) =>
      marks.filter(({ keys }) => keys.includes(key)).map(({ label }) => [row, label]),
    );
    expect(marked.length).toBeGreaterThan(0);
    expect(labels(press(formState, key))).toEqual({ 'Paris@D1': expect.any(String), ...Object.fromEntries(marked) });
  });

  test('correct is per document, and leaves a passage without the answer or not in the document', () => {
    const formState = open([...PARIS, ['D1', 'Paris', 'Hugo died in'], ['D1', 'Paris', 'Paris, not in the text']]);
    expect(Object.keys(labels(press(formState, '1'))).sort()).toEqual([BORN, 'Paris mourned him', 'Paris@D1']);
  });

  test('nothing is labelled off the screen, after X, or in a read-only review', () => {
    const { formState } = step(
      open(PARIS),
      { type: 'label', label: 'incorrect' },
      ({ item }) => item.document === 'D1',
    );
    expect(Object.keys(labels(formState))).toEqual(['Paris@D1', 'Paris mourned him']);
    expect(labels(press(open(PARIS), 'x', '2'))).toEqual({ 'Paris@D1': 'incorrect' });
    expect(labels(press(open(PARIS, {}, { readOnly: true }), '2'))).toEqual({});
  });

  test('undo puts back all that was there before the key', () => {
    const before = press(open(PARIS), 'x', '3', 'k');
    const { formState, decisions } = step(before, { type: 'label', label: 'incorrect' }, () => true);
    expect(decisions).toHaveLength(4);
    expect(labels(undo(formState, reverseOf(before, decisions), 'Paris@D1'))).toEqual({ 'Paris@D1': 'inexact' });
  });

  test('a list passage that came with two classes asks for its own', () => {
    const both = 'Belgium and Luxembourg signed';
    const formState = open(
      [
        ['D2', 'Belgium', both],
        ['D2', 'Luxembourg', both],
      ],
      { type: 'list', answers: ['Belgium', 'Luxembourg'] },
    );
    const first = press(formState, '1', 'Enter');
    expect(labels(first)).toEqual({ 'Belgium@D2': 'correct: Belgium' });
    expect(labels(press(first, '1', 'b'))[both]).toBe('correct: Luxembourg');
    expect(press(first, 'j', '1', 'Enter', '1').picker).not.toBeNull();
    expect(labels(press(formState, '2', 'j', '1', 'Enter', '1'))[both]).toBe('correct: Luxembourg');
  });

  test('the right answer of a yes/no question makes every spelling of the other incorrect', () => {
    const formState = open(
      [
        ['D1', 'non'],
        ['D2', 'No'],
        ['D1', 'oui'],
      ],
      { type: 'yesno' },
    );
    expect(labels(press(formState, 'ArrowLeft', 'ArrowRight'))).toEqual({
      'non@D1': 'incorrect',
      'No@D2': 'incorrect',
    });
  });
});

describe('highlights', () => {
  const text = '😀 Straße. L’e\u0301te\u0301 🎉 à\u00a0Besançon,\n  où vit l’ONU. Cet été, le cœur des étés.';
  const cut = (spans) => spans.map(({ start, end }) => text.slice(start, end));

  test('a passage and its answer are found across accents, emoji and white space', () => {
    const { passages, answers, missing } = highlight(
      searchable(text),
      ["l'été à Besançon, où", 'absent'],
      'BESANÇON',
      'fr',
    );
    expect([cut(passages), cut(answers), missing]).toEqual([
      ['L’e\u0301te\u0301 🎉 à\u00a0Besançon,\n  où'],
      ['Besançon'],
      1,
    ]);
    const pieces = segments({ passages, answers }, { start: 0, end: text.length });
    expect(cut(pieces).join('')).toBe(text);
    expect(pieces.map(({ marks }) => marks.length)).toEqual([0, 1, 2, 1, 0]);
  });

  test.each([
    ['ETE', ['e\u0301te\u0301', 'été', 'été']],
    ['a besancon, ou', ['à\u00a0Besançon,\n  où']],
    ['coeur', ['cœur']],
    ["l'onu", ['l’ONU']],
    ['🎉', ['🎉']],
    ['tete', []],
    [' ', []],
  ])('a search for "%s"', (sought, found) => expect(cut(search(unaccentedText(text), sought))).toEqual(found));

  test('question words are whole, telling words', () => {
    expect(cut(questionWords(unaccentedText(text), 'Où vit l’ONU, dans Besancon ou Stra ?'))).toEqual([
      'ONU',
      'Besançon',
    ]);
  });
});

test('a break does not count as work, and a key shares its time among its items', () => {
  expect([timePerItem(6000, 4), timePerItem(3_600_000, 1)]).toEqual([1500, 90_000]);
  expect(timeLeft(1000, 4.5)).toEqual({ hours: 1, minutes: 15 });
});
