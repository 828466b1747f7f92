import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { CORPUS, jsonLines, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';

const cwd = mkdtempSync(join(tmpdir(), 'baseline-test-'));
afterAll(() => rmSync(cwd, { recursive: true }));
const write = (name: string, text: string) => writeFileSync(join(cwd, name), text);
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
const linesOf = (name: string) =>
  read(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const baseline = (more: string, questions = 'q.tsv') =>
  palmares(`baseline --questions ${questions} --corpus c.jsonl ${more}`.split(' '), { cwd });

const QUESTIONS = [
  ['river', 'factual', 'What is the longest river in France?', 'Loire'],
  ['year', 'factual', 'When was Victor Hugo born?', '1802'],
  ['place', 'factual', 'Where was Victor Hugo born?', 'Besançon'],
  ['number', 'factual', 'How tall is a giraffe?', '5 metres'],
  ['what', 'definition', 'What is a giraffe?', 'an African mammal'],
  ['yes', 'yesno', 'Does the Seine flow through Paris?', 'yes'],
  ['no', 'yesno', 'Is Denmark in the Benelux?', 'no'],
  ['nil', 'factual', 'Who invented dynamite?', 'NIL'],
];
write('q.tsv', tsv(['id', 'type', 'text'], ...QUESTIONS.map((row) => row.slice(0, 3))));
write('keyed.tsv', tsv(['id', 'type', 'text', 'answers'], ...QUESTIONS));
write(
  'c.jsonl',
  CORPUS + jsonLines({ id: 'D4', text: 'The giraffe is an African mammal. A giraffe is 5 metres tall.' }),
);

test('answers in English, the same with a key or with its own stages read back', async () => {
  expect((await baseline('--out a.jsonl --write-analysis s1.tsv --write-passages s2.tsv')).code).toBe(0);
  const first = linesOf('a.jsonl').filter(({ rank }) => rank === 1);
  expect(first.map(({ answer, document }) => answer ?? document)).toEqual(QUESTIONS.map((row) => row[3]));
  expect(first.filter(({ score }) => !(score >= 0 && score <= 1))).toEqual([]);
  await baseline('--out b.jsonl', 'keyed.tsv');
  await baseline('--out d.jsonl --analysis s1.tsv --passages s2.tsv');
  expect([read('b.jsonl'), read('d.jsonl')]).toEqual([read('a.jsonl'), read('a.jsonl')]);
});

test('a file replaces a stage, and its problems come by line', async () => {
  write('kinds.tsv', tsv(['question', 'kind', 'keywords'], ['nil', 'year', 'Hugo born']));
  await baseline('--out e.jsonl --analysis kinds.tsv');
  expect(linesOf('e.jsonl').find(({ question }) => question === 'nil').answer).toBe('1802');

  const rows = [
    ['river', 'D9', 'Loire', 1],
    ['river', 'D1', 'The Nile', 1],
    ['other', 'D1', 'Loire', 7],
  ];
  write('bad.tsv', tsv(['question', 'document', 'passage', 'score'], ...rows));
  const { problems } = JSON.parse((await baseline('--out f.tsv --passages bad.tsv --json')).stdout);
  expect(problems.map(({ line, code }) => `${line} ${code}`)).toEqual([
    '2 unknown-document',
    '3 passage-not-in-document',
    '4 unknown-question',
    '4 invalid-confidence',
  ]);
  expect(() => read('f.tsv')).toThrow();
  expect((await baseline('--out q.tsv')).stderr).toContain('would be overwritten');
});
