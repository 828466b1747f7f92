import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { InputProblems } from '../../../src/cli/offline/inputs.js';
import { loadInput } from '../../../src/cli/offline/score.js';
import { groupBy, sum } from '../../../src/evaluation/collections.js';
import { blankQuestion } from '../../../src/evaluation/model.js';
import { defaultRules } from '../../../src/evaluation/rules.js';
import { boundsOf, fitOf } from '../../../src/evaluation/sampling/estimator.js';
import { drawsOf } from '../../../src/evaluation/sampling/order.js';
import { underModel } from '../../../src/evaluation/scores.js';
import { Random } from '../../../src/evaluation/statistics/random.js';
import { kindOf, scoresOf, valuesOf } from '../../../src/kinds/index.js';
import { REALSUMM_SCORES } from '../../support/realsumm.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';

// SHOW_FIGURES=1 prints the figures of docs/sampled-judging.md.

const SAMPLES = 1000;

/** For each run, the scorer's value on each question. An item without a verdict is wrong. */
function valuesIn(kind: string, input, measure: string): Map<string, number>[] {
  const { runs } = scoresOf(kind, valuesOf(kind, kindOf(kind).judge(input), input.setup), input.setup);
  return runs.map(({ byQuestion }) => {
    const own = byQuestion.filter((one) => one.measure === measure);
    return new Map(own.map(({ question, value }) => [question, value]));
  });
}

/** The first `size` draws of the product's order, under each seed. */
function samplesOf(questions, size: number) {
  return Array.from({ length: SAMPLES }, (_, seed) => drawsOf(questions, String(seed)).slice(0, size));
}

const meanOf = (values: Map<string, number>) => sum(values.values(), Number) / values.size;

/** Over all the runs and samples, against the score of all the verdicts. */
function tryOut(samples: string[][][], people: Map<string, number>[], model: Map<string, number>[] | null) {
  const totals = { trials: 0, covered: 0, squares: 0, errors: 0, widths: 0 };
  const truths = people.map(meanOf);
  const modelMeans = model?.map(meanOf);
  for (const sample of samples) {
    const drawn = sample.flatMap((draw) => draw.map((id) => [id, draw[0]])).filter(([id]) => people[0].has(id));
    const draws = drawn.map(([, draw]) => draw);
    for (const [run, values] of people.entries()) {
      const y = drawn.map(([id]) => values.get(id));
      const f = drawn.map(([id]) => model?.[run].get(id) ?? 0);
      const fit = fitOf({ y, f, draws, modelMean: modelMeans?.[run] ?? 0, total: values.size });
      const { estimate, low, high } = boundsOf(fit, { from: 0, to: 1 });
      totals.trials += 1;
      totals.covered += Number(low <= truths[run] && truths[run] <= high);
      totals.squares += (estimate - truths[run]) ** 2;
      totals.errors += Math.abs(estimate - truths[run]);
      totals.widths += (high - low) / 2;
    }
  }
  const { trials, covered, squares, errors, widths } = totals;
  return { coverage: covered / trials, squares, error: errors / trials, margin: widths / trials };
}

/** By model, and for `none`: the coverage, and the variance against that of the sample alone. */
function figuresOf(title: string, kind: string, input, measure: string, samples: string[][][]) {
  const people = valuesIn(kind, input, measure);
  const alone = tryOut(samples, people, null);
  const figures = { none: { ...alone, variance: 1, ofModel: 0 } };
  for (const name of groupBy(input.modelLabels, ({ model }) => model).keys()) {
    const model = valuesIn(kind, underModel(input, name), measure);
    const own = tryOut(samples, people, model);
    const ofModel = sum(model.keys(), (run) => Math.abs(meanOf(model[run]) - meanOf(people[run]))) / model.length;
    figures[name] = { ...own, variance: own.squares / alone.squares, ofModel };
  }
  if (process.env.SHOW_FIGURES) {
    const rounded = (_: string, value: unknown) => (typeof value === 'number' ? +value.toFixed(4) : value);
    process.stderr.write(
      `${title}\n${Object.entries(figures)
        .map((row) => JSON.stringify(row, rounded))
        .join('\n')}\n`,
    );
  }
  for (const { coverage } of Object.values(figures)) expect(coverage).toBeGreaterThanOrEqual(0.94);
  return figures;
}

const labelBy = (model: string, item: object, value: object) => ({ model, prompt: null, reason: null, item, ...value });
const answerItem = (question: string, answer: string) => ({
  question,
  unit: 'answer',
  document: null,
  answer,
  passage: null,
});
const answerLabel = (isRight: boolean) => ({ label: isRight ? 'correct' : 'incorrect', class: null });

describeWithData('nq301')('on nq301', () => {
  test('100 questions are covered, GPT-4 halves the variance, and random labels cost nothing', async () => {
    const { input } = await loadInput([], { package: sharedData('nq301/campaign') }, new InputProblems());
    const ids = new Map(input.questions.map(({ id, text }) => [text, id]));
    const rowsOf = (file: string) =>
      parse(readFileSync(sharedData(`nq301/${file}`)), { delimiter: '\t', columns: true, relax_quotes: true }).map(
        (row) => ({
          item: answerItem(ids.get(row['Question']), row['Model answer']),
          said: row['Acceptable?'],
        }),
      );
    const labelsOf = (model: string) =>
      rowsOf(`NQ301_${model}.tsv`)
        .filter(({ said }) => said !== '')
        .map(({ item, said }) => labelBy(model, item, answerLabel(said === 'Yes')));
    const random = new Random(1);
    const modelLabels = [
      ...labelsOf('gpt-4'),
      ...labelsOf('BEM'),
      ...rowsOf('NQ301_gpt-4.tsv').map(({ item }) => labelBy('random', item, answerLabel(random.draw(2) === 1))),
    ];

    // With one answer to a question, the MRR is the accuracy.
    const figures = figuresOf('nq301', 'qa', { ...input, modelLabels }, 'mrr', samplesOf(input.questions, 100));
    expect(figures['gpt-4'].variance).toBeLessThanOrEqual(0.55);
    expect(figures['random'].variance).toBeLessThanOrEqual(1.05);
  });
});

describeWithData('realsumm')('on REALSumm', () => {
  test('30 and 50 questions are covered, alone and with a rule that counts shared words', async () => {
    const path = (name: string) => sharedData(`realsumm/${name}`);
    const runs = Object.keys(REALSUMM_SCORES).map((name) => path(`runs/${name}.jsonl`));
    const files = {
      questions: path('questions.jsonl'),
      nuggets: path('nuggets.jsonl'),
      judgments: path('judgments.tsv'),
    };
    const options = { ...files, kind: 'longform', judges: 3, resolve: 'majority', json: true };
    const { input } = await loadInput(runs, options, new InputProblems(options));
    const questions = new Map(input.questions.map((question) => [question.id, question]));
    const wordsOf = (text: string) => text.toLowerCase().match(/\w+/g) ?? [];
    const modelLabels = input.runs
      .flatMap(({ responses }) => responses)
      .flatMap((response) => {
        const given = new Set(wordsOf(response.answer));
        return kindOf('longform')
          .itemType.itemsOf(response, questions.get(response.question), input.setup)
          .map((item) => {
            const words = wordsOf(item.wording);
            const isThere = words.filter((word) => given.has(word)).length >= 0.7 * words.length;
            return labelBy('words', item, { grade: isThere ? 'full' : 'none' });
          });
      });
    for (const size of [30, 50]) {
      const samples = samplesOf(input.questions, size);
      const figures = figuresOf(
        `REALSumm, ${size}`,
        'longform',
        { ...input, modelLabels },
        'nuggets_vital_strict',
        samples,
      );
      expect(figures['words'].variance).toBeLessThan(1);
    }
  });
});

/** 300 factual questions with five ranks, 100 rewordings that get the same answers, and 150 lists of four. */
function generatedTask() {
  const random = new Random(7);
  const chance = (share: number) => random.draw(1000) < 1000 * share;
  const numbered = (count: number, fields: (at: number) => object) =>
    Array.from({ length: count }, (_, at) => fields(at));
  const questions = [
    ...numbered(300, (at) => blankQuestion(`f${at}`)),
    ...numbered(100, (at) => ({ ...blankQuestion(`r${at}`), rewordingOf: `f${at}` })),
    ...numbered(150, (at) => ({ ...blankQuestion(`l${at}`), type: 'list', expectedCount: 4 })),
  ];
  const judgments = [];
  const modelLabels = [];
  const runs = [0.05, 0.15, 0.3, 0.45, 0.6, 0.85].map((skill, run) => {
    const outcomes = new Map();
    const responses = questions.flatMap(({ id, type, rewordingOf }) => {
      // The model is lenient: it takes one wrong answer in five, and refuses one right answer in twenty.
      const fresh = numbered(type === 'list' ? 8 : 5, () =>
        chance(skill) ? [true, chance(0.95)] : [false, chance(0.2)],
      );
      outcomes.set(id, outcomes.get(rewordingOf) ?? fresh);
      return outcomes.get(id).map(([isRight, seemsRight], at) => {
        const item = answerItem(id, `answer ${run} ${at}`);
        judgments.push({ item, judge: null, role: 'verdict', ...answerLabel(isRight) });
        modelLabels.push(labelBy('lenient', item, answerLabel(seemsRight)));
        return {
          question: id,
          rank: at + 1,
          nil: false,
          document: null,
          answer: item.answer,
          passage: null,
          score: null,
        };
      });
    });
    return { id: `run-${run}`, responses };
  });
  return {
    setup: { rules: defaultRules(false), language: 'en', hasDocuments: false },
    questions,
    runs,
    judgments,
    modelLabels,
  };
}

test('on a generated task with five ranks, rewordings and lists, MRR and NIAP are covered', () => {
  const input = generatedTask();
  const samples = samplesOf(input.questions, 150);
  for (const measure of ['mrr', 'niap']) {
    expect(figuresOf(`generated, ${measure}`, 'qa', input, measure, samples)['lenient'].variance).toBeLessThan(1);
  }
});
