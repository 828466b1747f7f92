import { expect, test } from '@jest/globals';
import { readJudgments } from '../../../src/kinds/qa/read-judgments.js';
import { readQuestions } from '../../../src/formats/questions.js';
import { bufferSource } from '../../../src/formats/source.js';
import { checkRun } from '../../../src/kinds/qa/check-run.js';
import { places, question, setup, tsv } from './helpers.js';

const withColumn = (name: string, value: string) =>
  readQuestions(bufferSource('questions', `id\ttype\ttext\t${name}\nq1\tlist\tWhich?\t${value}\n`));

test.each([
  'Nb de réponses',
  'Nb. réponses attendues',
  'Nbre de réponse(s)',
  'Nombre d’éléments attendus',
  'Number of answers',
  'No. of answers',
  'num_answers',
  'Expected number of answers',
])('%s is the expected count', async (name) => {
  const { questions, problems } = await withColumn(name, '3');
  expect([questions[0].expectedCount, questions[0].tags, problems]).toEqual([3, {}, []]);
});

test.each(['Réponse(s) attendue(s)', 'Bonne réponse', 'Réponses de référence', 'Correct answer', 'gold_answer'])(
  '%s is the key',
  async (name) => {
    const { questions, problems } = await withColumn(name, 'Loire');
    expect([questions[0].answers, questions[0].tags, problems]).toEqual([['Loire'], {}, []]);
  },
);

test.each([
  ['Réponses (séparées par une barre)', ['1 tag-like-column']],
  ['anwers', ['1 tag-like-column']],
  ['expected_cout', ['1 tag-like-column']],
  ['Question (anglais)', []],
  ['Type de réponse', []],
  ['n', []],
  ['theme', []],
])('%s stays a tag, with the warnings %j', async (name, warnings) => {
  const { questions, problems } = await withColumn(name, '3');
  expect([questions[0].tags, places(problems)]).toEqual([{ [name]: '3' }, warnings]);
});

const context = { setup: setup(false), questions: [question('q1', 'factual')], documents: null };

test('a run’s columns may be spelt out, and a reference is not its answer', async () => {
  const run = tsv('N° de la question|Rang de la réponse|Réponse du système|Réponse attendue', 'q1|2|b|a', 'q1|1|c|a');
  const { responses, problems } = await checkRun(bufferSource('run', run), context);
  expect(responses.map(({ rank, answer }) => `${rank} ${answer}`).sort()).toEqual(['1 c', '2 b']);
  expect(problems.map(({ code, column }) => [code, column])).toEqual([['unknown-column', 'Réponse attendue']]);
});

test('so may those of judgments', async () => {
  const table = tsv('Question no.|Texte de la réponse|Jugement|Nom du juge|Remarques', 'q1|a|correct|judge-1|sure');
  const { judgments, problems } = await readJudgments(bufferSource('judgments', table), context);
  expect([judgments, problems]).toMatchObject([[{ judge: 'judge-1', role: 'judge', comment: 'sure' }], []]);
});
