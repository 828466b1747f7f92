import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { CORPUS, jsonLines, QUESTIONS, tsv } from '../support/campaign.js';
import { CLI_PATH, palmares } from '../support/cli.js';
import { testWithAll } from '../support/only-with-all.js';
import { cuts, declines, embeds, hangs, refuses, useStandInModel } from '../support/stand-in-model.js';

const model = useStandInModel();
const other = useStandInModel();
const cwd = mkdtempSync(join(tmpdir(), 'systems-test-'));
const env = { XDG_CACHE_HOME: join(cwd, 'cache') };
afterAll(() => rmSync(cwd, { recursive: true }));
beforeEach(() => {
  for (const name of ['cache', 'run.jsonl']) rmSync(join(cwd, name), { recursive: true, force: true });
});

const write = (name: string, text: string | Buffer) => writeFileSync(join(cwd, name), text);
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
const linesOf = (name = 'run.jsonl') =>
  read(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const answersOf = () => linesOf().map(({ answer }) => answer);
const demo = (path: string) => resolve('campaigns', path);

const argsOf = (more: string) =>
  `baseline --endpoint ${model.url} --model small --out run.jsonl --concurrency 1 ${more}`.split(' ');
const baseline = (more: string, variables = {}) => palmares(argsOf(more), { cwd, env: { ...env, ...variables } });
const problemsOf = async (more: string) => {
  const { stdout } = await palmares(`check ${more} --json`.split(' '), { cwd });
  return JSON.parse(stdout).problems.map(({ code }) => code);
};

write('corpus.jsonl', CORPUS);
write('questions.tsv', QUESTIONS);
const QA = '--questions questions.tsv --corpus corpus.jsonl';
const REPLIES = ['Answer: **Loire**', 'They are:\n1. Belgium\n2. Luxembourg\n3. belgium', 'Yes, he was.', 'NIL.'];

test('rag writes a run that passes the check, stops at a cap, and resumes', async () => {
  model.answers(...REPLIES);
  const capped = await baseline(`--system rag ${QA} --max-calls 3`);
  expect(capped).toMatchObject({ code: 1, stderr: expect.stringMatching(/Estimate: 4 calls.*Used: 3 calls.*again/s) });
  expect(existsSync(join(cwd, 'run.jsonl'))).toBe(false);

  const resumed = await baseline(`--system rag ${QA} --json`);
  expect(resumed.stderr).toContain('Estimate: 1 call,');
  expect(JSON.parse(resumed.stdout).usage).toMatchObject({ calls: 1, cached: 3, outputTokens: 1 });
  expect(model.requests).toHaveLength(4);
  expect(linesOf().map(({ question, rank, document, answer }) => [question, rank, document, answer])).toEqual([
    ['Q1', 1, 'D1', 'Loire'],
    ['Q2', 1, 'D2', 'Belgium'],
    ['Q2', 2, 'D2', 'Luxembourg'],
    ['Q3', 1, 'D3', 'yes'],
    ['Q4', 1, 'NIL', undefined],
  ]);
  expect(JSON.parse(linesOf()[0].trace)).toMatchObject([
    { kind: 'passage', document: 'D1' },
    { kind: 'reply', text: REPLIES[0] },
  ]);
  expect(await problemsOf(`run.jsonl ${QA}`)).toEqual([]);
});

testWithAll('a killed run resumes, and takes nothing from other models, questions or documents', async () => {
  const child = spawn(process.execPath, [CLI_PATH, ...argsOf(`--system rag ${QA}`)], { cwd, env });
  model.script = (_, index) => (index < 2 ? REPLIES[index] : child.kill('SIGKILL') && hangs);
  await once(child, 'close');
  expect(readdirSync(cwd).filter((name) => name.startsWith('run.'))).toEqual([]);

  model.answers('No.');
  const callsOf = async (more: string) =>
    JSON.parse((await baseline(`--system rag ${QA} --json ${more}`.trim())).stdout).usage.calls;
  expect(await callsOf('')).toBe(2);
  expect(answersOf()).toEqual(['Loire', 'Belgium', 'Luxembourg', 'no', 'No.']);
  expect(await callsOf('--model large')).toBe(4);
  expect(answersOf()).toEqual(['No.', 'No.', 'no', 'No.']);
  expect(await callsOf('--set thinking=100')).toBe(4);
  write('edited.tsv', QUESTIONS.replace('longest', 'shortest'));
  expect(await callsOf('--questions edited.tsv')).toBe(1);
  write('edited.jsonl', CORPUS.replace('1802', '1803'));
  expect(await callsOf('--corpus edited.jsonl')).toBe(2);
});

testWithAll('a reply that does not parse is no answer, and a failed call is left out and retried', async () => {
  model.answers(cuts('<think>The Loire, or'), declines, 'No one knows.', refuses(400, 'Too long.'), 'A writer');
  const { code, stderr } = await baseline(`--system closed-book ${QA}`);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/no answer: 3.*a call failed: 1.*Too long/s)]);
  expect(answersOf()).toEqual(['', '', '']);
  expect(read('run.jsonl')).not.toContain('NIL');
  expect(linesOf()[0].trace).toMatch(/was cut.*No answer could be read/);
  expect(await problemsOf(`run.jsonl ${QA}`)).toEqual(['missing-answer', 'unanswered-questions']);

  await baseline(`--system closed-book ${QA} --out run.tsv`);
  expect(model.requests).toHaveLength(5);
  expect(read('run.tsv')).toMatch(/Q4\t1\tD3\tA writer\tVictor Hugo was born.*searched for afterwards/);
  expect(model.requests.filter(({ text }) => text.includes('1802'))).toEqual([]);
  expect(await problemsOf(`run.tsv ${QA}`)).toEqual(['missing-passage']);
  // Finding nothing is not saying that there is nothing to find.
  write('nil.tsv', QUESTIONS.replace('\tLoire', '\tNIL'));
  const scored = await palmares('score run.tsv --questions nil.tsv --key only --json'.split(' '), { cwd });
  const { scores } = JSON.parse(scored.stdout);
  expect(scores.find(({ measure, subset }) => measure === 'mrr' && subset === 'factual').value).toBe(0);

  model.answers(refuses(400));
  expect((await baseline(`--system closed-book ${QA} --model large --out none.tsv`)).code).toBe(1);
  expect(existsSync(join(cwd, 'none.tsv'))).toBe(false);
});

testWithAll('rag reads exactly the documents of each evidence condition, or the provided ones', async () => {
  const conditions = [
    ['none', ''],
    ['top-2', 'D3|D1'],
    ['gold', 'D1'],
    ['missing', ''],
    ['irrelevant', 'D2'],
  ];
  const rows = conditions.map(([name, ids]) => [`T@${name}`, 'Which river is longest?', 'Loire', 'D1', name, ids]);
  write('conditions.tsv', tsv(['id', 'text', 'answers', 'gold', 'condition', 'evidence'], ...rows));
  model.script = ({ text }) =>
    ['1802', 'Loire', 'Denmark'].filter((word) => text.includes(word)).join(' ') || 'nothing';
  const task = '--kind text --questions conditions.tsv --corpus corpus.jsonl';
  await baseline(`--system rag ${task}`);
  expect(answersOf()).toEqual(['nothing', '1802 Loire', 'Loire', 'nothing', 'Denmark']);
  expect(linesOf().map(({ evidence = '' }) => evidence)).toEqual(conditions.map(([, ids]) => ids));
  expect(model.requests.filter(({ text }) => /gold|irrelevant|missing|top-2/.test(text))).toEqual([]);
  expect(await problemsOf(`run.jsonl ${task}`)).toEqual([]);
  await baseline(`--system closed-book ${task}`);
  expect(answersOf()).toEqual(conditions.map(() => 'nothing'));

  write('one.tsv', tsv(['id', 'text'], ['T', 'Which river is longest?']));
  write('provided.run', 'T Q0 D2 1 9 x\nT Q0 D3 2 8 x\nT Q0 D1 3 7 x\n');
  await baseline(`--system rag ${task} --questions one.tsv --provided provided.run --set passages=2`);
  expect(linesOf()).toMatchObject([{ answer: '1802 Denmark', evidence: 'D2|D3' }]);

  write('lost.tsv', read('conditions.tsv').replace('D2', 'D9'));
  expect((await baseline(`--system rag ${task} --questions lost.tsv`)).stderr).toContain('the corpus lacks: D9');
});

testWithAll(
  'dense retrieval goes by vectors, under one cap, with no key for another host, up to its limit',
  async () => {
    write('poet.tsv', tsv(['id', 'text'], ['T', 'Which poet liked the longest river?']));
    // The longer vector would win without the cosine.
    other.answers(embeds((text) => (text.includes('poet') ? [1, 0] : text.includes('Hugo') ? [1, 0.1] : [5, 5])));
    model.answers('Hugo');
    const dense = `--system rag --kind text --questions poet.tsv --corpus corpus.jsonl --set passages=1 --embedding-model e --embedding-endpoint ${other.url}`;
    expect((await baseline(`${dense} --estimate`)).stderr).toContain('Estimate: 3 calls');
    expect(other.requests).toEqual([]);
    expect((await baseline(`${dense} --max-calls 2`, { OPENAI_API_KEY: model.key })).stderr).toContain('cap on calls');
    expect([other.requests.length, model.requests.length]).toEqual([2, 0]);
    expect(JSON.stringify(other.requests)).not.toContain(model.key);
    await baseline(dense);
    expect(linesOf()).toMatchObject([{ answer: 'Hugo', evidence: 'D3' }]);
    expect(other.requests).toHaveLength(2);

    write('large.jsonl', jsonLines(...Array.from({ length: 20_001 }, (_, at) => ({ id: `L${at}`, text: 'A word.' }))));
    expect((await baseline(`${dense} --corpus large.jsonl`)).stderr).toContain('at most 20,000 passages');
    expect(other.requests).toHaveLength(2);
  },
);

testWithAll('long answers cite their passages, and labels and names are read from what teams get', async () => {
  write('long.tsv', tsv(['id', 'text'], ['L', 'Which river flows through Paris, and where was Victor Hugo born?']));
  model.answers('Hugo was born in Besançon. [1] The Seine is in Paris [2][9]. It is not sure. This passes the limit.');
  const long = '--kind longform --set max_words=15 --questions long.tsv --corpus corpus.jsonl';
  await baseline(`--system rag ${long}`);
  const [first, second] = JSON.parse(linesOf()[0].trace).map(({ document }) => document);
  expect(JSON.parse(linesOf()[0].sentences)).toEqual([
    { text: 'Hugo was born in Besançon.', citations: [first] },
    { text: 'The Seine is in Paris.', citations: [second] },
    { text: 'It is not sure.', citations: [] },
  ]);
  expect(await problemsOf(`run.jsonl ${long}`)).toEqual([]);

  const claims = [
    ['C1', 'Hugo was born in 1802.', 'SUPPORTS'],
    ['C2', 'Denmark is in the Benelux.', 'REFUTES'],
  ];
  write('claims.tsv', tsv(['id', 'text', 'answers'], ...claims));
  write('team.tsv', tsv(['id', 'text'], ...claims.map((row) => row.slice(0, 2))));
  model.answers('supports.', 'It is hard to say.');
  expect(
    (await baseline('--system rag --kind classification --questions team.tsv --corpus corpus.jsonl')).stderr,
  ).toContain('setting labels');
  await baseline('--system rag --kind classification --set preset=claims --questions team.tsv --corpus corpus.jsonl');
  expect(linesOf()).toMatchObject([
    { answer: 'SUPPORTS', evidence: 'D3' },
    { answer: '', evidence: 'D2' },
  ]);
  expect(await problemsOf('run.jsonl --kind classification --set preset=claims --questions claims.tsv')).toEqual([
    'empty-answers',
  ]);

  write('blanks.tsv', tsv(['id', 'text'], ['P2', 'Warsaw is the capital of [MASK].']));
  model.answers('1. Poland\n2. poland\n3. Masovia\n4. Europe\n5. Prussia\n6. Russia\n7. France');
  await baseline('--system closed-book --kind probes --questions blanks.tsv');
  expect(answersOf()).toEqual(['Poland', 'Masovia', 'Europe', 'Prussia', 'Russia']);
  expect(await problemsOf(`run.jsonl --kind probes --questions ${demo('probes-demo/questions.tsv')}`)).toEqual([
    'unanswered-questions',
  ]);
});

testWithAll('problems in steps go with their images, without and with the cards', async () => {
  const task = `--kind decomposed --questions ${demo('steps-demo/questions.tsv')} --concepts ${demo('steps-demo/concepts.tsv')}`;
  model.script = ({ text }) => (text.includes('four times its side') ? 'So it is 9. Answer: B' : 'Answer: A');
  expect((await baseline(`--system closed-book ${task}`)).stderr).toMatch(/garden\.svg.*is missing/);
  mkdirSync(join(cwd, 'empty'));
  expect((await baseline(`--system closed-book ${task} --images empty`)).stderr).toContain('is missing');
  expect((await baseline(`--system closed-book ${task} --images corpus.jsonl`)).stderr).toMatch(/corpus\.jsonl.*zip/is);
  expect(model.requests).toEqual([]);

  const { stdout } = await baseline(`--system closed-book ${task} --images ${demo('steps-demo/images')} --json`);
  expect(JSON.parse(stdout).runs).toMatchObject([
    { file: 'run.jsonl', variantOf: null },
    { file: 'run-cards.jsonl', variantOf: 'run.jsonl' },
  ]);
  expect([linesOf()[0].answer, linesOf('run-cards.jsonl')[0].answer]).toEqual(['Answer: A', 'So it is 9. Answer: B']);
  const image = readFileSync(demo('steps-demo/images/garden.svg')).toString('base64');
  const withImage = model.requests.filter(({ text }) => text.includes('How long is one side?'));
  expect(withImage.map(({ body }) => body.messages[1].content[0].image_url.url)).toEqual(
    Array(2).fill(`data:image/svg+xml;base64,${image}`),
  );
  expect(await problemsOf(`run-cards.jsonl ${task}`)).toEqual([]);
});

testWithAll('a mistake is refused before anything is sent', async () => {
  const refusals = {
    [`${QA}`]: [2, '--system'],
    [`--system oracle ${QA}`]: [1, 'rules, closed-book, rag'],
    [`--system rag ${QA} --write-analysis a.tsv`]: [2, 'rules only'],
    '--system rag --questions questions.tsv': [1, 'needs a corpus'],
    [`--system rag ${QA} --set pasages=2`]: [1, 'retrieval, passages'],
    [`--system rag ${QA} --set passages=0`]: [1, 'at least 1'],
    [`--system rag ${QA} --set retrieval=dense`]: [1, '--embedding-model'],
    [`--system rag ${QA} --set retrieval=provided`]: [1, 'there are none'],
    [`--system rag ${QA} --released answers`]: [1, '--released'],
    [`--system rag ${QA} --out questions.tsv`]: [1, 'would be overwritten'],
    [`--system rag ${QA} --out .`]: [1, 'Cannot write'],
  };
  for (const [more, [code, words]] of Object.entries(refusals)) {
    expect({ more, ...(await baseline(more)) }).toMatchObject({
      more,
      code,
      stderr: expect.stringContaining(String(words)),
    });
  }
  expect(model.requests).toEqual([]);
});
