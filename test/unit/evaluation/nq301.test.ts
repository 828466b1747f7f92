import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import type { Judgment } from '../../../src/evaluation/model.js';
import { scoreTask } from '../../../src/evaluation/score-task.js';
import { measureAgreement } from '../../../src/evaluation/statistics/agreement.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { find, question, response, setupOf } from './builders.js';

const FOLDER = sharedData('nq301/campaign');

/** Out of 301: the correct responses and those without a verdict, under exact then loose matching. */
const COUNTS: Record<string, number[]> = {
  'text-davinci-003-fewshot-n64': [227, 4, 227, 1],
  'text-davinci-003-zeroshot': [210, 6, 214, 0],
  'ance-plus-fid': [197, 1, 197, 1],
  'contriever-fid': [199, 1, 199, 1],
  dpr: [164, 39, 175, 10],
  emdr2: [218, 29, 220, 27],
  evigen: [201, 2, 201, 2],
  'fid-kd': [220, 1, 220, 1],
  fid: [194, 1, 194, 1],
  'gar-plus-fid': [207, 1, 207, 1],
  r2d2: [214, 1, 214, 1],
  'rocketv2-fid': [210, 2, 210, 2],
};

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
  test.each([
    ['exact', 0],
    ['loose', 2],
  ] as const)('%s matching', (matching, column) => {
    const scores = scoreTask({
      setup: { ...setupOf({ matching }, { units: ['answer'] }), hasDocuments: false },
      questions: read('questions.jsonl').map((row) => question(row.id, row)),
      runs: Object.keys(COUNTS).map((id) => ({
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
      const expected = Object.values(COUNTS).map((row) =>
        row.slice(column, column + 2).map((n) => expect.closeTo(n, 6)),
      );
      expect(counts).toEqual(expected);
    }
  });

  test("Cohen's kappa", () => {
    const [kappa] = measureAgreement(readJudgments(), () => 'factual', ['correct']);
    expect(kappa).toEqual({ unit: 'answer', measure: 'cohen_kappa', value: expect.closeTo(0.734571, 6), items: 1482 });
  });
});
