import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { bufferSource } from '../../../src/formats/source.js';
import { kindOf } from '../../../src/kinds/index.js';
import { checkSettings } from '../../../src/kinds/settings.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { evaluate, near, setupFor } from './helpers.js';

const LABELS = { S: 'SUPPORTS', R: 'REFUTES', N: 'NOT ENOUGH INFO' };

const evaluateLabels = (pairs: string[][]) =>
  evaluate('classification', {
    questions: pairs.map(([gold], id) => ({ id, text: '?', answers: [gold] })),
    runs: { run: pairs.map(([, answer], question) => ({ question, answer })) },
  });

test('three-way and two-way accuracy, in any case', async () => {
  const { value } = await evaluateLabels(
    [...'SSRRNN'].map((gold, at) => [LABELS[gold], LABELS['SNRRNS'[at]].toLowerCase()]),
  );
  expect([value('run', 'accuracy'), value('run', 'accuracy_2way')]).toEqual([near(0.6667), 0.75]);
});

test('other labels have no two-way accuracy', async () => {
  const { scored } = await evaluateLabels([
    ['cat', 'cat'],
    ['dog', 'cat'],
  ]);
  expect(scored.runs[0].scores).toMatchObject([{ measure: 'accuracy', value: 0.5 }]);
});

test('a label outside the declared ones is refused with its line, in a run and in the key', async () => {
  const kind = kindOf('classification');
  const setup = setupFor('classification', { preset: 'claims' });
  const { questions, problems } = await kind.readQuestions(
    bufferSource('q', 'id\tclaim\tlabel\n1\tA.\trefutes\n2\tB.\tmaybe\n'),
    setup,
  );
  const run = await kind.checkRun(bufferSource('r', 'question\tanswer\n1\ttrue\n2\tNOT_ENOUGH_INFO\n'), {
    setup,
    questions,
    documents: null,
  });
  expect([...problems, ...run.problems]).toMatchObject(
    [3, 2].map((line) => ({ code: 'unknown-label', severity: 'error', line })),
  );
});

test('a setting or a preset that the kind lacks is named', () => {
  const { faults } = checkSettings(kindOf('classification'), { preset: 'claim', lables: ['a'] });
  expect(faults.map(({ key, finding }) => `${key} ${finding.code}`)).toEqual([
    'preset unknown-preset',
    'lables unknown-setting',
  ]);
});

describeWithData('react-fever-gpt3')('ReAct on FEVER', () => {
  test('the accuracy and the confusion matrix are the known ones', async () => {
    const lines = (await readFile(sharedData('react-fever-gpt3/outcomes.jsonl'), 'utf8')).trim().split('\n');
    const { value, table } = await evaluateLabels(
      lines.map((line) => JSON.parse(line)).map((one) => [one.gt_answer, one.answer]),
    );
    expect(value('run', 'accuracy')).toBe(0.54);
    expect(table('confusion').map((row) => row.slice(2).join(' '))).toEqual([
      '130 18 19 1',
      '24 87 40 2',
      '64 56 53 6',
    ]);
  });
});
