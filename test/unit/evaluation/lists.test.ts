import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { itemsOf } from '../../../src/kinds/qa/scoring/items.js';
import type { Judgment } from '../../../src/kinds/qa/item.js';
import { scoreTask } from '../../../src/kinds/qa/scoring/score-task.js';
import { find, list, response, scored, setupOf } from './builders.js';

test.each([
  ['a - b a c', list('q', 4), [0.5667, 0.6, 0.75, 0.6667]],
  ['a a a', list('q', 3), [0.3333, 0.3333, 0.3333, 0.3333]],
  ['a - b c', list('q', 2), [0.8333, 0.75, 1, 0.8571]],
  ['a - b', list('q', null, ['a', 'c']), [0.5556, 0.6667, 0.6667, 0.6667]],
  ['- NIL', list('q', 3, ['NIL']), [0.5, 0.5, 1, 0.6667]],
  ['NIL NIL -', list('q', null, ['NIL']), [1, 0.3333, 1, 0.5]],
  ['NIL a', list('q', 1), [0.5, 0.5, 1, 0.6667]],
  ['a - b', list('q', 3), [0.5556, 0.6667, 0.6667, 0.6667]],
  ['a a b', list('q', 3), [0.5556, 0.6667, 0.6667, 0.6667]],
  ['- -', list('q', null, []), [0, 0, 0, 0]],
])('NIAP, precision, recall and F1 of "%s" (%#)', (marks, asked, expected) => {
  const scores = scored([asked], [{ q: marks }]);
  for (const unit of ['answer', 'passage']) {
    const values = ['niap', 'list_precision', 'list_recall', 'list_f1'].map(
      (name) => find(scores, name, { unit }).value,
    );
    expect(values).toEqual(expected.map((value) => expect.closeTo(value, 4)));
  }
});

test('an unanswered list counts 0, and F1 is the mean over questions', () => {
  const scores = scored([list('q1', 1), list('q2', 4), list('q3', 2)], [{ q1: 'a - - -', q2: 'a' }]);
  expect(find(scores, 'niap').value).toBeCloseTo(1.25 / 3, 9);
  expect(find(scores, 'list_f1').value).toBeCloseTo(0.8 / 3, 9);
});

test('a list without a stated size grows with the classes that any run finds', () => {
  const asked = [list('q', null, ['a', 'c'])];
  expect(find(scored(asked, [{ q: 'a - b' }, { q: 'd' }]), 'niap')).toMatchObject({
    value: expect.closeTo(0.4167, 4),
    provisional: false,
  });
  expect(find(scored(asked, [{ q: 'a - b' }, { q: 'U/I ?' }]), 'niap')).toMatchObject({
    value: expect.closeTo(0.5556, 4),
    provisional: true,
  });
});

/** Every answer and passage is correct; only the answers in `classes` are given a class. */
function allCorrect(asked: ReturnType<typeof list>, answers: string[], classes: Record<string, string> = {}) {
  const setup = setupOf();
  const responses = answers.map((answer, n) =>
    response('q', n + 1, { answer, document: `doc ${n}`, passage: `passage ${n}` }),
  );
  const judgments = responses
    .flatMap((one) => itemsOf(one, 'list', setup))
    .map((item): Judgment => ({
      item,
      judge: null,
      role: 'verdict',
      label: 'correct',
      class: classes[item.answer ?? ''] ?? null,
    }));
  return scoreTask({ setup, questions: [asked], runs: [{ id: 'run', responses }], judgments });
}

test('Paris, paris, Paris earns once, and so do the passages given with them', () => {
  const scores = allCorrect(list('q', 3), ['Paris', 'paris', 'Paris']);
  expect(['answer', 'passage'].map((unit) => find(scores, 'niap', { unit }).value)).toEqual([1 / 3, 1 / 3]);
});

test('an answer of the key and the class that judges put it in are one class', () => {
  const scores = allCorrect(list('q', null, ['USA', 'Canada']), ['usa', 'États-Unis'], {
    usa: 'first',
    'États-Unis': 'first',
  });
  expect(find(scores, 'niap').value).toBe(0.5);
});

test('the score of passages is provisional while their answers can still merge them', () => {
  const scores = scored([list('q', 2)], [{ q: '?/C ?/C' }]);
  expect(find(scores, 'niap', { unit: 'passage' })).toMatchObject({ value: 1, provisional: true });
});

test('the organizer is told of a doubtful expected count', () => {
  const { notices } = scored(
    [list('q1', 2), list('q2', 21), list('q3', 20), list('q4', 2)],
    [{ q1: 'a - b c', q4: 'a b a ?' }],
  );
  expect(notices.map(({ code, question }) => [code, question])).toEqual([
    ['too-many-hits', 'q1'],
    ['expected-over-limit', 'q2'],
  ]);
});

test('unjudged items give a range', () => {
  expect(find(scored([list('q', 3)], [{ q: 'a ? - b' }]), 'niap')).toMatchObject({
    value: 0.5,
    upper: expect.closeTo(0.9167, 4),
    judgedShare: 0.75,
  });
});

test('the bounds of NIAP are the extremes over every way of judging what is left', () => {
  const niapOf = (marks: string[], size: number) => {
    const ranks = marks.flatMap((mark, index) => (mark !== '-' && marks.indexOf(mark) === index ? [index + 1] : []));
    let total = 0;
    for (let j = 1; j <= Math.min(size, ranks.length); j += 1) total += j / ranks[j - 1]!;
    return total / size;
  };
  const completions = (marks: string[]): string[][] => {
    const open = marks.indexOf('?');
    if (open < 0) return [marks];
    const choices = new Set(['-', `new ${open}`, ...marks.filter((mark) => mark !== '?')]);
    return [...choices].flatMap((choice) => completions(marks.with(open, choice)));
  };
  const lists = fc.array(fc.constantFrom('a', 'b', 'c', '-', '?', '?'), { minLength: 1, maxLength: 7 });
  const property = fc.property(lists, fc.integer({ min: 1, max: 5 }), (marks, size) => {
    const possible = completions(marks).map((complete) => niapOf(complete, size));
    const { value, upper } = find(scored([list('q', size)], [{ q: marks.join(' ') }]), 'niap');
    expect(value).toBeCloseTo(Math.min(...possible), 9);
    expect(upper).toBeCloseTo(Math.max(...possible), 9);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
