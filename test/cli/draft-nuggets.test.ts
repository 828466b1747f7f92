import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CLI_PATH, palmares } from '../support/cli.js';
import { LONG_FILES } from '../support/nuggets.js';
import { testWithAll } from '../support/only-with-all.js';
import { hangs, refuses, useStandInModel } from '../support/stand-in-model.js';

const model = useStandInModel();

function newFolder() {
  const cwd = mkdtempSync(join(process.env.TEST_FOLDER, 'drafts-'));
  for (const [name, text] of Object.entries(LONG_FILES)) writeFileSync(join(cwd, name), text);
  const env = { XDG_CACHE_HOME: join(cwd, 'cache') };
  const args = [
    ...'nuggets draft markrun-a.jsonl markrun-b.jsonl --questions questions.tsv --out drafts.tsv'.split(' '),
    '--model=small',
    `--endpoint=${model.url}`,
  ];
  const draft = (more: string[] = [], variables = {}) =>
    palmares([...args, ...more], { cwd, env: { ...env, ...variables } });
  return { cwd, env, args, draft, out: join(cwd, 'drafts.tsv') };
}

test('drafts go to a table, where they count only once their mark is taken off', async () => {
  model.answers('vital: Hugo wrote novels\nokay: Hugo was born in 1802');
  const { cwd, draft, out } = newFolder();
  expect(await draft(['--nuggets', 'nuggets.tsv'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Nuggets drafted: 2'),
  });
  expect(model.requests.map(({ text }) => /Who was Victor Hugo/.test(text) && !/markrun/.test(text))).toEqual([true]);
  const table = readFileSync(out, 'utf8');
  expect(table).toContain('Q2\tn1\tHugo wrote novels\tvital\tsmall\nQ2\tn2\tHugo was born in 1802\tokay\tsmall\n');

  writeFileSync(out, table.replace('vital\tsmall', 'vital\t'));
  const { stdout, stderr } = await palmares(['convert', 'drafts.tsv'], { cwd });
  expect(stdout.match(/"question":"Q\d"|Hugo [^"]+/g)).toEqual([
    '"question":"Q1"',
    '"question":"Q1"',
    '"question":"Q2"',
    'Hugo wrote novels',
  ]);
  expect(stderr).toContain('A model’s drafts are left out: 1.');
  expect(await draft()).toMatchObject({ code: 1, stderr: expect.stringContaining('drafts.tsv already exists') });
});

testWithAll('an estimate sends nothing, a cap stops the command, and it then resumes', async () => {
  model.answers('vital: A fact');
  const { draft, out } = newFolder();
  expect(JSON.parse((await draft(['--estimate', '--json'])).stdout).estimate).toMatchObject({ calls: 2, cached: 0 });
  expect(model.requests).toEqual([]);

  const capped = await draft(['--max-calls', '1']);
  expect([capped.code, existsSync(out)]).toEqual([1, false]);
  expect(capped.stderr).toMatch(/Used: 1 call,.*\n.*cap on calls.*Run the same command again/);
  expect(JSON.parse((await draft(['--json'])).stdout)).toMatchObject({ drafts: 2, usage: { calls: 1, cached: 1 } });
});

testWithAll('a command that is killed repeats only the call that was in flight', async () => {
  const { cwd, env, args, draft } = newFolder();
  const options = { cwd, env: { ...process.env, ...env }, stdio: 'ignore' as const };
  const child = spawn(process.execPath, [CLI_PATH, ...args, '--concurrency=1'], options);
  model.script = (_, index) => (index === 1 && child.kill('SIGKILL') ? hangs : 'vital: A fact');
  await once(child, 'close');
  expect((await draft()).code).toBe(0);
  expect(model.requests.map(({ text }) => /Loire/.test(text))).toEqual([true, false, false]);
});

testWithAll('no message holds the key, wherever it was put', async () => {
  const { draft } = newFolder();
  const { key, url } = model;
  model.script = ({ headers }) => refuses(400, `Bad header ${headers.authorization}`);
  const results = [
    await draft([], { OPENAI_API_KEY: key, PALMARES_DEBUG: '1', OPENAI_LOG: 'debug' }),
    await draft([], { OPENAI_API_KEY: `“${key}”` }),
    await draft([`--endpoint=${url}?key=${key}`]),
  ];
  expect(results.map(({ code, stderr }) => [code, /Bearer \[key\]|curly quote|no password/.exec(stderr)?.[0]])).toEqual(
    [
      [1, 'Bearer [key]'],
      [1, 'curly quote'],
      [1, 'no password'],
    ],
  );
  expect(JSON.stringify(results)).not.toContain(key.slice(-12));
});

testWithAll('an address that is not plainly this machine’s needs a confirmation', async () => {
  // The stand-in, under another spelling.
  const url = model.url.replace('127.0.0.1', '[::ffff:7f00:1]');
  const { code, stderr } = await newFolder().draft([`--endpoint=${url}`]);
  expect([code, model.requests]).toEqual([1, []]);
  expect(stderr).toContain(`teams’ answers to the endpoint ${url}, for the model small`);
});
