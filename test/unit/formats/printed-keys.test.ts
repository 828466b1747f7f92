import { expect, test } from '@jest/globals';
import { writeQuestions } from '../../../src/formats/native.js';
import { readQuestions } from '../../../src/formats/questions.js';
import { bufferSource } from '../../../src/formats/source.js';
import { readGraph } from '../../../src/kinds/probes/graph.js';
import { places, question } from './helpers.js';

const read = (content: string) => readQuestions(bufferSource('questions', content));
const withKey = (cell: string) => read(`id,type,text,answers\nq1,factual,Who?,"${cell.replaceAll('"', '""')}"\n`);

const PRINTED = [
  "{'text': array(['Jules Verne'], dtype=object), 'answer_start': array([4], dtype=int32)}",
  '{"text": ["Jules Verne"], "answer_start": [4]}',
  "array(['Verne', 'Hugo'], dtype='<U5')",
  "['Verne' 'Hugo']",
  "['Verne', 'Hugo']",
  "[np.str_('Verne')]",
  '[np.int64(1828)]',
  "[u'Verne']",
  "('Verne',)",
  "{'Verne', 'Hugo'}",
  '[1828 1905]',
  '[ 2.5 10. ]',
  '[2.]',
  '[None]',
  'c("Verne", "Hugo")',
];

test.each(PRINTED)('%s is refused as a printed value', async (cell) => {
  expect(places((await withKey(cell)).problems)).toEqual(['2 printed-answers']);
});

test.each([
  '[sic] Paris',
  '{1, 2}',
  '(1, 2)',
  '[0, 1)',
  '(a) and (b)',
  'array',
  'c(x)',
  '("Bird") Parker',
  '[None of them]',
])('%s is an answer', async (cell) => {
  const { questions, problems } = await withKey(cell);
  expect([questions[0].answers, problems]).toEqual([[cell], []]);
});

test.each(['tsv', 'jsonl'] as const)(
  'answers that really have such a form are written and read back in %s',
  async (form) => {
    const written = PRINTED.map((answer, at) => question(`q${at}`, 'factual', { answers: [answer] }));
    expect(await read(writeQuestions(written, form))).toEqual({ questions: written, problems: [] });
  },
);

test('the aliases of a triple are read as a key is', async () => {
  const templates = bufferSource('templates', 'relation\ttemplate\nborn\t[X] was born in [Y].\n');
  const graph = (aliases: string) =>
    readGraph(
      bufferSource('triples', `subject\trelation\tobject\taliases\nPoe\tborn\tBoston\t${aliases}\n`),
      templates,
    );
  expect(places((await graph("['Beantown' 'The Hub']")).problems)).toEqual(['2 printed-answers']);
  expect((await graph('["Beantown", "The Hub"]')).aliases.get('Boston')).toEqual(['Beantown', 'The Hub']);
});

test('a JSON array that is cut short is refused too', async () => {
  expect(places((await withKey('["Verne", "Hugo"')).problems)).toEqual(['2 invalid-answers']);
});
