import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { countLine, countResults, isCi, unexpectedSkips } from '../../scripts/lib/counts.js';

const support = (name: string) => JSON.stringify(resolve('test/support', name));

const FILES = {
  'test/needs.test.ts': `
    import { test } from '@jest/globals';
    import { findProgram, testIf } from ${support('requirements.ts')};
    import { describeWithData } from ${support('shared-data.ts')};
    import { describeWithTrecEval } from ${support('trec-eval.ts')};
    testIf(true, 'nothing')('runs', () => {});
    testIf(findProgram('soffice'), 'LibreOffice')('saves', () => {});
    describeWithData('no-such-set')('real data', () => test('scores', () => {}));
    describeWithTrecEval()('trec_eval', () => test('agrees', () => {}));
    test.skip('forgotten', () => {});
    test.todo('planned');`,
  'test/operations/full-disk.test.ts': `
    import { test } from '@jest/globals';
    test.skip('mounts', () => {});`,
};

const folder = mkdtempSync(join(tmpdir(), 'palmares-skips-'));
afterAll(() => rmSync(folder, { recursive: true }));

let results;
let messages: string;

// A real run of Jest, on a machine that has no program on its PATH.
beforeAll(() => {
  mkdirSync(join(folder, 'test/operations'), { recursive: true });
  for (const [path, text] of Object.entries(FILES)) writeFileSync(join(folder, path), text);
  const config = {
    rootDir: folder,
    moduleNameMapper: { '^(\\./.*)\\.js$': '$1' },
    extensionsToTreatAsEsm: ['.ts'],
    transform: { '\\.ts$': resolve('node_modules/@swc/jest') },
  };
  const jest = ['--experimental-vm-modules', 'node_modules/jest/bin/jest.js', '--json', '--runInBand'];
  const { stdout, stderr } = spawnSync(process.execPath, [...jest, '--config', JSON.stringify(config)], {
    env: { PATH: folder },
    encoding: 'utf8',
  });
  results = JSON.parse(stdout);
  messages = stderr;
});

const lastLine = (inCi: boolean) => countLine(countResults({ results, jestSucceeded: true, failedChecks: 0, inCi }));

test('outside CI, a test that lacks something is skipped, with a message that names it', () => {
  expect(lastLine(false)).toBe('1 passed, 0 failed, 6 skipped');
  expect(messages).toContain('Skipping the tests that need LibreOffice');
  expect(messages).toContain('Skipping the tests that need the no-such-set data set');
  expect(messages).toContain('Skipping the tests that need trec_eval');
});

test('in CI, every skipped test fails, except those that need the right to mount a disk', () => {
  expect(lastLine(true)).toBe('1 passed, 5 failed, 1 skipped');
  const names = unexpectedSkips(results).map((line) => line.split('needs.test.ts: ')[1]);
  expect(names).toEqual(['saves', 'real data scores', 'trec_eval agrees', 'forgotten', 'planned']);
});

test.each([
  ['true', true],
  ['1', true],
  ['false', false],
  ['', false],
  [undefined, false],
])('CI=%s means CI: %s', (CI, expected) => {
  expect(isCi({ CI })).toBe(expected);
});
