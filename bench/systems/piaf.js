// The systems that answer questions, on a seeded sample of PIAF, with all its paragraphs as the corpus.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy, meanOf, sum } from '../../dist/src/evaluation/collections.js';
import { blankQuestion } from '../../dist/src/evaluation/model.js';
import { answerTokens } from '../../dist/src/evaluation/normalise.js';
import { percentileInterval, resample } from '../../dist/src/evaluation/statistics/bootstrap.js';
import { holm } from '../../dist/src/evaluation/statistics/holm.js';
import { DEFAULT_SAMPLING } from '../../dist/src/evaluation/statistics/random.js';
import { RandomisationTest } from '../../dist/src/evaluation/statistics/randomisation.js';
import { writeDocument, writeQuestions } from '../../dist/src/formats/native.js';
import { withConditions } from '../../dist/src/kinds/text/conditions.js';
import { text } from '../../dist/src/kinds/text/index.js';
import { figuresOf } from '../../dist/src/kinds/text/measures.js';
import { withoutPhrases } from '../../dist/src/search/query.js';
import { withTemporaryCorpus } from '../../dist/src/systems/temporary-corpus.js';
import { asSettings, runSystem } from './command.js';

const SETUP = { rules: text.defaultRules(true), language: 'fr', hasDocuments: true };
const PASSAGES = { passages: 2 };
const FEW_QUESTIONS = 20;
const STEPS = { examples: 3, tokens: 32, steps: 4 };
const METHODS = {
  'closed-book': {},
  rag: PASSAGES,
  'rag-sequence': PASSAGES,
  'rag-token': { ...PASSAGES, tokens: 12 },
  cot: { examples: 3, tokens: 48 },
  act: STEPS,
  react: STEPS,
};

const digestOf = ({ id }) => createHash('sha256').update(id).digest('hex');

async function readPiaf({ piaf, out }, count) {
  const documents = [];
  const questions = [];
  for (const { title, paragraphs } of JSON.parse(await readFile(piaf, 'utf8')).data) {
    for (const { context, qas } of paragraphs) {
      const gold = `P${documents.length}`;
      documents.push({ id: gold, title, text: context });
      for (const { id, question, answers } of qas) {
        questions.push({ ...blankQuestion(id), text: question, answers: [answers[0].text], tags: { gold } });
      }
    }
  }
  await writeFile(join(out, 'corpus.jsonl'), documents.map(writeDocument));
  return { documents, questions: questions.sort((a, b) => (digestOf(a) < digestOf(b) ? -1 : 1)).slice(0, count) };
}

/** Each question's figures. The system is given the file with its key, as an organizer's is. */
async function answer(name, args, questions, options) {
  await writeFile(join(options.out, `${name}.questions.jsonl`), writeQuestions(questions));
  const task = ['--kind', 'text', '--questions', `${name}.questions.jsonl`, '--corpus', 'corpus.jsonl'];
  const { lines, cost } = await runSystem(name, args, task, options);
  const phraseOf = (words) => ` ${answerTokens(words, 'fr').join(' ')} `;
  const values = questions.map((question) => {
    const { answer = '', evidence = '' } = lines.find((line) => line.question === question.id) ?? {};
    const { em, f1 } = figuresOf({ answer }, question, SETUP);
    const holds = Number(phraseOf(answer).includes(phraseOf(question.answers[0])));
    const read = Number(evidence.split('|').includes(question.tags.gold));
    return { condition: question.tags.condition, em, f1, holds, read, answered: Number(answer !== '') };
  });
  return { name, values, cost };
}

const shown = (value, [low, high]) => `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;

/** With Wilson's interval, which is not empty where the share is 0. */
function share(values) {
  const n = values.length;
  const mean = meanOf(values, Number);
  const z = 1.96;
  const half = z * Math.sqrt((mean * (1 - mean)) / n + z ** 2 / (4 * n ** 2));
  const bounds = [-half, half].map((side) => Math.max(0, (mean + z ** 2 / (2 * n) + side) / (1 + z ** 2 / n)));
  return shown(mean, bounds);
}

function bootstrapped(values) {
  const means = new Float64Array(DEFAULT_SAMPLING.trials);
  resample(
    values.length,
    DEFAULT_SAMPLING,
    (picks, trial) => (means[trial] = sum(picks, (at) => values[at]) / picks.length),
  );
  return shown(meanOf(values, Number), percentileInterval(means));
}

/** p compares a row's F1 with that of the first row, by the paired randomisation test, with Holm's adjustment. */
function print([first, ...others]) {
  const test = new RandomisationTest(DEFAULT_SAMPLING);
  const ps = holm(others.map(({ values }) => test.p(values.map(({ f1 }, at) => f1 - first.values[at].f1))));
  console.log('run | questions | answered | EM | F1 | p | holds the answer | read the right paragraph | cost');
  for (const [place, { name, values, cost }] of [first, ...others].entries()) {
    const of = (figure) => values.map((one) => one[figure]);
    const scores = [share(of('em')), bootstrapped(of('f1')), ps[place - 1]?.toFixed(4), share(of('holds'))];
    console.log([name, values.length, sum(of('answered'), Number), ...scores, share(of('read')), cost].join(' | '));
  }
}

export async function retrieval(options) {
  const { questions } = await readPiaf(options, options.questions);
  const rag = ['--system', 'rag', ...asSettings(PASSAGES)];
  const endpoint = options['embedding-endpoint'] ?? options.endpoint;
  const dense = [...rag, '--embedding-endpoint', endpoint, '--embedding-model', options['embedding-model']];
  print([
    await answer('closed-book', ['--system', 'closed-book'], questions, options),
    await answer('rag-bm25', rag, questions, options),
    await answer('rag-dense', dense, questions, options),
  ]);
}

/** The conditions are built as the Questions tab builds them, from the search's best documents. */
export async function conditions(options) {
  const { documents, questions } = await readPiaf(options, options.questions);
  const ranking = new Map();
  await withTemporaryCorpus(documents, 'fr', async (corpus) => {
    for (const { id, text } of questions)
      ranking.set(
        id,
        (await corpus.rank(withoutPhrases(text), 1)).map((one) => one.id),
      );
  });
  const lookUp = async (ids) =>
    new Map(documents.filter(({ id }) => ids.includes(id)).map(({ id, text }) => [id, text]));
  const varied = await withConditions(questions, [1], { ranking, lookUp }, 'fr');
  const { values, cost } = await answer('conditions', ['--system', 'rag', ...asSettings(PASSAGES)], varied, options);
  print([...groupBy(values, ({ condition }) => condition)].map(([name, own]) => ({ name, values: own })));
  console.log(cost);
}

export async function methods(options) {
  const { questions } = await readPiaf(options, Math.min(options.questions, FEW_QUESTIONS));
  const runs = [];
  for (const [system, settings] of Object.entries(METHODS)) {
    runs.push(await answer(`few-${system}`, ['--system', system, ...asSettings(settings)], questions, options));
  }
  print(runs);
}
