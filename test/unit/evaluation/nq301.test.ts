import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { scoreTask } from '../../../src/kinds/qa/scoring/score-task.js';
import type { Judgment } from '../../../src/kinds/qa/item.js';
import { measureAgreement } from '../../../src/kinds/qa/agreement.js';
import { NQ301_COUNTS } from '../../support/nq301.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { find, question, response, setupOf } from './builders.js';

const FOLDER = sharedData('nq301/campaign');

const read = (file: string) =>
  readFileSync(`${FOLDER}/${file}`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const readJudgments = (): Judgment[] =>
  read('judgments.jsonl').map((row) => ({
    item: { question: row.question, unit: 'answer', document: null, answer: row.answer, passage: null },
    judge: row.judge,
    role: row.role ?? 'judge',
    label: row.label,
    class: null,
  }));

describeWithData('nq301')('nq301: twelve systems judged by people (Kamalloo et al., 2023)', () => {
  test.each(['exact', 'loose'] as const)('%s matching', (matching) => {
    const scores = scoreTask({
      setup: { ...setupOf({ matching }, { units: ['answer'] }), hasDocuments: false },
      questions: read('questions.jsonl').map((row) => question(row.id, row)),
      runs: Object.keys(NQ301_COUNTS).map((id) => ({
        id,
        responses: read(`runs/${id}.jsonl`).map((row) => response(row.question, 1, { answer: row.answer })),
      })),
      judgments: readJudgments(),
    });
    for (const measure of ['mrr', 'accuracy']) {
      const counts = scores.runs.map((_, run) => {
        const { value, upper } = find(scores, measure, { run });
        return [value! * 301, (upper! - value!) * 301];
      });
      const expected = Object.values(NQ301_COUNTS).map((row) => row[matching].map((n) => expect.closeTo(n, 6)));
      expect(counts).toEqual(expected);
    }
  });

  test("Cohen's kappa", () => {
    const [kappa] = measureAgreement(readJudgments(), () => 'factual', ['correct']);
    expect(kappa).toEqual({ unit: 'answer', measure: 'cohen_kappa', value: expect.closeTo(0.734571, 6), items: 1482 });
  });
});
