import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { CORPUS, jsonLines } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { OPEN_QUESTIONS, QUESTION_FILES, RUN_FILES, SQUAD_FILE, TREC_JUDGMENTS } from '../support/field-files.js';

let cwd: string;
const command = (line: string) => palmares(line.split(' '), { cwd });
const read = (path: string) => readFile(join(cwd, path), 'utf8');

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), 'palmares-convert-'));
  const files = {
    ...Object.fromEntries(Object.entries(RUN_FILES).map(([name, [text]]) => [name, text])),
    questions: OPEN_QUESTIONS,
    judgments: TREC_JUDGMENTS,
    squad: SQUAD_FILE,
    qald: QUESTION_FILES[4][1],
    repeated: CORPUS + CORPUS,
    kept: 'kept',
    guess: '{"Q1": "Loire", "Q2": ""}',
    prose: 'Dear all,\nhello.',
    python: '{"question": "Q1", "answer": NaN}\n',
    verdicts: 'question,answer,label\nQ1,the Loire,correct\nQ2,a writer,correct\n',
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
});
afterAll(() => rm(cwd, { recursive: true }));

test.each([
  ['plain ranked', 'judgments'],
  ['map lines', 'verdicts'],
])('score takes the runs %s', async (runs, judgments) => {
  const { stdout } = await command(`score ${runs} --questions questions --judgments ${judgments} --json`);
  const { scores, problems } = JSON.parse(stdout);
  expect(problems).toEqual([]);
  const mrr = scores.filter(({ measure, subset }) => measure === 'mrr' && subset === 'all');
  expect(mrr.map(({ run, value }) => [run, value])).toEqual(runs.split(' ').map((run) => [run, RUN_FILES[run][1]]));
});

test('convert writes records to standard output, and counts and advice to standard error', async () => {
  const [squad, qald, guess] = await Promise.all(
    ['convert squad', 'convert qald --language fr --to tsv', 'convert guess --questions squad --to tsv'].map(command),
  );
  expect(squad.stdout).toBe(jsonLines(...QUESTION_FILES[3][2]));
  expect(squad.stderr).toMatch(
    /taken as factual.*\nsquad: read as questions \(questions: 2, factual: 2\)\.\n.*convert squad --as corpus\n$/,
  );
  expect(qald.stdout).toContain('2\tlist\tQuels fleuves ?\tLoire|Seine\t');
  expect(guess.stdout).toBe('question\trank\tdocument\tanswer\nQ1\t1\t2-1\tLoire\nQ2\t1\tNIL\t\n');
});

test.each([
  ['convert repeated --out kept', /repeated:4: error/],
  ['convert kept --as run --out ./kept', /is a file being read/],
  ['convert lines --out kept', /Add --questions/],
  ['convert prose --out kept', /Cannot tell what prose holds/],
  ['convert python --out kept', /python:1: error: .*JSON/],
  ['init made/deep --questions questions --corpus repeated', /repeated:4: error/],
])('%s is refused, and leaves nothing', async (line, message) => {
  const before = await readdir(cwd);
  expect(await command(line)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect([await readdir(cwd), await read('kept')]).toEqual([before, 'kept']);
});

test('init fits the rules to the runs, and never overwrites', async () => {
  await writeFile(join(cwd, 'deep.run'), Array.from({ length: 20 }, (_, at) => `Q1 sys D${at} same\n`).join(''));
  const made = await command('init Été_2027 --questions questions --run deep.run --judgments judgments');
  expect(made.stdout).toContain('palmares campaign apply Été_2027');
  const yaml = await read('Été_2027/campaign.yaml');
  expect(parse(yaml)).toMatchObject({
    id: 'ete_2027',
    title: 'Été_2027',
    language: 'en',
    tasks: [{ max_answers: { factual: 20, definition: 5 }, runs: [{ team: 'deep', file: 'runs/deep.tsv' }] }],
  });
  expect(await command('init Été_2027')).toMatchObject({ code: 1, stderr: expect.stringContaining('already exists') });
  expect(await read('Été_2027/campaign.yaml')).toBe(yaml);
});
