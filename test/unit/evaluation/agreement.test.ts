import { expect, test } from '@jest/globals';
import type { Label } from '../../../src/evaluation/model.js';
import type { Judgment } from '../../../src/kinds/qa/item.js';
import { measureAgreement } from '../../../src/kinds/qa/agreement.js';

const LABELS: Record<string, Label> = { C: 'correct', I: 'incorrect', X: 'inexact', U: 'unsupported' };

/** One string a judge, one letter an item; a dot is a missing label. */
const labelled = (...judges: string[]): Judgment[] =>
  judges.flatMap((letters, n) =>
    [...letters].flatMap((letter, index): Judgment[] => {
      const item = { question: 'q', unit: 'answer', document: null, answer: `item ${index}`, passage: null } as const;
      return letter === '.'
        ? []
        : [{ item, judge: `judge-${n + 1}`, role: 'judge', label: LABELS[letter]!, class: null }];
    }),
  );
const rows = (judgments: Judgment[], measure: string) =>
  measureAgreement(judgments, () => 'factual', ['correct']).filter((row) => row.measure === measure);
const near = (value: number) => expect.closeTo(value, 4);

test("Cohen's kappa of two judges, on the labels and on credit", () => {
  const judgments = labelled('CCCCIIIIXU', 'CCCXIIICXI');
  expect(rows(judgments, 'cohen_kappa')).toEqual([
    { unit: 'answer', measure: 'cohen_kappa', value: near(0.5455), items: 10 },
  ]);
  expect(rows(judgments, 'cohen_kappa_credited')).toMatchObject([{ value: near(0.5833) }]);
  expect(rows(judgments, 'raw_agreement')).toMatchObject([{ value: 0.7 }]);
});

test('three judges', () => {
  const judgments = labelled('CCCCIIIIXU', 'CCCXIIICXI', 'CCUCIIIIXU');
  expect(rows(judgments, 'fleiss_kappa')).toMatchObject([{ value: near(0.6066) }]);
  expect(rows(judgments, 'krippendorff_alpha')).toMatchObject([{ value: near(0.6197) }]);
  expect(rows(judgments, 'cohen_kappa')[0]).toMatchObject({ value: near(0.5455), judges: ['judge-1', 'judge-2'] });
});

test("with missing labels there is an alpha but no Fleiss' kappa", () => {
  const judgments = labelled('CCCCIIIIX.', 'CC.XIIICX.', '.CUCII.IXU');
  expect(rows(judgments, 'krippendorff_alpha')).toMatchObject([{ value: near(0.6349), items: 9 }]);
  expect(rows(judgments, 'fleiss_kappa')).toMatchObject([{ value: null }]);
});

test('only the pairs that share items have a row', () => {
  const pairs = rows(labelled('CICI', 'CI..', '..CC'), 'cohen_kappa').map(({ judges, items }) => [judges, items]);
  expect(pairs).toEqual([
    [['judge-1', 'judge-2'], 2],
    [['judge-1', 'judge-3'], 2],
  ]);
});

test.each(['cohen_kappa', 'fleiss_kappa', 'krippendorff_alpha'])(
  '%s is null with one label or no shared item',
  (name) => {
    expect(rows(labelled('CCC', 'CCC'), name)).toMatchObject([{ value: null, items: 3 }]);
    expect(rows(labelled('C.', '.I'), name)).toMatchObject([{ value: null, items: 0 }]);
  },
);

test('only the current labels of judges count, one unit at a time', () => {
  const judgments = [...labelled('III'), ...labelled('CCI', 'CII')];
  const decided = labelled('.C').map((one): Judgment => ({ ...one, role: 'adjudicator' }));
  const passages = labelled('C', 'I').map((one): Judgment => ({
    ...one,
    item: { ...one.item, unit: 'passage', passage: 'p' },
  }));
  expect(rows([...judgments, ...decided, ...passages], 'raw_agreement')).toMatchObject([
    { unit: 'answer', value: 2 / 3, items: 3 },
    { unit: 'passage', value: 0, items: 1 },
  ]);
});
