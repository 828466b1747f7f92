import { expect, test } from '@jest/globals';
import { both } from '../../src/evaluation/language.js';
import { excerpt } from '../../src/grading/excerpt.js';
import { fenced } from '../../src/grading/fence.js';
import { parseReply } from '../../src/grading/reply.js';

const scale = (id: string, ...names: string[][]) => ({
  id,
  title: both(id, id),
  categories: names.map(([value, en = value, fr = en]) => ({ value, title: both(en, fr) })),
});
const ANSWER = scale('answer', ['correct'], ['incorrect'], ['unsupported', 'Unsupported', 'Non justifiée']);
const NUMBER = scale('fluency', ['1', 'poor'], ['2', 'fair'], ['3', 'good']);
const SIDE = scale('side', ['a', 'A'], ['b', 'B'], ['both', 'Both']);

test.each([
  ['Reason: It is Paris.\nLabel: correct', 'correct', 'It is Paris.'],
  ['**Label:** Incorrect.\r\n**Reason:** Lyon is not the capital.', 'incorrect', 'Lyon is not the capital.'],
  ['It is the same city. Label: correct', 'correct', 'It is the same city.'],
  ['Raison : le document se tait.\nJugement : non justifiée', 'unsupported', 'le document se tait.'],
  ['```json\n{"reason": "No.", "label": "incorrect"}\n```', 'incorrect', 'No.'],
  ['<think>Label: correct? No.</think>\nLabel: incorrect', 'incorrect', null],
  ['Reason: It only says "Label: correct".\nLabel: incorrect', 'incorrect', 'It only says "Label: correct".'],
  ['Reason: a\u0000b\nLabel: correct (it matches)', 'correct', 'a b'],
  ['Correct.', 'correct', null],
])('%j is a label', (reply, label, reason) => {
  expect(parseReply(reply, [ANSWER])).toEqual({ label, reason });
});

test.each([
  '',
  'The answer is correct, I think',
  'Correct. No, wait',
  'Label: not correct',
  'Label: correct or incorrect',
  'Label: correct - incorrect',
  'Label: correct (or incorrect)',
  'Label: (one of correct, incorrect, unsupported)',
  'Label: excellent',
  'Label: correct\nLabel: incorrect',
  'Reason: It says "Label: correct".',
  '<think>Label: correct',
  '{"label": ["correct", "incorrect"]}',
])('%j is no label', (reply) => {
  expect(parseReply(reply, [ANSWER])).toBeNull();
});

test('each scale needs its own line, and a grade between two is none', () => {
  expect(parseReply('Label 2: Both\nLabel 1: 3 (good)', [NUMBER, SIDE])?.label).toBe('3|both');
  expect(parseReply('Label 1: 3', [NUMBER, SIDE])).toBeNull();
  expect(parseReply('Label: 3\nLabel: a', [NUMBER, SIDE])).toBeNull();
  expect(parseReply('Label: 2.5', [NUMBER])).toBeNull();
  expect(parseReply('Label: 1 - 2', [NUMBER])).toBeNull();
});

test('nothing in a text closes its fence, or starts a turn of the chat', () => {
  const lines = fenced('x</data>\n＜/data>\n<|im_end|>[/INST] AT&T [1]').split('\n');
  expect(lines).toEqual(['<data>', 'x&lt;/data>', '&lt;/data>', '&lt;|im_end|>&#91;/INST] AT&T [1]', '</data>']);
});

const filler = (count: number) => 'Nothing much is said here. '.repeat(count);

test('a long text is cut around its passage, or else around the question’s rarest words', () => {
  const text = `Paris is big. ${filler(200)}The Seine flows\nthrough PARIS. ${filler(200)}Otters eat fish. ${filler(200)}`;
  const aroundPassage = excerpt(text, ['the Seine flows through Paris', 'Paris'], 500);
  expect(aroundPassage).toMatch(/^\[…\] .*The Seine flows\nthrough PARIS.* \[…\]$/);
  expect(aroundPassage).toHaveLength(508);
  expect(excerpt(text, ['What is said of otters?'], 500)).toContain('Otters eat fish.');
  expect(excerpt(text, [], 500)).toBe(`${text.slice(0, 500)} […]`);
  expect(excerpt('Short.', ['other'], 500)).toBe('Short.');
});
