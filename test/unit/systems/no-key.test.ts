import { expect, test } from '@jest/globals';
import { blankQuestion, type Question } from '../../../src/evaluation/model.js';
import { KIND_IDS, type KindId } from '../../../src/evaluation/rules.js';
import { fits, planRuns, SYSTEMS } from '../../../src/kinds/baselines.js';
import { kindOf } from '../../../src/kinds/index.js';
import { ModelClient } from '../../../src/models/client.js';
import { embeds, type Script, sends, useStandInModel } from '../../support/stand-in-model.js';

const model = useStandInModel();

const DOCUMENT = { id: 'D1', title: 'Rivers', text: 'The Loire is the longest river in France.' };
const corpus = {
  rank: async () => [{ id: 'D1', score: 1 }],
  frequencies: async (terms: string[]) => ({ documentCount: 2, frequencies: terms.map(() => 1) }),
  documents: async () => [DOCUMENT],
};
async function* allDocuments() {
  yield DOCUMENT;
}

/** All that teams do not get says SECRET. */
const KEYED: Question = {
  ...blankQuestion('Q1'),
  text: 'What is the longest river in France?',
  answers: ['SECRET-answer'],
  answerGroups: [['SECRET-group']],
  source: { document: 'SECRET-source', answer: 'SECRET-span', start: 0 },
  nuggets: [{ id: 'SECRET-id', text: 'SECRET-nugget', importance: 'vital' }],
  tags: { gold: 'SECRET-gold', note: 'SECRET-note', probe: 'SECRET-probe', options: 'Loire|Seine', card: 'A card.' },
};
const WITHDRAWN = { ...KEYED, id: 'Q2', text: 'SECRET-question', withdrawn: 'SECRET-reason' };

/** The smallest sizes that still go through every stage. */
const SMALL = { candidates: '2', passages_per_point: '1', samples: '3', tokens: '16', steps: '2' };

/** Passes every probe, and leads the methods into their loops. */
const script: Script = ({ path, body }, index) => {
  if (path.endsWith('/embeddings')) return embeds(() => [1, 0]);
  const top = [
    { token: 'berra', logprob: -0.1 },
    { token: 'x', logprob: -3 },
  ];
  const content = `1. Anna Berg: a keeper.\n2. Tom Reed: a sailor.\n3. Ida Moss: a baker.\nAction: Search[Rivers ${index}]`;
  const choice = {
    finish_reason: 'stop',
    message: { content },
    logprobs: { content: [{ ...top[0], top_logprobs: top }] },
  };
  return sends({ choices: Array(body.n ?? 1).fill(choice) });
};

const cases = Object.entries(SYSTEMS)
  .filter(([, system]) => system.plan)
  .flatMap(([name, system]) =>
    KIND_IDS.filter((kind) => fits(system, kind)).map((kind): [string, KindId] => [name, kind]),
  );

test.each(cases)('no request of %s on %s holds the answer key, nor the endpoint’s in its body', async (name, kind) => {
  model.script = script;
  const { settings: schema, reads } = SYSTEMS[name];
  const small = Object.entries(SMALL).filter(([setting]) => setting in schema.shape);
  const settings = Object.fromEntries(reads === 'passages' ? [...small, ['retrieval', 'dense']] : small);
  const setup = { rules: kindOf(kind).defaultRules(true), language: 'en' as const, hasDocuments: true };
  const questions = [KEYED, WITHDRAWN];
  const work = await planRuns({ system: name, kind, setup, questions, settings, sources: { corpus, allDocuments } });
  const client = new ModelClient({ endpoint: { name: 'local', url: model.url, key: model.key }, model: 'small' });
  const embeddings = client.withModel('vectors');
  const estimate = await work.estimate(client, embeddings);
  expect(model.requests).toEqual([]);
  const { runs } = await work.run({ model: client, embeddings });

  const sent = JSON.stringify(model.requests.map(({ path, body }) => [path, body]));
  expect(sent).toContain(KEYED.text);
  expect(sent + JSON.stringify(runs)).not.toMatch(/SECRET/i);
  expect(sent + JSON.stringify(runs)).not.toContain(model.key);
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${model.key}`);
  expect(estimate.calls).toBeGreaterThan(0);
});
