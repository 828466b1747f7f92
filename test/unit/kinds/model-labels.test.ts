import { describe, expect, test } from '@jest/globals';
import { biasesOf } from '../../../src/evaluation/analysis/model-bias.js';
import { namedByVersion } from '../../../src/evaluation/model-labels.js';
import { underModel } from '../../../src/evaluation/scores.js';
import { nearestCategory } from '../../../src/evaluation/statistics/model-agreement.js';
import { Random } from '../../../src/evaluation/statistics/random.js';
import { writeTable } from '../../../src/formats/native.js';
import { bufferSource } from '../../../src/formats/source.js';
import { agreementOf } from '../../../src/kinds/agreement.js';
import { kindOf, scoresOf, valuesOf } from '../../../src/kinds/index.js';
import { knownRuns } from '../../../src/kinds/judgment-table.js';
import { modelRows } from '../../../src/kinds/model-rows.js';
import { readJudged } from '../../../src/kinds/task-files.js';
import { evaluate, near } from './helpers.js';

const IDS = ['Q1', 'Q2', 'Q3', 'Q4'];
const WORDS = ['Loire', 'Seine', 'Rhône', 'Garonne'];
const SEEDS = [1, 2, 3, 4, 5];

const pick = <T>(random: Random, values: readonly T[]) => values[random.draw(values.length)];
const plain = IDS.map((id) => ({ id, text: `${id}?` }));
const oneAnswer = (random: Random) => IDS.map((question) => ({ question, answer: pick(random, WORDS) }));
const ranked = (column: string) => (random: Random) =>
  IDS.flatMap((question) =>
    random
      .shuffled(WORDS)
      .slice(0, 3)
      .map((word, at) => ({ question, rank: at + 1, [column]: word })),
  );

/** One task for each way of judging. */
const TASKS = {
  qa: { questions: plain.map((one, at) => ({ ...one, type: at < 2 ? 'factual' : 'list' })), run: ranked('answer') },
  retrieval: { questions: plain, run: ranked('document') },
  rating: { questions: plain, run: oneAnswer },
  longform: { questions: plain, run: oneAnswer, nuggets: true },
  pairwise: { questions: plain, run: oneAnswer },
  text: {
    questions: plain.map((one) => ({ ...one, answers: ['Loire'] })),
    run: oneAnswer,
    settings: { success_tags: ['sure', 'lucky'], failure_tags: ['far', 'close'] },
  },
};

async function randomTask(id: string, random: Random) {
  const { questions, run, settings, nuggets } = TASKS[id];
  const runs = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, run(random)]));
  const { input } = await evaluate(id, { questions, runs }, settings);
  const setup = { ...input.setup, hasDocuments: id === 'retrieval' };
  for (const question of nuggets ? input.questions : []) {
    question.nuggets = ['n1', 'n2'].map((name) => ({ id: name, text: `Fact ${name}`, importance: 'vital' }));
  }
  const type = kindOf(id).itemType;
  const questionOf = ({ question }) => input.questions.find((one) => one.id === question);
  const keyOf = (item) => type.identity(item, questionOf(item));
  const responses = input.runs.flatMap((one) => one.responses);
  const given = type.plan?.(input, []) ?? responses.flatMap((one) => type.itemsOf(one, questionOf(one), setup));
  const items = [...new Map(given.map((item) => [keyOf(item), item])).values()];
  const valueFor = (item) => {
    const scales = type.scales(setup.rules).filter((scale) => scale.id === (item.unit ?? item.scale ?? scale.id));
    return type.valueOfLabel(scales.map(({ categories }) => pick(random, categories).value).join('|'), setup.rules);
  };
  return { input: { ...input, setup, planned: type.plan && items }, type, items, keyOf, valueFor };
}

const scoresIn = (id: string, input) =>
  scoresOf(id, valuesOf(id, kindOf(id).judge(input), input.setup), input.setup).runs.map(({ scores }) => scores);

describe.each(Object.keys(TASKS))('%s', (id) => {
  test('models’ labels among the rows of a table change no verdict, range or agreement, and read back', async () => {
    for (const seed of SEEDS) {
      const random = new Random(seed);
      const { input, type, items, keyOf, valueFor } = await randomTask(id, random);
      const some = (share: number) => items.filter(() => random.draw(100) < share);
      const people = [
        ...['j1', 'j2', 'j3'].flatMap((judge) => some(70).map((item) => ({ item, judge, role: 'judge' }))),
        ...some(type.isDisputable ? 20 : 0).map((item) => ({ item, judge: 'j4', role: 'adjudicator' })),
      ].map((one) => ({ ...one, ...valueFor(one.item) }));
      // One model has a judge's name.
      const labels = [{ model: 'j1' }, { model: 'm', prompt: 'v1' }].flatMap((version) =>
        some(80).map((item) => ({ prompt: null, ...version, item, reason: `Seed ${seed}`, ...valueFor(item) })),
      );

      const context = { setup: input.setup, questions: input.questions };
      const ownRows = type.table.write(people, context);
      const mixed = [...ownRows];
      for (const row of modelRows(type.table, labels, context)) mixed.splice(random.draw(mixed.length + 1), 0, row);
      const outcomeOf = async (rows) => {
        const source = bufferSource('table.tsv', writeTable(rows, [], 'tsv'));
        const { problems, ...read } = await readJudged(kindOf(id), source, { ...input, ...knownRuns(input.runs) });
        expect(problems).toEqual([]);
        const verdicts = type.verdicts(input.setup, input.questions, read.judgments);
        const agreement = agreementOf(kindOf(id), input.setup.rules, input.questions, read.judgments);
        const figures = [items.map((item) => verdicts.of(item)), scoresIn(id, { ...input, ...read }), agreement];
        return { figures, modelLabels: read.modelLabels };
      };
      const withModels = await outcomeOf(mixed);
      expect(withModels.figures).toEqual((await outcomeOf(ownRows)).figures);

      const described = (all) =>
        all.map((one) =>
          JSON.stringify([
            one.model,
            one.prompt,
            one.reason,
            keyOf(one.item),
            [...type.categoriesOf(one.item, one)].sort(),
          ]),
        );
      expect(labels.length).toBeGreaterThan(0);
      expect(described(withModels.modelLabels).sort()).toEqual(described(labels).sort());
    }
  });

  test('under a model, runs score as if people had given its labels, and only its own', async () => {
    const { input, items, valueFor } = await randomTask(id, new Random(9));
    const valued = (more: object) => items.map((item) => ({ item, ...valueFor(item), ...more }));
    const own = valued({});
    const modelLabels = [...own.map((one) => ({ ...one, model: 'm' })), ...valued({ model: 'other' })];
    const judgments = valued({ judge: 'j1', role: 'adjudicator' });
    const asPeople = own.flatMap((one) => ['j1', 'j2', 'j3'].map((judge) => ({ ...one, judge, role: 'judge' })));
    const values = (given) =>
      scoresIn(id, given).map((scores) =>
        scores.map(({ value, upper }) => [value, upper].map((one) => one && Math.round(one * 1e6) + 0)),
      );
    const found = values(underModel({ ...input, judgments, modelLabels }, 'm'));
    expect(found).toEqual(values({ ...input, judgments: asPeople }));
    // Error tags describe a run, and score nothing.
    if (id !== 'text') expect(found).not.toEqual(values({ ...input, judgments }));
  });
});

test('each prompt of a model gets a name of its own', () => {
  const versions = ['first', 'second', null, 'first', 'second'].map((prompt) => ({ model: 'm', prompt }));
  expect(namedByVersion(versions).map(({ model }) => model)).toEqual(['m', 'm@second', 'm@imported', 'm', 'm@second']);
});

test('a mean stands for the nearest grade, and for the higher when it is halfway', () => {
  const scale: any = { categories: [1, 2, 5].map((number) => ({ value: String(number), number })) };
  expect(['1.33', '1.5', '3', '5', 'other'].map((mean) => nearestCategory(mean, scale))).toEqual([
    '1',
    '2',
    '2',
    '5',
    'other',
  ]);
});

describe('a model’s leanings', () => {
  const question = (...gains: number[]) =>
    gains.map((gain, at) => ({ team: 'abc'[at], gain, length: at === 0 ? 90 : 10 }));
  const times = (count: number, gains) => Array.from({ length: count }, () => gains);

  test('a gain of the longest answer alone, on 10 questions of 40', () => {
    const { length, teams } = biasesOf([...times(10, question(1, 0, 0)), ...times(30, question(0, 0, 0))]);
    // The standard error is √(0.25 × 0.75 / 39), and Student's t at 39 degrees is 2.0227.
    expect(length).toEqual({ questions: 40, mean: 0.25, low: near(0.10975), high: near(0.39025), clear: true });
    expect(teams.map(({ team, mean }) => [team, mean])).toEqual([
      ['a', 0.25],
      ['b', -0.125],
      ['c', -0.125],
    ]);
  });

  test('a model that is lenient with everyone takes no side, and a few questions show none', () => {
    const { length, teams } = biasesOf(times(40, question(1, 1, 1)));
    expect([length, ...teams].map(({ clear }) => clear)).toEqual([false, false, false, false]);
    expect(biasesOf(times(29, question(1, 0, 0)))).toEqual({ length: null, teams: [] });
  });

  test('even errors name a team in about one campaign in twenty', () => {
    const random = new Random(3);
    const gains = () =>
      Array.from({ length: 8 }, (_, team) => ({
        team: String(team),
        gain: pick(random, [0, 0, 0, 0, 1, -1]),
        length: null,
      }));
    const campaigns = Array.from({ length: 200 }, () => biasesOf(Array.from({ length: 40 }, gains)));
    expect(campaigns.filter(({ teams }) => teams.some(({ clear }) => clear)).length).toBeLessThan(20);
  });
});
