import { execFile } from 'node:child_process';
import { cp, mkdir, mkdtemp, readFile, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@jest/globals';
import { TSC, VITE } from '../../scripts/lib/commands.js';

export const node = (...parameters: string[]) => promisify(execFile)(process.execPath, parameters);

const compile = (project: string) => node(TSC, '-p', project).catch(({ stdout }) => expect(stdout).toBe(''));

async function edit(file: string, change: (text: string) => string) {
  const before = await readFile(file, 'utf8');
  expect(change(before)).not.toBe(before);
  await writeFile(file, change(before));
}

/** Writes the manual's first block of code in that language. */
async function writeFromManual(file: string, language: string) {
  const manual = await readFile('docs/adding-a-kind.md', 'utf8');
  const [, code] = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(manual);
  await mkdir(dirname(file));
  await writeFile(file, code);
}

async function buildForm(copy: string) {
  const ui = join(copy, 'judging-ui');
  await cp('judging-ui', ui, { recursive: true });
  await writeFromManual(join(ui, 'src/kinds/summaries/form.tsx'), 'tsx');
  await edit(
    join(ui, 'src/kinds/forms.ts'),
    (text) =>
      `import { summaryForm } from './summaries/form';\n${text.replace(/FORMS: .* = \{/, '$& summaries: summaryForm,')}`,
  );
  // The UI's types list the kinds.
  await cp('scripts', join(copy, 'scripts'), { recursive: true });
  await node(join(copy, 'scripts/generate-client.js'));
  await compile(join(ui, 'tsconfig.json'));
  await node(VITE, 'build', ui, '--logLevel', 'warn');
}

/**
 * A copy of the project in which the manual's steps were followed, and nothing else changed. Returns its program.
 * The UI takes long to build, so it has the example's form only on request.
 */
export async function buildWithExample({ withForm = false } = {}) {
  const copy = await mkdtemp(join(process.env.TEST_FOLDER, 'example-kind-'));
  for (const name of ['src', 'migrations', 'package.json', 'tsconfig.json']) {
    await cp(name, join(copy, name), { recursive: true });
  }
  await symlink(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  await writeFromManual(join(copy, 'src/kinds/summaries/index.ts'), 'ts');
  await edit(join(copy, 'src/evaluation/rules.ts'), (text) => text.replace('KIND_IDS = [', "$&'summaries', "));
  await edit(
    join(copy, 'src/kinds/index.ts'),
    (text) => `import { summaries } from './summaries/index.js';\n${text.replace(/KINDS: .* = \{/, '$& summaries,')}`,
  );
  await compile(join(copy, 'tsconfig.json'));
  if (withForm) await buildForm(copy);
  else await symlink(resolve('dist/ui'), join(copy, 'dist/ui'), 'junction');
  return join(copy, 'dist/src/cli/main.js');
}
