import { expect, test } from '@jest/globals';
import { auditOf } from '../../../src/evaluation/second-judge.js';
import { defaultRules } from '../../../src/evaluation/rules.js';
import { answerItems } from '../../../src/kinds/qa/answer-items.js';
import { withSecondJudge } from '../../../src/kinds/second-judge.js';
import { question } from './builders.js';

const singles = (differing: number, items: number) => [
  { items: 1, differing: 1, count: differing },
  { items: 1, differing: 0, count: items - differing },
];

// From SciPy: binomtest(k, n).proportion_ci(method='wilson').
test.each([
  [3, 100, 0.010255, 0.084519],
  [0, 50, 0, 0.071348],
])('%i disagreements in %i audited items have Wilson’s interval', (differing, items, low, high) => {
  const rate = { value: differing / items, low: expect.closeTo(low, 5), high: expect.closeTo(high, 5) };
  expect(auditOf(singles(differing, items))).toEqual({ items, differing, rate });
});

test('ballots that are drawn together, and always go the same way, count as one', () => {
  const together = singles(3, 100).map(({ differing, count }) => ({ items: 5, differing: 5 * differing, count }));
  expect(auditOf(together)).toMatchObject({ items: 500, rate: { high: expect.closeTo(0.084519, 5) } });
  expect(auditOf([{ items: 5, differing: 0, count: 50 }]).rate.high).toBeCloseTo(0.071348, 5);
  expect(auditOf([]).rate).toBeNull();
});

test('the audit takes a tenth of the items', () => {
  const rules = defaultRules(false);
  rules.judging.second = 'model';
  const items = Array.from({ length: 3000 }, (_, at) => ({
    question: 'Q',
    unit: 'answer' as const,
    document: null,
    answer: `answer ${at}`,
    passage: null,
  }));
  const value = { label: 'correct', class: null };
  const { judgments } = withSecondJudge(answerItems, {
    setup: { rules, language: 'en', hasDocuments: false },
    questions: [question('Q')],
    runs: [],
    judgments: items.map((item) => ({ item, judge: 'judge-1', role: 'judge' as const, seconded: false, ...value })),
    modelLabels: items.map((item) => ({ item, model: 'model', prompt: null, reason: null, ...value })),
  });
  // Three standard deviations.
  expect(Math.abs(judgments.filter(({ seconded }) => !seconded).length - 300)).toBeLessThan(50);
});
