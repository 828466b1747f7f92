import { expect, test } from '@jest/globals';
import { draftRequest, readDrafts } from '../../../src/kinds/longform/draft-nuggets.js';

const read = (text: string, cut = false) =>
  readDrafts({ text, cut }, [{ text: 'Known fact', importance: 'vital' }]).map(
    (one) => `${one.importance} ${one.text}`,
  );

test.each([
  ['Here they are:\r\n1. **Vital:** One\r\n- okay: Two\r\nThat is all.', ['vital One', 'okay Two']],
  ['vital: known  FACT\nvital: One\nokay: one', ['vital One']],
  ['<think>\nvital: Perhaps\n</think>vital: One', ['vital One']],
  ['<think>\nvital: Perhaps', []],
  ['vital: =SUM(A1)\nokay: -5 degrees\nokay: a\u0000b', ['vital SUM(A1)', 'okay −5 degrees', 'okay a\uFFFDb']],
  [`I cannot help.\nvital:\nvital: ${'x'.repeat(1001)}`, []],
])('the drafts in reply %#', (reply, drafts) => expect(read(reply)).toEqual(drafts));

test('the last line of a cut reply is no draft', () => {
  expect(read('vital: One\nvital: Tw', true)).toEqual(['vital One']);
});

test('a request has a bounded size, some of every answer, and no trace of their order', () => {
  const answers = Array.from({ length: 30 }, (_, run) =>
    Array.from({ length: 20 }, (_, place) => ({ text: `Run ${run} says ${place} ${'word '.repeat(30)}` })),
  );
  const material = { question: { id: 'Q1', text: 'Why?' }, nuggets: [], answers };
  const given = draftRequest(material).messages[1].content as string;
  expect(given.length).toBeLessThan(13_000);
  expect(given.match(/says [01] /g)).toHaveLength(60);
  expect(draftRequest({ ...material, answers: answers.toReversed() })).toEqual(draftRequest(material));
});
