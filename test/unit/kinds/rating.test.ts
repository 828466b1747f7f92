import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { difficultyOf } from '../../../src/evaluation/analysis/difficulty.js';
import { bufferSource } from '../../../src/formats/source.js';
import { agreementOf } from '../../../src/kinds/agreement.js';
import { kindOf, scoresOf, valuesOf } from '../../../src/kinds/index.js';
import { jsonSchemaWithKinds } from '../../../src/kinds/json-schema.js';
import { knownRuns } from '../../../src/kinds/judgment-table.js';
import { checkSettings } from '../../../src/kinds/settings.js';
import { readJudged, writeJudged } from '../../../src/kinds/task-files.js';
import { tsv } from '../../support/campaign.js';
import { evaluate, near, setupFor } from './helpers.js';

const { parse } = globalThis.requireUnsandboxed('yaml');
const rating = kindOf('rating');
const checked = (criteria) => checkSettings(rating, { criteria });

/** One run answers Q1 alone. Each row is a criterion, a judge and a label. */
async function rated(criteria, rows: (string | number)[][] | string, judges = 2) {
  const questions = [{ id: 'Q1', text: 'One?', criterion: 'secret' }];
  const { input } = await evaluate('rating', { questions, runs: { a: [{ question: 'Q1', answer: 'First.' }] } });
  const setup = setupFor('rating', { criteria });
  setup.rules.judging.judges = judges;
  const header = ['question', 'run', 'criterion', 'judge', 'label'];
  const table = typeof rows === 'string' ? rows : tsv(header, ...rows.map((row) => ['Q1', 'a', ...row]));
  const context = { ...input, setup, ...knownRuns(input.runs) };
  const { judgments, problems } = await readJudged(rating, bufferSource('table', table), context);
  const scored = scoresOf('rating', valuesOf('rating', rating.judge({ ...input, setup, judgments }), setup), setup);
  const ranges = scored.runs[0].scores.map((one) => [`${one.measure} ${one.subset}`, [one.value, one.upper]]);
  return {
    scored,
    ranges: Object.fromEntries(ranges),
    codes: problems.map(({ code }) => code),
    written: writeJudged(rating, judgments, context, 'tsv'),
    agreement: agreementOf(rating, setup.rules, input.questions, judgments),
  };
}

const given = (criterion: string, ...labels: (string | number)[]) =>
  labels.map((label, at) => [criterion, `judge-${at}`, label]);

test('options can be a range, a list or a map, in any order, and are stored alike', () => {
  const stored = [{ name: 'a', options: [{ number: -1 }, { number: 0 }, { number: 1 }], tolerance: 1 }];
  for (const criteria of [
    'a:-1..1',
    '[{"name": "a", "options": [1, 0, -1]}]',
    [{ name: ' a ', question: '', options: ['-1', '-0', '1,0'], tolerance: '1' }],
    [{ name: 'a', question: undefined, options: { 1: undefined, 0: '', '-1': null }, tolerance: undefined }],
    stored,
  ]) {
    const { settings, faults } = checked(criteria);
    expect([faults, JSON.stringify(settings.criteria)]).toEqual([[], JSON.stringify(stored)]);
  }
});

test.each([
  [[], 'criteria'],
  ['[{', 'criteria'],
  [Array.from({ length: 21 }, (_, at) => `c${at}`), 'criteria'],
  [['a', 'A'], 'criteria.2.name'],
  [[{ question: 'Good?' }], 'criteria.1.name'],
  [[{ name: 'a', scale: '1..5' }], 'criteria.1'],
  [[{ name: 'a', question: 'x'.repeat(301) }], 'criteria.1.question'],
  ['a:0..100', 'criteria.1.options'],
  ['a:5..1', 'criteria.1.options'],
  [[{ name: 'a', options: [1, '1.0'] }], 'criteria.1.options.2.number'],
  [[{ name: 'a', options: [1, 'yes'] }], 'criteria.1.options.2.number'],
  [[{ name: 'a', options: [1, 0.333] }], 'criteria.1.options.2.number'],
  [[{ name: 'a', options: { 0: 'yes', 1: 'Yes' } }], 'criteria.1.options.2.name'],
  [[{ name: 'a', options: { 0: '1', 1: 'yes' } }], 'criteria.1.options.1.name'],
  [[{ name: 'a', tolerance: 0.5 }], 'criteria.1.tolerance'],
])('the criteria %j are refused at %s', (criteria, place) => {
  const messages = checked(criteria).faults.map(({ finding }) => finding.message.en);
  expect(messages).toEqual([expect.stringContaining(`"${place}" takes`)]);
});

test('a record is refused where a setting takes texts', () => {
  const { faults } = checkSettings(kindOf('pairwise'), { criteria: [{ name: 'a' }], baseline: [{}] });
  expect(faults.map(({ key }) => key)).toEqual(['criteria', 'baseline']);
});

test('an editor accepts the example’s criteria, and marks a misspelt key', () => {
  const isValid = new Ajv({ strict: false }).compile(jsonSchemaWithKinds());
  const yaml = readFileSync('campaigns/rating-demo/campaign.yaml', 'utf8');
  expect([yaml, yaml.replace('options:', 'option:')].map((text) => isValid(parse(text)))).toEqual([true, false]);
});

test('tolerance counts steps, whatever their numbers, between the two judges who are furthest apart', async () => {
  const criteria = [
    { name: 'near', options: [0, 1, 10, 100] },
    { name: 'far', options: [0, 0.1, 0.2] },
    { name: 'strict', options: [0, 1], tolerance: 0 },
  ];
  const rows = [...given('near', 10, 100, 100), ...given('far', '0,1', 0, 0.2), ...given('strict', 1, 1, 0)];
  expect((await rated(criteria, rows, 3)).ranges).toMatchObject({
    'rating criterion=near': [70, 70],
    'rating criterion=far': [0, 0.2],
    'rating criterion=strict': [0, 1],
  });
});

test('on unequal scales, one measure keeps the numbers and the other weighs the criteria alike', async () => {
  const { ranges, scored } = await rated('style:1..5,true:0..1', [...given('style', 2, 2), ...given('true', 1, 1)]);
  expect(ranges).toEqual({
    'rating all': [1.5, 1.5],
    'rating criterion=style': [2, 2],
    'rating criterion=true': [1, 1],
    'rating_rescaled all': [0.625, 0.625],
    'rating_rescaled criterion=style': [0.25, 0.25],
    'rating_rescaled criterion=true': [1, 1],
  });
  expect(scored.measures.map(({ role }) => role)).toEqual(['main', 'headline']);
  // The mean goes from 0.5 to 3.
  expect(difficultyOf(scored.runs, 'answer', ['rating'], scored.measures)[0].difficulty).toEqual(near(0.6));
});

test('a label is an option’s name or its number, and a sign tells names apart', async () => {
  const criteria = [{ name: 'mark', options: { 1: 'Très faible', 2: 'B+', 3: 'A-', 4: 'A' }, tolerance: 3 }];
  const valueOf = async (label: string) => {
    const { ranges, codes } = await rated(criteria, given('Mark', label), 1);
    return codes[0] ?? ranges['rating all'][0];
  };
  const labels = ['tres faible', 'a', 'A-', '2.0', 'A+', 'B', '2.5'];
  expect(await Promise.all(labels.map(valueOf))).toEqual([1, 4, 3, 2, ...Array(3).fill('invalid-choice')]);
  expect((await rated(criteria, given('marks', 1))).codes).toEqual(['criterion-not-rated']);
});

test('labels on a former scale are kept as written, and count in no score and no agreement', async () => {
  const { written } = await rated('a:1..5,b:1..5', [...given('a', 5, 4), ...given('b', 3, 3)]);
  const after = await rated('a:1..3,b:1..5', written);
  expect(after.codes).toEqual([]);
  expect(after.ranges).toMatchObject({ 'rating criterion=a': [1, 3], 'rating criterion=b': [3, 3] });
  expect(new Set(after.agreement.map(({ unit }) => unit))).toEqual(new Set(['b']));
  expect(after.written).toBe(written);
});
