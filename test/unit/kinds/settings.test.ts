import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { KIND_IDS } from '../../../src/evaluation/rules.js';
import { bufferSource } from '../../../src/formats/source.js';
import { fieldsOf } from '../../../src/kinds/fields.js';
import { kindOf } from '../../../src/kinds/index.js';
import { checkSettings } from '../../../src/kinds/settings.js';
import { readCampaign } from '../../../src/kinds/task-files.js';

test('settings given as text get their types, their defaults and the order of their kind', () => {
  const { settings, faults } = checkSettings(kindOf('pairwise'), { budget: ' 12 ', criteria: 'funny, , short' });
  expect(faults).toEqual([]);
  expect(Object.entries(settings)).toEqual([
    ['criteria', ['funny', 'short']],
    ['problems', ['narration', 'inconsistent', 'confusing', 'disfluent', 'repetitive']],
    ['pairing', 'all'],
    ['budget', 12],
  ]);
});

test.each([
  ['pairwise', 'budget', -1, 'a whole number, from 0', 'un nombre entier, à partir de 0'],
  ['pairwise', 'budget', ['1', '2'], 'a whole number, from 0', 'un nombre entier, à partir de 0'],
  ['pairwise', 'pairing', 'some', 'one of: all, baseline', 'l’une de ces valeurs : all, baseline'],
  ['pairwise', 'criteria', [], 'at least one criterion', 'au moins un critère'],
  ['pairwise', 'criteria', ['a', 'a: again'], 'names that all differ', 'des noms tous différents'],
  ['pairwise', 'baseline', ['a', 'b'], 'a line of at most 300 characters', 'une ligne d’au plus 300 caractères'],
  ['classification', 'labels', ['a\tb'], 'at most 500 entries', 'au plus 500 entrées'],
  ['text', 'q_bleu_weights', '1,2', 'five numbers from 0 to 1', 'cinq nombres de 0 à 1'],
])('%s refuses %s = %j, and says what it takes', (kind, key, value, en, fr) => {
  const message = { en: expect.stringContaining(`takes ${en}`), fr: expect.stringContaining(`attend ${fr}`) };
  expect(checkSettings(kindOf(kind), { [key]: value }).faults).toMatchObject([
    { key, finding: { code: 'wrong-setting', message } },
  ]);
});

test.each(KIND_IDS)('every setting of %s has a field, and its presets are sound', (id) => {
  const kind = kindOf(id);
  expect(fieldsOf(kind.settings).map(({ key }) => key)).toEqual(Object.keys(kind.settings.shape));
  expect(kind.presets.flatMap(({ id: preset }) => checkSettings(kind, { preset }).faults)).toEqual([]);
});

const editorAccepts = new Ajv().compile(JSON.parse(readFileSync('schemas/campaign.schema.json', 'utf8')));

test.each([
  ['pairwise', { budget: 4, pairing: 'baseline', criteria: ['funny'], preset: 'stories' }, true],
  ['classification', { labels: [0, 1] }, true],
  ['text', { q_bleu_weights: [0.4, 0.2, 0.1, 0.3, 0.5] }, true],
  ['pairwise', { budget: 'many' }, false],
  ['pairwise', { pairing: 'some' }, false],
  ['pairwise', { labels: ['a'] }, false],
  ['classification', { preset: 'stories' }, false],
  [undefined, { budget: 4 }, false],
])('the reader and the JSON Schema agree on a task of kind %s with %j', async (kind, settings, isSound) => {
  const campaign = { format: 1, id: 'c', tasks: [{ id: 't', kind, settings, questions: [] }] };
  const read = await readCampaign({ file: async (path) => bufferSource(path, JSON.stringify(campaign)) });
  expect([read.problems.length === 0, editorAccepts(campaign)]).toEqual([isSound, isSound]);
});
