import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { useDeployment } from '../support/deployment.js';
import { checkLibrary, checkServesDemo } from '../support/installed.js';

const deployment = useDeployment();
let project: string, files: string[];

// As npm would, but without the registry: the package gets the dependencies that it declares, and no other.
beforeAll(() => {
  project = deployment.newFolder();
  const installed = join(project, 'node_modules/palmares');
  mkdirSync(installed, { recursive: true });
  const packed = execFileSync('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', project], {
    encoding: 'utf8',
  });
  const [{ filename, files: listed }] = JSON.parse(packed);
  files = listed.map(({ path }) => path);
  execFileSync('tar', ['-xzf', join(project, filename), '-C', installed, '--strip-components=1']);
  for (const name of Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies)) {
    mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(project, 'node_modules', name));
  }
  cpSync(process.env.TEST_EMBEDDED_TEMPLATE, join(project, 'data'), { recursive: true });
});

test('the tarball holds the examples, and no test or data', () => {
  expect(files).toEqual(expect.arrayContaining(['campaigns/stories-demo/campaign.yaml', 'LICENSE', 'SECURITY.md']));
  expect(files.filter((path) => /^(test|data|dist\/test-databases)\//.test(path))).toEqual([]);
});

// The other tests run on the Node that started them. CI runs those on the current LTS, and names the machine's own here.
const node = process.env.TEST_OTHER_NODE ?? process.execPath;

test('it serves the demo from outside the checkout', async () => {
  await expect(
    checkServesDemo(join(project, 'node_modules/palmares/dist/src/cli/main.js'), project, node),
  ).resolves.toBeUndefined();
});

test('it is a typed library', () => {
  expect(() => checkLibrary(project, node)).not.toThrow();
});
