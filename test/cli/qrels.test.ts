import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { palmares } from '../support/cli.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { describeWithTrecEval, meanIn, trecEval } from '../support/trec-eval.js';

const MEASURES = ['map', 'recip_rank', 'ndcg_cut.10', 'recall.100'];
const folder = mkdtempSync(join(tmpdir(), 'palmares-qrels-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function score(qrels: string, ...runs: string[]) {
  const { code, stdout } = await palmares(['score', ...runs, '--qrels', qrels, '--json']);
  const { scores = [], problems } = JSON.parse(stdout);
  const values = (run: string) => scores.filter((row) => row.run === run).map(({ value }) => value);
  return { code, scores, values, problems: problems.map((one) => [one.file.split('/').at(-1), one.line, one.code]) };
}
const printedAs = (values: number[]) =>
  values.map((value) => expect.closeTo(value, 3.999) /* Half a unit of the fourth decimal, inclusive. */);

const QRELS = 't1 0 d1 2\nt1 0 d2 0\nt1 0 d3 1\nt1 0 d4 1\nt2 0 d5 1\nt3 0 d6 0\n';
const RUN = 't1 Q0 d2 1 4 x\nt1 Q0 d1 2 3 x\nt1 Q0 d9 3 2 x\nt1 Q0 d3 4 1 x\nt3 Q0 d6 1 1 x\n';

test('means cover every topic of the qrels, whatever the form of the file', async () => {
  const forms = {
    'zipped.gz': gzipSync(RUN),
    windows: `\uFEFF# a comment\r\n\r\n${RUN.replaceAll(' ', '\t').replaceAll('\n', ' \r\n')}`,
    mac: RUN.trim().replaceAll('\n', '\r'),
    wide: Buffer.from(`\uFEFF${RUN}`, 'utf16le'),
    'late-accent': `${RUN}${'# padding\n'.repeat(20_000)}# é\n`,
  };
  const others = Object.entries(forms).map(([name, content]) => file(name, content));
  const { code, scores, values, problems } = await score(file('qrels', QRELS), file('plain.run', RUN), ...others);
  expect(code).toBe(0);
  for (const run of ['plain', 'zipped', 'windows', 'mac', 'wide', 'late-accent']) {
    expect(values(run)).toEqual(printedAs([0.1111, 0.1667, 0.1802, 0.2222]));
  }
  expect(scores.slice(0, 4)).toMatchObject(
    ['map', 'mrr', 'ndcg@10', 'recall@100'].map((measure) => ({
      measure,
      unit: 'document',
      subset: 'all',
      questions: 3,
      judged_share: 0.8,
    })),
  );
  expect(problems[0]).toEqual(['plain.run', null, 'topics-not-in-run']);
});

test('scores decide, then falling ids, with a warning; any grade from 1 is relevant', async () => {
  const { values, problems } = await score(
    file('qrels', 't 0 a 3\nt 0 b -1\n'),
    file('tie', 't Q0 a 1 5 x\nt Q0 b 2 5 x\n'),
    file('single', 't Q0 a 1 1.00000002 x\nt Q0 b 2 1.00000001 x\n'),
    file('clear', 't Q0 b 2 9 x\nt Q0 a 1 1e1 x\nu Q0 a 1 1 x\n'),
  );
  expect(['tie', 'single', 'clear'].map((run) => values(run)[1])).toEqual([0.5, 0.5, 1]);
  expect(problems).toEqual([
    ['tie', 1, 'ranks-against-scores'],
    ['single', 1, 'ranks-against-scores'],
    ['clear', null, 'topics-not-in-qrels'],
  ]);
});

test('bad runs and qrels are refused by line', async () => {
  const bad = 't Q0 a 1 2 x\nu Q0 a 1 2 x\n\nt Q0 a 2 1 x\nt Q0 b 3 0,5 x\nt Q0 c 4 nan x\nt Q0 d 5\n';
  expect(await score(file('qrels', QRELS), file('empty', ''), file('bad', bad), join(folder, 'none'))).toMatchObject({
    code: 1,
    problems: [
      ['empty', null, 'no-documents-listed'],
      ['bad', 4, 'document-twice'],
      ['bad', 5, 'invalid-document-score'],
      ['bad', 6, 'invalid-document-score'],
      ['bad', 7, 'invalid-ranking-line'],
      ['none', null, 'unreadable-file'],
    ],
  });
  expect(await score(file('qrels', 't 0 a 1\nt 0 a 0\nt 0 b 0.5\nt Q0 c 1 2 x\n'), file('run', RUN))).toMatchObject({
    code: 1,
    problems: [
      ['qrels', 2, 'document-twice'],
      ['qrels', 3, 'invalid-qrels-line'],
      ['qrels', 4, 'invalid-qrels-line'],
    ],
  });
});

test('prints a ranking, and takes no option of answer scoring', async () => {
  const command = ['score', file('run', RUN), '--qrels', file('qrels', QRELS)];
  expect((await palmares(command)).stdout).toMatch(/^1 +run +0\.1111 +0\.1667 +0\.1802 +0\.2222 +0\.80$/m);
  expect((await palmares([...command, '--xlsx', 'scores.xlsx'])).code).toBe(2);
});

describeWithData('trec-eval-test')("NIST's test files", () => {
  const nist = (name: string) => join(sharedData('trec-eval-test'), name);
  test.each([
    ['results.test', 'out.test.a', [0.178545, 0.406433]],
    ['results.trunc', 'out.test.aqc', [0.101565, 0.166667]],
  ])('%s gives %s', async (run, output, precise) => {
    const values = (await score(nist('qrels.test'), nist(run))).scores.map(({ value }) => value);
    expect(values).toEqual(printedAs(MEASURES.map((measure) => meanIn(readFileSync(nist(output), 'utf8'), measure))));
    expect(values.slice(0, 2)).toEqual(precise.map((value) => expect.closeTo(value, 6)));
  });
});

describeWithTrecEval()('trec_eval', () => {
  test('gives the same figures on generated runs with ties', async () => {
    const ids = ['a', 'B', 'é', '\uFB01', '😀', 'a-', '1', '10'].flatMap((start) =>
      Array.from({ length: 20 }, (_, index) => `${start}${'_'.repeat(index % 2)}${index >> 1 || ''}x`),
    );
    const documents = [...new Set(ids)];
    const scoreText = fc.oneof(
      fc.constantFrom(
        '1',
        '1.0',
        '+1',
        '1e0',
        '1.00000001',
        '1.0000001',
        '0',
        '-0.0',
        '.5',
        '-2.5E-1',
        '-inf',
        '1e-60',
      ),
      fc.integer({ min: 16_777_214, max: 16_777_222 }).map(String),
      fc.double({ min: -3, max: 3, noNaN: true }).map(String),
    );
    const linesOf = (topics: string[], value: fc.Arbitrary<string>, layout: (...fields: string[]) => string) =>
      fc
        .tuple(
          ...topics.map((topic) =>
            fc
              .tuple(
                fc.shuffledSubarray(documents, { minLength: 40 }),
                fc.array(value, { minLength: ids.length, maxLength: ids.length }),
              )
              .map(([some, values]) => some.map((id, index) => layout(topic, id, values[index]))),
          ),
        )
        .map((lines) => lines.flat().join(''));
    const grades = fc.constantFrom('-1', '0', '0', '0', '1', '2', '3');
    const [judged] = fc.sample(
      linesOf(['1', '2', '3', '4'], grades, (topic, id, grade) => `${topic} 0 ${id} ${grade}\n`),
      { seed: 6, numRuns: 1 },
    );
    const qrels = file('qrels', `${judged}5 0 ax 0\n`);
    const runs = fc
      .sample(
        linesOf(['3', '1', '2', '5', '9'], scoreText, (topic, id, value) => `${topic} Q0 ${id} 1 ${value} x\n`),
        { seed: 6, numRuns: 30 },
      )
      .map((text, index) => file(`run-${index}`, text));
    const { values } = await score(qrels, ...runs);
    for (const [index, run] of runs.entries()) {
      expect(values(`run-${index}`)).toEqual(printedAs(trecEval(qrels, run, MEASURES)));
    }
  });
});
