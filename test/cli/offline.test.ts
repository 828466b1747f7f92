import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { CLI_PATH, palmares } from '../support/cli.js';
import { folderWith, jsonLines, places, tsv } from '../unit/formats/helpers.js';

const RUN = tsv(
  'question|rank|document|answer|passage',
  'Q1|1|D1|Paris|Paris est la capitale',
  'Q2|1|D1|Seine|la Seine',
  'Q2|2|D1|Loire|la Loire',
);
const cwd = folderWith({
  'q.tsv': tsv('id|type|text', 'Q1|factual|?', 'Q2|factual|?', 'Q3|factual|?', 'Q4|factual|?'),
  'corpus.jsonl': jsonLines({ id: 'D1', title: 'Paris', text: 'est la capitale ; la Seine, la Loire' }),
  'run.tsv': RUN,
  'other/run.tsv': tsv('question|document|answer', 'Q1|D1|Paris', 'Q2|D1|Loire', 'Q3|D1|Rhône'),
  'bare.csv': 'question,answer\nQ1,Paris\n',
  'bad.tsv': `${RUN}Q2\t2\tD2\tRhin\tle Rhin\n`,
  'open.tsv': tsv('question|answer|label', 'Q1|paris|correct', 'Q2|Seine|incorrect', 'Q2|Loire|correct'),
  'cited.tsv': tsv(
    'question|unit|document|answer|passage|label',
    'Q1|answer|D1|Paris||correct',
    'Q1|answer|D2|Paris||unsupported',
    'Q1|passage|D1||Paris est la capitale|correct',
    'Q2|passage|D1||la Seine|correct',
  ),
  'judges.tsv': tsv('question|answer|judge|label', 'Q1|Paris|j1|correct', 'Q1|Paris|j2|inexact'),
  'hooks.mjs': `export function resolve(name, context, next) {
    if (/^(@nestjs|@electric-sql|typeorm|pg$|express$)/.test(name)) throw new Error('loaded ' + name);
    return next(name, context);
  }`,
  'no-server.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
});
const run = (line: string, options = {}) => palmares(line.split(' '), { cwd, ...options });

async function mrr(args: string) {
  const { scores } = JSON.parse((await run(`score ${args} --questions q.tsv --json`)).stdout);
  return scores
    .filter(({ measure, subset }) => measure === 'mrr' && subset === 'all')
    .map((row) => [row.run, row.unit, row.value, row.upper]);
}

describe('check', () => {
  test('accepts a run, with its warnings on standard error', async () => {
    expect(await run('check run.tsv --questions q.tsv --corpus corpus.jsonl')).toEqual({
      code: 0,
      stdout: 'run.tsv: accepted. Responses: 3. Questions answered: 2.\n',
      stderr:
        'q.tsv: Read as TSV, UTF-8, tabs.\nrun.tsv: Read as TSV, UTF-8, tabs.\n' +
        'run.tsv: warning: No response to 2 of the 4 questions (Q3, Q4). An unanswered question scores 0.\n',
    });
  });

  test('refuses one with every problem, in one JSON object', async () => {
    const { code, stdout } = await run('check bad.tsv --questions q.tsv --corpus corpus.jsonl --json');
    const { problems } = JSON.parse(stdout);
    expect([code, places(problems)]).toEqual([1, ['5 duplicate-rank', '5 unknown-document', '- unanswered-questions']]);
    expect(problems[0]).toMatchObject({
      file: 'bad.tsv',
      column: 'rank',
      severity: 'error',
      message: expect.any(String),
    });
  });

  test('reads standard input, takes --max-answers and speaks French', async () => {
    const result = await run('check - --questions q.tsv --max-answers 1', {
      input: RUN,
      env: { LC_ALL: 'fr_FR.UTF-8' },
    });
    expect(result).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^stdin:4: erreur: La question/m),
    });
  });
});

describe('score', () => {
  test('counts skipped questions as 0, and ignores what the judgments do not have', async () => {
    expect(await mrr('run.tsv --judgments open.tsv')).toEqual([['run', 'answer', 0.375, 0.375]]);
  });

  test('scores both units, and tells apart two runs with one name', async () => {
    expect(await mrr('run.tsv other/run.tsv run.tsv --judgments cited.tsv')).toEqual([
      ['run.tsv', 'answer', 0.25, 0.5],
      ['run.tsv', 'passage', 0.5, 0.5],
      ['other/run.tsv', 'answer', 0.25, 0.75],
      ['other/run.tsv', 'passage', null, null],
    ]);
  });

  test('finds the label of a yes/no answer that was judged without its passage', async () => {
    const folder = folderWith({
      q: tsv('id|type|text', 'Y|yesno|?'),
      r: tsv('question|answer|passage', 'Y|oui|un passage'),
      j: tsv('question|answer|label', 'Y|yes|correct'),
    });
    const { stdout } = await run('score r --questions q --judgments j --json', { cwd: folder });
    expect(JSON.parse(stdout).scores[0]).toMatchObject({ measure: 'mrr', value: 1, upper: 1 });
  });

  test('refuses a run without documents when the labels depend on them', async () => {
    const { code, stdout } = await run('score bare.csv --questions q.tsv --judgments cited.tsv --json');
    expect(code).toBe(1);
    expect(JSON.parse(stdout).problems[0]).toMatchObject({ code: 'missing-column', column: 'document' });
  });

  test.each([
    ['--resolve adjudicate', 0, 0.25],
    ['--resolve any', 0.25, 0.25],
    ['--resolve all', 0, 0],
    ['--resolve any --judges 3', 0, 0.25],
  ])('takes %s', async (options, value, upper) => {
    expect(await mrr(`bare.csv --judgments judges.tsv ${options}`)).toEqual([['bare', 'answer', value, upper]]);
  });

  test('prints a ranking, with a range where verdicts are missing', async () => {
    const { stdout } = await run('score bare.csv other/run.tsv --questions q.tsv --judgments open.tsv');
    expect(stdout).toMatch(/^# +Run +MRR .*\n1 +run +0\.5000–0\.7500 .*\n2 +bare +0\.2500 /m);
  });
});

describe('every command', () => {
  test.each([
    ['check absent.tsv --questions q.tsv', 1, 'does not exist'],
    ['check run.tsv --questions other', 1, 'is a folder'],
    ['agreement --judgments q.tsv', 1, '"label" is missing'],
    ['score run.tsv --questions q.tsv --judgments open.tsv --xlsx absent/r.xlsx', 1, 'Cannot write'],
    ['check run.tsv', 2, '--questions'],
    ['check run.tsv --questions q.tsv --max-answers 0', 2, 'whole number'],
    ['scoer', 2, 'unknown command'],
  ])('%s exits with %i and the cause', async (line, code, cause) => {
    const [plain, json] = await Promise.all([run(line), run(`${line} --json`)]);
    expect(plain).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
    expect(plain.stderr).not.toMatch(/^\s+at /m);
    expect([json.code, JSON.parse(json.stdout)]).toEqual([
      code,
      expect.objectContaining({ error: expect.any(String), problems: expect.any(Array) }),
    ]);
  });

  test.each([
    '--help',
    'check run.tsv --questions q.tsv',
    'score run.tsv --questions q.tsv --judgments open.tsv --xlsx r.xlsx',
    'agreement --judgments judges.tsv',
  ])('%s loads neither Nest nor a database', async (line) => {
    const NODE_OPTIONS = `--import=${pathToFileURL(join(cwd, 'no-server.mjs')).href}`;
    const { code, stderr } = await run(line, { env: { NODE_OPTIONS } });
    expect(stderr).not.toContain('loaded');
    expect(code).toBe(0);
  });

  test('is quiet when its reader has left', async () => {
    const child = spawn(process.execPath, [CLI_PATH, 'agreement', '--judgments', 'judges.tsv'], { cwd });
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual([
      expect.stringMatching(/^(.*: (Read as|Lu comme) .*\n)+$/),
      [0, null],
    ]);
  });
});
