import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { palmares } from '../support/cli.js';
import { readWorkbook } from '../support/workbook.js';

const folder = await mkdtemp(join(tmpdir(), 'palmares-kinds-'));
afterAll(() => rm(folder, { recursive: true }));

const inExample = (name: string, line: string) => palmares(line.split(' '), { cwd: `campaigns/${name}` });
const valueOf = ({ stdout }, run: string, measure: string, subset = 'all') =>
  JSON.parse(stdout).scores.find((one) => one.run === run && one.measure === measure && one.subset === subset)?.value;

test('a kind with a key needs no judgments, and prints its own tables', async () => {
  const { stdout } = await inExample(
    'steps-demo',
    'score runs/plain.tsv runs/with-cards.tsv --kind decomposed --questions questions.tsv --concepts concepts.tsv',
  );
  expect(stdout).toMatch(/^1 +with-cards +0\.8750 +0\.8750/m);
  expect(stdout).toMatch(/^Plane figures +5 +1\.0000 +0\.6667\n {2}Squares/m);
});

test('pairwise needs its votes, gives each criterion as a subset, and writes a workbook', async () => {
  const line = 'score runs/planner.jsonl runs/drafter.jsonl --kind pairwise --questions premises.tsv';
  expect((await inExample('stories-demo', line)).code).toBe(2);
  const result = await inExample('stories-demo', `${line} --judgments votes.tsv --json --xlsx ${folder}/votes.xlsx`);
  expect(['coherent', 'humanlike'].map((name) => valueOf(result, 'planner', 'win_rate', `criterion=${name}`))).toEqual([
    0.75, 0.5,
  ]);
  expect(JSON.parse(result.stdout).problems).toMatchObject([{ code: 'votes-on-other-runs' }]);
  const rows = (await readWorkbook(await readFile(`${folder}/votes.xlsx`)))['Judgments pairwise'];
  // Two premises, each read from both runs' sides, and three judges.
  expect(rows.map((row) => String(row['Judges’ labels']).split('\n').length)).toEqual([3, 3, 3, 3]);
});

test('--set gives a setting, and a wrong one is refused', async () => {
  const line = 'check runs/eager.tsv --kind classification --questions questions.tsv --set';
  expect(await inExample('claims-demo', `${line} preset=claims`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Responses: 9'),
  });
  expect(await inExample('claims-demo', `${line} label=a`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Its settings: labels'),
  });
});

test('init builds all nine probes from triples and templates', async () => {
  await inExample(
    'probes-demo',
    `init ${folder}/probes --kind probes --triples triples.tsv --templates templates.tsv --run runs/mirror.tsv`,
  );
  const questions = await readFile(`${folder}/probes/questions.tsv`, 'utf8');
  expect(questions).toBe(await readFile('campaigns/probes-demo/questions.tsv', 'utf8'));
  for (const line of [
    'The spouse of Pierre Curie was [MASK].\tMarie Curie\tsymmetry\t1\t2',
    'The capital of Poland is [MASK].\tWarsaw|Warszawa\tbidirectionality\t1\t2',
    'More broadly, the trout is a kind of [MASK].\tanimal|vertebrate\thierarchy\t1\t3',
    'Irène Joliot-Curie was a parent of [MASK].\tMarie Curie\tasymmetry\t1\t2',
    'Warsaw (Indiana) lies in [MASK].\tKosciusko County\tambiguity\t1\t2',
  ]) {
    expect(questions).toContain(line);
  }
  const result = await inExample('probes-demo', `score runs/mirror.tsv --package ${folder}/probes --json`);
  expect(valueOf(result, 'mirror (new)', 'overall@1')).toBeCloseTo(8 / 9, 9);
});

test('a missing vote makes a range, and a study with fewer judges than the default is complete', async () => {
  const header = 'question\trun_a\trun_b\tcriterion\tjudge\tchoice';
  const rangeWith = async (votes: string[], options = '') => {
    const rows = votes.map((vote) => vote.replace(' ', ' planner drafter coherent ').replaceAll(' ', '\t'));
    await writeFile(join(folder, 'some.tsv'), [header, ...rows].join('\n'));
    const files = `runs/planner.jsonl runs/drafter.jsonl --questions premises.tsv --judgments ${folder}/some.tsv`;
    const { stdout } = await inExample('stories-demo', `score ${files} --kind pairwise --json${options}`);
    const { value, upper } = JSON.parse(stdout).scores.find((one) => one.run === 'planner');
    return [value, upper];
  };
  expect(await rangeWith(['S1 judge-1 a', 'S2 judge-1 b'])).toEqual([0.5, 0.5]);
  expect(await rangeWith(['S1 judge-1 a', 'S1 judge-2 a', 'S2 judge-1 b'])).toEqual([0.5, 0.75]);
  expect(await rangeWith(['S1 judge-1 a', 'S2 judge-1 b'], ' --judges 2')).toEqual([0.25, 0.75]);
});

test('a new run is placed among the pairwise runs that a package holds, not against scores made with others', async () => {
  const partial = join(folder, 'partial');
  await cp('campaigns/stories-demo', partial, { recursive: true });
  const absent = { task: 'main', run: 'private', team: 'elsewhere', standing: 'official' };
  const score = {
    ...absent,
    unit: 'answer',
    measure: 'win_rate',
    subset: 'all',
    value: 1,
    upper: 1,
    questions: 3,
    judged_share: 1,
    provisional: false,
  };
  const results = {
    format: 1,
    runs: [{ ...absent, rank: 1, included: false }],
    scores: [score],
    agreement: [],
    reusability: [],
    estimate_check: [],
  };
  await writeFile(join(partial, 'results.json'), JSON.stringify(results));
  await writeFile(join(folder, 'newer.tsv'), 'question\tanswer\nS1\tOne.\nS2\tTwo.\nS3\tThree.\n');
  const wins = ['S1', 'S2', 'S3'].flatMap((id) =>
    ['planner', 'drafter', 'rambler'].map((rival) => `${id}\tnewer\t${rival}\tcoherent\ta\n`),
  );
  const scoreWith = async (rows: string[]) => {
    await writeFile(join(folder, 'won.tsv'), `question\trun_a\trun_b\tcriterion\tchoice\n${rows.join('')}`);
    return palmares(['score', 'newer.tsv', '--package', partial, '--judgments', 'won.tsv', '--json'], { cwd: folder });
  };
  // One ballot of nine is filled in, and the other eight may go either way.
  const partly = JSON.parse((await scoreWith(wins.slice(0, 1))).stdout).scores;
  expect(partly.find(({ subset }) => subset === 'criterion=coherent')).toMatchObject({
    value: expect.closeTo(1 / 9, 9),
    upper: 1,
  });
  const { stdout, stderr } = await scoreWith(wins);
  expect(JSON.parse(stdout).scores.find(({ measure }) => measure === 'win_rate').place).toEqual({
    best: 1,
    worst: 1,
    among: 3,
  });
  expect(stdout + stderr).toContain('The package lacks runs');
});

test('a new run against a pairwise package gets ballots to fill in, which are never written over', async () => {
  await writeFile(join(folder, 'fresh.tsv'), 'question\tanswer\nS1\tA new story.\n');
  const score = (...more: string[]) =>
    palmares(['score', 'fresh.tsv', '--package', resolve('campaigns/stories-demo'), ...more], { cwd: folder });
  expect((await score('--unjudged', 'left.jsonl')).stdout).toContain('No score yet');
  const rows = (await readFile(join(folder, 'left.jsonl'), 'utf8'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows).toHaveLength(3 * 4);
  const filled = rows
    .map((row) => `${JSON.stringify({ ...row, judge: 'me', choice: row.text_a === 'A new story.' ? 'a' : 'b' })}\n`)
    .join('');
  await writeFile(join(folder, 'left.jsonl'), filled);
  expect((await score('--unjudged', 'left.jsonl')).code).toBe(1);
  // It wins the one premise that it answered, and loses the two others.
  expect(valueOf(await score('--judgments', 'left.jsonl', '--json'), 'fresh', 'win_rate')).toBeCloseTo(1 / 3, 9);
});

test.each([
  ['stories-demo', 'votes.tsv', 'pairwise'],
  ['text-demo', 'tags.tsv', 'text'],
])('agreement sends the ballots of %s to the command that reads them', async (example, file, kind) => {
  const { code, stderr } = await inExample(example, `agreement --judgments ${file}`);
  expect(code).toBe(1);
  expect(stderr).toContain(`palmares score --kind ${kind}`);
});
