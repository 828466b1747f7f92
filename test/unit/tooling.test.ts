import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { countLine, countResults } from '../../scripts/lib/counts.js';
import { isInstalled } from '../../scripts/lib/install.js';

describe('the rules on imports', () => {
  const cases = [
    ['src/runs/a.ts', "import '../judging/b.js'", 'runs may not import judging'],
    ['src/runs/deep/a.ts', "export * from '../../judging/b.js'", 'runs may not import judging'],
    ['src/runs/a.ts', "await import('../server/b.js')", 'runs may not import server'],
    ['src/runs/a.ts', "type B = import('../cli/b.js').B", 'runs may not import cli'],
    ['src/evaluation/a.ts', "import type { B } from '../formats/b.js'", 'evaluation may not import formats'],
    ['src/formats/a.ts', "import '@nestjs/common'", 'without Nest or a database'],
    ['src/kinds/a.ts', "import 'pg'", 'without Nest or a database'],
    ['src/cli/offline/a.ts', "import 'typeorm'", 'without Nest or a database'],
    ['src/cli/offline/a.ts', "import '../remote/b.js'", 'Offline commands may import only'],
    ['src/unplaced/a.ts', "import '../runs/b.js'", 'is in no folder of the order'],
    ['judging-ui/src/a.ts', "import '../../src/formats/b.js'", 'The UI may import only'],
    ['judging-ui/src/a.ts', "import '../../src/cli/remote/api.generated'", 'The UI may import only'],
    ['src/evaluation/model.ts', "import type { Score } from './scores.js'", 'This import closes a circle'],
    ['src/results/a.ts', "import '../kinds/qa/b.js'", "may not import from qa's folder"],
    ['src/kinds/a.ts', "import type { B } from './ballots/b.js'", "may not import from ballots's folder"],
    ['judging-ui/src/results/a.ts', "import '../kinds/qa/b'", "may not import from qa's folder"],
    ['src/kinds/qa/a.ts', "import '../../judging/b.js'", 'kinds may not import judging'],
    ['src/kinds/qa/server/a.ts', "import '../../../judging/b.js'; import 'typeorm'", null],
    ['src/server/kind-modules.ts', "import '../kinds/qa/server/b.js'", null],
    ['src/judging/a.ts', "import '../runs/b.js'; import 'typeorm'", null],
    ['src/formats/a.ts', "import './runs/b.js'", null],
    ['src/platform/a.ts', "import '../../migrations/index.js'", null],
    ['src/cli/offline/a.ts', "import '../output/b.js'; import '../../kinds/b.js'", null],
    ['judging-ui/src/a.ts', "import type { B } from '../../src/cli/remote/api.generated'", null],
    ['judging-ui/src/a.ts', "import '../../src/evaluation/b'", null],
  ];
  let messages;

  // With the project's own configuration, less the type information that imaginary files lack.
  beforeAll(() => {
    const script = `
      import { ESLint } from 'eslint';
      import tseslint from 'typescript-eslint';
      const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });
      const all = [];
      for (const [filePath, code] of JSON.parse(process.argv[1])) {
        const [{ messages }] = await eslint.lintText(code, { filePath });
        all.push(messages.filter((m) => m.fatal || /^palmares.*import/.test(m.ruleId)).map((m) => m.message));
      }
      console.log(JSON.stringify(all));`;
    const parameters = ['--input-type=module', '-e', script, JSON.stringify(cases)];
    messages = JSON.parse(execFileSync(process.execPath, parameters, { encoding: 'utf8' }));
  });

  test.each(cases.map((row, index) => [...row, index]))('%s: %s', (_file, _code, refusal, index) => {
    expect(messages[index]).toEqual(refusal ? [expect.stringContaining(refusal)] : []);
  });
});

describe('the last line of npm test', () => {
  const clean = {
    numPassedTests: 7,
    numFailedTests: 0,
    numRuntimeErrorTestSuites: 0,
    numPendingTests: 0,
    numTodoTests: 0,
  };
  test.each([
    ['all is well', clean, true, 0, '7 passed, 0 failed'],
    ['tests skip', { ...clean, numPendingTests: 2 }, true, 0, '7 passed, 0 failed, 2 skipped'],
    ['a lint step fails', clean, true, 1, '7 passed, 1 failed'],
    ['suites break', { ...clean, numFailedTests: 2, numRuntimeErrorTestSuites: 1 }, false, 0, '7 passed, 3 failed'],
    ['Jest fails outside any test', clean, false, 0, '7 passed, 1 failed'],
    ['Jest leaves no report', undefined, true, 0, '0 passed, 1 failed'],
  ])('when %s', (_name, results, jestSucceeded, failedChecks, line) => {
    expect(countLine(countResults({ results, jestSucceeded, failedChecks }))).toBe(line);
  });
});

describe('the set-up of npm start', () => {
  const folder = mkdtempSync(join(tmpdir(), 'palmares-install-'));
  const write = (file, packages) => writeFileSync(join(folder, file), JSON.stringify({ packages }));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('installs when a locked package is missing or has another version', () => {
    write('package-lock.json', {
      '': {},
      a: { version: '2.0.0' },
      otherPlatform: { version: '1.0.0', optional: true },
    });
    expect(isInstalled(folder)).toBe(false);
    mkdirSync(join(folder, 'node_modules'));
    const after = (packages) => (write('node_modules/.package-lock.json', packages), isInstalled(folder));
    expect(after({})).toBe(false);
    expect(after({ a: { version: '1.0.0' } })).toBe(false);
    expect(after({ a: { version: '2.0.0' } })).toBe(true);
  });
});
