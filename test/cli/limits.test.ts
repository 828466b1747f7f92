import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from '@jest/globals';
import yazl from 'yazl';
import { palmares } from '../support/cli.js';

const folder = mkdtempSync(join(tmpdir(), 'palmares-limits-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer, sparseSize?: number) {
  const path = join(folder, name);
  writeFileSync(path, content);
  if (sparseSize) truncateSync(path, sparseSize);
  return path;
}

/** Gzip members can be joined, so a few kilobytes make a huge stream. */
const repeated = (start: string, piece: string, times: number) =>
  Buffer.concat([gzipSync(start), ...Array(times).fill(gzipSync(piece))]);

/** A zip of small files, whose index declares 4 GB for each. */
async function zipDeclaring(entries: number) {
  const zip = new yazl.ZipFile();
  for (let index = 0; index < entries; index++) zip.addBuffer(Buffer.from('text'), `${index}.txt`);
  zip.end();
  const bytes = Buffer.concat(await (zip.outputStream as any).toArray());
  for (let at = bytes.indexOf('PK\x01\x02'); at >= 0; at = bytes.indexOf('PK\x01\x02', at + 4)) {
    bytes.writeUInt32LE(4e9, at + 24);
  }
  return bytes;
}

const HEADER = 'question\tanswer\n';
const questions = file('questions.tsv', 'id\ttype\ttext\n1\tfactual\tWho?\n');

async function check(run: string, ...options: string[]) {
  const env = { NODE_OPTIONS: '--max-old-space-size=192' };
  const { code, stdout, stderr } = await palmares(['check', run, '--questions', questions, '--json', ...options], {
    env,
  });
  expect([stderr.slice(0, 600), code]).toEqual([expect.stringMatching(/^Refused: /), 1]);
  return JSON.parse(stdout) as { error: string; problems: { code: string; severity: string; unlisted?: object }[] };
}

test.each([
  ['a gzip of 1 GB', 'run-too-large', () => repeated(HEADER, 'x'.repeat(2 ** 20), 1024)],
  ['a row of twenty million cells', 'too-many-columns', () => `${HEADER}1${'\t'.repeat(2e7)}x`],
  ['a text of ten million escapes', 'cell-too-long', () => `{"question":"1","answer":"${'a\\n'.repeat(1e7)}"}`],
  ['a record of seven million values', 'too-many-values', () => `{"question":"1","answer":[${'{},'.repeat(7e6)}{}]}`],
  [
    'JSON nested ten million deep',
    'nested-too-deep',
    () => `{"question":"1","answer":${'['.repeat(1e7)}${']'.repeat(1e7)}}`,
  ],
])('%s is refused in a small heap', async (_, code, content) => {
  expect((await check(file('run', content()))).problems.map((problem) => problem.code).join()).toMatch(
    new RegExp(code),
  );
});

test('a line of 1 GB is refused in a small heap', async () => {
  const { problems } = await check(file('line', `${HEADER}1\t${'x'.repeat(1000)}`, 1e9));
  expect(problems.map(({ code }) => code)).toEqual(['run-too-large']);
});

test('a sparse file of 100 GB is refused without being read through', async () => {
  const { problems } = await check(file('sparse', HEADER, 1e11));
  expect(problems.map(({ code }) => code).join()).toBe('file-too-large');
});

test('an archive that inflates past the limit is refused from its index', async () => {
  const run = file('cites.tsv', 'question\tdocument\tanswer\n1\t0\tx\n');
  const { problems } = await check(run, '--corpus', file('corpus.zip', await zipDeclaring(5)));
  expect(problems.map(({ code }) => code)).toContain('archive-too-large');
});

test('a flood is counted by kind, and hides no other kind', async () => {
  const run = `question\trank\tanswer\n${'2\t1\tx\n'.repeat(12_000)}1\tfirst\tx\n`;
  const { error, problems } = await check(file('flood.tsv', run));
  expect(error).toBe('Refused: 12001 errors.');
  expect(problems.filter(({ code }) => code === 'unknown-question')).toHaveLength(1000);
  expect(problems.slice(1000)).toMatchObject([
    { code: 'invalid-rank' },
    { code: 'too-many-problems', severity: 'error', unlisted: { code: 'unknown-question', count: 11_000 } },
  ]);
});
