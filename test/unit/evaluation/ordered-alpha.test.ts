import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { groupBy } from '../../../src/evaluation/collections.js';
import { agreementOn } from '../../../src/kinds/agreement.js';

const { cases } = JSON.parse(readFileSync('test/unit/evaluation/krippendorff/cases.json', 'utf8'));
const title = { en: '', fr: '' };

/** The categories' values sort otherwise than their numbers. */
const valueOf = (number: number | string) => `${Math.abs(Number(number) - 3)}/${Number(number)}`;
const scaleOn = (numbers: number[]) => ({
  id: 'quality',
  title,
  categories: numbers.map((number) => ({ value: valueOf(number), title, number })),
});

function itemsOf(judges: string[]) {
  const table = judges.map((row) => row.split(' '));
  return table[0].map((_, item) => ({
    unit: 'quality',
    labels: new Map(table.flatMap((row, judge) => (row[item] === '-' ? [] : [[`j${judge}`, valueOf(row[item])]]))),
  }));
}

const alphasOf = (scale, items) =>
  Object.fromEntries(
    agreementOn([scale], items).flatMap(({ measure, value }) =>
      /krippendorff/.test(measure) ? [[measure, value]] : [],
    ),
  );

test('the three alphas equal those of the krippendorff package, item by item or from counts', () => {
  expect(cases).toHaveLength(18);
  for (const { numbers, judges, nominal, ordinal, interval } of cases) {
    const items = itemsOf(judges);
    const alphas = alphasOf(scaleOn(numbers), items);
    expect(alphas).toEqual({
      krippendorff_alpha: expect.closeTo(nominal, 10),
      krippendorff_alpha_ordinal: expect.closeTo(ordinal, 10),
      krippendorff_alpha_interval: expect.closeTo(interval, 10),
    });
    const patterns = [...groupBy(items, ({ labels }) => JSON.stringify([...labels])).values()];
    const counted = patterns.map((same) => ({ ...same[0], count: same.length })).reverse();
    expect(alphasOf(scaleOn(numbers), counted)).toEqual(alphas);
  }
});

test('they are null when only one label occurs, and the ordered ones need numbers', () => {
  const scale = scaleOn([1, 2, 3]);
  expect(Object.values(alphasOf(scale, itemsOf(['2 2 3', '2 2 -'])))).toEqual([null, null, null]);
  const unordered = { ...scale, categories: scale.categories.map(({ value }) => ({ value, title })) };
  expect(Object.keys(alphasOf(unordered, itemsOf(['1 2', '2 2'])))).toEqual(['krippendorff_alpha']);
});
