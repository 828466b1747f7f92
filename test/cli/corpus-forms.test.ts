import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { palmares } from '../support/cli.js';
import { expectedOf, isFolder, MAIN_FORMS, under } from '../support/corpus-forms.js';

const cwd = await mkdtemp(join(tmpdir(), 'palmares-corpora-'));
afterAll(() => rm(cwd, { recursive: true }));

test.each(MAIN_FORMS)('convert gives the clean documents of $name', async (form) => {
  const { name, content } = form;
  for (const [path, bytes] of Object.entries(isFolder(content) ? under(name, content) : { [name]: content })) {
    await mkdir(dirname(join(cwd, path)), { recursive: true });
    await writeFile(join(cwd, path), bytes);
  }
  const { code, stdout } = await palmares(['convert', name, '--as', 'corpus'], { cwd });
  const records = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const documents = records.map(({ id, title = null, text }) => ({ id, title, text }));
  expect([code, documents]).toEqual([0, expectedOf(form)]);
});
