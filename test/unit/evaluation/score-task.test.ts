import { describe, expect, test } from '@jest/globals';
import { judgeResponses } from '../../../src/kinds/qa/scoring/judge-responses.js';
import { MEASURE_INFOS } from '../../../src/kinds/qa/measures/index.js';
import type { Label, RunResponse } from '../../../src/evaluation/model.js';
import { scoreTask } from '../../../src/kinds/qa/scoring/score-task.js';
import type { ScoringInput, TaskScores } from '../../../src/evaluation/scores.js';
import { find, inputOf, question, scored, setupOf } from './builders.js';

const perQuestion = (scores: TaskScores, measure = 'mrr', unit = 'answer') =>
  scores.runs[0]!.byQuestion.filter((one) => one.measure === measure && one.unit === unit).map(({ value }) => value);
const edited = (input: ScoringInput, edit: (responses: readonly RunResponse[]) => RunResponse[]) =>
  scoreTask({ ...input, runs: input.runs.map(({ id, responses }) => ({ id, responses: edit(responses) })) });
const numbered = (count: number) => Array.from({ length: count }, (_, n) => question(`q${n + 1}`));

describe('MRR and accuracy', () => {
  const questions = [
    question('q1'),
    question('q2', { type: 'definition' }),
    question('q3', { type: 'yesno', answers: ['oui'] }),
    question('q4'),
    question('q5', { answers: ['NIL'] }),
    question('q6'),
    question('q7', { withdrawn: 'ambiguous' }),
  ];
  const run = { q1: 'I C', q2: 'U/I X/C C', q3: 'C', q5: 'I NIL', q6: 'NIL . . C', q7: 'C' };

  test.each<[string, string, Label[], number[], number, number]>([
    ['answer', '', ['correct'], [1 / 2, 1 / 3, 1, 0, 1 / 2, 1 / 4], 0.4306, 0.1667],
    ['answer', '_lenient', ['correct'], [1 / 2, 1, 1, 0, 1 / 2, 1 / 4], 0.5417, 0.3333],
    ['answer', '', ['correct', 'inexact'], [1 / 2, 1 / 2, 1, 0, 1 / 2, 1 / 4], 0.4583, 0.1667],
    ['passage', '', ['correct'], [1 / 2, 1 / 2, 1, 0, 1 / 2, 1 / 4], 0.4583, 0.1667],
  ])('%s%s, crediting %j', (unit, form, credit, ranks, mrr, accuracy) => {
    const scores = scored(questions, [run], setupOf({}, { credit }));
    expect(perQuestion(scores, `mrr${form}`, unit)).toEqual(ranks);
    const near = expect.closeTo(mrr, 4);
    expect(find(scores, `mrr${form}`, { unit })).toMatchObject({
      value: near,
      upper: near,
      questions: 6,
      judgedShare: 1,
      provisional: false,
    });
    expect(find(scores, `accuracy${form}`, { unit }).value).toBeCloseTo(accuracy, 4);
    expect(scores.notices).toEqual([]);
  });

  test('a correct verdict in another run lifts NIL, and the organizer is told', () => {
    const input = inputOf(questions, [run, { q5: 'C' }]);
    const scores = scoreTask(input);
    expect(perQuestion(scores)).toEqual([1 / 2, 1 / 3, 1, 0, 0, 1 / 4]);
    expect(find(scores, 'mrr').value).toBeCloseTo(0.3472, 4);
    expect(find(scores, 'accuracy').value).toBeCloseTo(0.1667, 4);
    expect(scores.notices).toMatchObject([{ code: 'nil-lifted', question: 'q5' }]);
    expect(scoreTask({ ...input, runs: input.runs.slice(0, 1) }).runs[0]).toEqual(scores.runs[0]);
  });

  test('there is a row for each type present, and none for a measure without questions', () => {
    const { scores } = scored(questions, [run]).runs[0]!;
    const rows = scores.filter(({ measure, unit }) => measure === 'mrr' && unit === 'answer');
    expect(rows.slice(1).map((one) => [one.subset, one.questions, one.value])).toEqual([
      ['factual', 4, 1.25 / 4],
      ['definition', 1, 1 / 3],
      ['yesno', 1, 1],
    ]);
    expect(scores.filter(({ measure }) => /niap|list/.test(measure))).toEqual([]);
    expect(scores.filter(({ measure }) => !MEASURE_INFOS.some(({ name }) => name === measure))).toEqual([]);
  });

  test('each response shows its verdict for each unit', () => {
    const { runs, questions: judged } = judgeResponses(inputOf(questions, [run]));
    const labels = (id: string) =>
      runs[0]!.byQuestion.get(id)!.map(({ units }) => [units.answer?.label, units.passage?.label]);
    expect(labels('q2')).toEqual([
      ['unsupported', 'incorrect'],
      ['inexact', 'correct'],
      ['correct', 'correct'],
    ]);
    expect(labels('q5')).toEqual([
      ['incorrect', 'incorrect'],
      ['correct', 'correct'],
    ]);
    expect(judged.filter(({ nilStatus }) => nilStatus === 'nil').map((one) => one.question.id)).toEqual(['q5']);
    expect(runs[0]!.byQuestion.has('q7')).toBe(false);
  });

  test('skipped questions count 0', () => {
    const scores = scored(numbered(4), [{ q1: 'C', q2: 'I C' }]);
    expect(find(scores, 'mrr').value).toBe(0.375);
    expect(perQuestion(scores)).toEqual([1, 0.5, 0, 0]);
  });

  test.each([
    ['a', 'z'],
    ['z', 'a'],
  ])('rank decides, not confidence, line order or the documents %s and %s', (...names) => {
    const input = inputOf(numbered(1), [{ q1: 'I C' }], setupOf({}, { units: ['answer'] }));
    const judgments = input.judgments.map((one, n) => ({ ...one, item: { ...one.item, document: names[n]! } }));
    const scores = edited({ ...input, judgments }, (all) =>
      all.map((one, n) => ({ ...one, document: names[n]!, score: 0.5 })).reverse(),
    );
    expect(find(scores, 'mrr').value).toBe(0.5);
  });

  test('a rank above the limit earns nothing and opens no range', () => {
    expect(find(scored(numbered(1), [{ q1: '- - - - - C ?' }]), 'mrr')).toMatchObject({
      value: 0,
      upper: 0,
      judgedShare: 1,
    });
  });
});

describe('units', () => {
  const input = inputOf(numbered(2), [{ q1: 'C C', q2: 'NIL' }]);

  test('a response without a short answer keeps its rank and is not unjudged', () => {
    const scores = edited(input, (all) => all.map((one) => (one.rank === 1 ? { ...one, answer: null } : one)));
    expect(find(scores, 'mrr')).toMatchObject({ value: 0.25, upper: 0.25, judgedShare: 1 });
  });

  test('a run with no short answers has no score for them', () => {
    const scores = edited(input, (all) => all.map((one) => ({ ...one, answer: null })));
    expect(find(scores, 'mrr')).toMatchObject({ value: null, upper: null, judgedShare: null });
    expect(perQuestion(scores)).toEqual([null, null]);
    expect(find(scores, 'mrr', { unit: 'passage' }).value).toBe(0.5);
  });

  test('an unsupported yes earns only the lenient score for answers', () => {
    const scores = scored([question('q', { type: 'yesno' })], [{ q: 'U' }]);
    const values = ['answer', 'passage'].flatMap((unit) =>
      ['mrr', 'mrr_lenient'].map((name) => find(scores, name, { unit }).value),
    );
    expect(values).toEqual([0, 1, 0, 0]);
  });
});

test('the always-yes score comes from the key, or else from verdicts', () => {
  const questions = [['Oui'], ['non'], [], []].map((answers, n) => question(`q${n}`, { type: 'yesno', answers }));
  expect(scored(questions, [{ q2: 'U', q3: 'C' }]).alwaysYes).toBe(0.75);
  expect(scored(questions, [{ q2: 'U', q3: 'I' }]).alwaysYes).toBe(0.5);
  expect(scored(questions, [{ q2: 'U' }]).alwaysYes).toBeNull();
  expect(scored(numbered(1), []).alwaysYes).toBeNull();
});

describe('NIL', () => {
  const nil = question('q', { answers: ['NIL'] });

  test('precision and recall', () => {
    const questions = numbered(6).map((one, n) => (n < 3 ? { ...one, answers: ['NIL'] } : one));
    const scores = scored(questions, [{ q1: 'NIL', q2: 'I NIL', q4: 'NIL', q5: 'C' }, { q5: 'C' }]);
    expect(find(scores, 'nil_precision').value).toBe(0.5);
    expect(find(scores, 'nil_recall').value).toBeCloseTo(0.3333, 4);
    expect(find(scores, 'nil_precision', { run: 1 }).value).toBeNull();
  });

  test('with no key and no correct verdict, it waits for the organizer', () => {
    const open = [question('q', { answers: [] })];
    const scores = scored(open, [{ q: 'NIL' }]);
    expect(find(scores, 'mrr')).toMatchObject({ value: 0, upper: 1, judgedShare: 0 });
    expect(scores.notices).toMatchObject([{ code: 'nil-unruled', question: 'q' }]);
    expect(find(scored(open, [{ q: 'NIL' }, { q: 'C' }]), 'mrr')).toMatchObject({ value: 0, upper: 0, judgedShare: 1 });
  });

  test('its status does not depend on the credited labels, and a correct passage lifts it', () => {
    expect(find(scored([nil], [{ q: 'NIL' }, { q: 'U/I' }]), 'mrr_lenient').value).toBe(1);
    expect(find(scored([nil], [{ q: 'NIL' }, { q: 'X/C' }]), 'mrr').value).toBe(0);
  });

  test('an unjudged response in any run makes the scores that hold the question provisional', () => {
    const scores = scored([nil, question('d', { type: 'definition' })], [{ q: 'NIL' }, { q: 'I/?' }]);
    expect(find(scores, 'mrr')).toMatchObject({ value: 0.5, upper: 0.5, provisional: true });
    expect(find(scores, 'mrr', { subset: 'definition' }).provisional).toBe(false);
  });
});

test('unjudged responses give a range', () => {
  expect(find(scored(numbered(3), [{ q1: '- ? C', q2: '? -', q3: 'C ?' }]), 'mrr')).toMatchObject({
    value: expect.closeTo(0.4444, 4),
    upper: expect.closeTo(0.8333, 4),
    judgedShare: expect.closeTo(0.5714, 4),
    provisional: false,
  });
});
