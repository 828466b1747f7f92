import { expect, test } from '@jest/globals';
import { bufferSource } from '../../../src/formats/source.js';
import { checkRun } from '../../../src/kinds/qa/check-run.js';
import { jsonLines, places, question, setup, tsv } from './helpers.js';

const HEADER = 'question|rank|document|answer|passage|score';
const CORPUS = new Map([['D1', 'Loire\nLongue d’environ 1 000 km, la Loire est un fleuve.']]);
const F = question('F', 'factual');
const Y = question('Y', 'yesno');
const documents = (ids: string[]) => Promise.resolve(new Map([...CORPUS].filter(([id]) => ids.includes(id))));

function check(text: string, context = {}) {
  return checkRun(bufferSource('run.tsv', text), { setup: setup(true), questions: [F], documents, ...context });
}

test('a sound run gives its responses, those to withdrawn questions included', async () => {
  const questions = [F, question('W', 'list', { withdrawn: 'ambiguë' }), question('W2', 'list', { withdrawn: 'idem' })];
  const run = tsv(
    HEADER,
    "F|3|D1|La Loire|longue d' environ 1000 km , la Loire|0,5",
    'F|1.0|NIL',
    'W|20|D1||un fleuve',
  );
  const { responses, problems } = await check(run, { questions });
  expect(problems).toEqual([]);
  expect(responses.map((response) => Object.values(response))).toEqual([
    ['F', 3, false, 'D1', 'La Loire', "longue d' environ 1000 km , la Loire", 0.5],
    ['F', 1, true, null, null, null, null],
    ['W', 20, false, 'D1', null, 'un fleuve', null],
  ]);
});

test('every error is reported, by line, and refuses the run', async () => {
  const run = tsv(
    HEADER,
    'F|1|D9|a|fleuve',
    'X|1|D1|b|fleuve',
    'F|1|D1|c|fleuve',
    'F|1.5|D1|d|une rivière',
    'F|6||e|fleuve',
    'F|0|D1|f|...|high',
    'Y|1|D1|peut-être|fleuve',
    'Y|2|NIL|oui',
  );
  const { responses, problems } = await check(run, { questions: [F, Y, question('U', 'definition')] });
  expect(responses).toEqual([]);
  expect(problems.map(({ line, column, code }) => `${line} ${column} ${code}`)).toEqual([
    '2 document unknown-document',
    '3 question unknown-question',
    '4 rank duplicate-rank',
    '5 rank invalid-rank',
    '5 passage passage-not-in-document',
    '6 document missing-value',
    '6 rank rank-out-of-range',
    '7 score invalid-score',
    '7 rank rank-out-of-range',
    '7 passage passage-not-in-document',
    '8 answer invalid-yesno',
    '9 null nil-with-text',
    '9 rank too-many-answers',
    'null null unanswered-questions',
  ]);
});

test('warnings do not refuse it', async () => {
  const run = tsv(`${HEADER}|model`, 'F|1|D1|Loire|une rivière', 'F|2|D1|LOIRE');
  const { responses, problems } = await check(run, { setup: setup(true, { passageCheck: 'warn' }), questions: [F, Y] });
  expect(places(problems)).toEqual([
    '1 unknown-column',
    '2 passage-not-in-document',
    '3 repeated-answer',
    '3 missing-passage',
    '- unanswered-questions',
  ]);
  expect(problems.at(-1)?.message.en).toContain('1 of the 2 questions (Y)');
  expect(responses).toHaveLength(2);
});

test.each([
  ['e\u0301'.repeat(250), []],
  ['😀'.repeat(250), []],
  ['a'.repeat(251), ['2 passage-too-long']],
])('a passage has at most 250 code points after NFC (%#)', async (passage, expected) => {
  expect(places((await check(tsv(HEADER, `F|1|D9|a|${passage}`), { documents: null })).problems)).toEqual(expected);
});

test('without ranks the file’s order decides, whatever the scores, and only capitals make NIL', async () => {
  const answers = ['Nil', 'NIL', 'b', 'c', 'd', 'e'].map((answer, score) => ({ question: 'F', answer, score }));
  const open = { setup: setup(false), documents: null };
  const { responses } = await check(jsonLines(...answers.slice(0, 2)), open);
  expect(responses).toMatchObject([
    { rank: 1, answer: 'Nil', nil: false },
    { rank: 2, answer: null, nil: true },
  ]);
  expect(places((await check(jsonLines(...answers), open)).problems)).toEqual(['6 too-many-answers']);
});

test.each([
  ['', ['- empty-run']],
  [tsv(HEADER), ['- empty-run']],
  [tsv('question|answer', 'F|a'), ['1 missing-column']],
  [tsv('question|document', 'F|D1'), ['1 missing-column']],
])('a run is refused as a whole: %j', async (text, expected) => {
  expect(places((await check(text)).problems)).toEqual(expected);
});

test('each document is looked up once, in batches', async () => {
  const questions = Array.from({ length: 1400 }, (_, index) => question(`Q${index}`, 'factual'));
  const batches: number[] = [];
  const counting = (ids: string[]) => {
    batches.push(ids.length);
    return Promise.resolve(new Map(ids.map((id) => [id, 'p'])));
  };
  const run = tsv(HEADER, ...questions.map(({ id }, index) => `${id}|1|D${index % 700}|a|p`));
  expect((await check(run, { questions, documents: counting })).problems).toEqual([]);
  // They grow while the documents prove short.
  expect(batches).toEqual([4, 16, 64, 256, 300, 60]);
});
