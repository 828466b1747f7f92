import { lstat, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { replaceFile } from '../../src/cli/offline/write-file.js';

let folder: string;
let file: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'palmares-'));
  file = join(folder, 'scores.csv');
  await writeFile(file, 'old');
});
afterEach(() => rm(folder, { recursive: true }));

test('a link stays a link, and the file that it leads to is replaced', async () => {
  const link = join(folder, 'latest.csv');
  await symlink(file, link);
  await replaceFile(link, Buffer.from('new'));
  expect((await lstat(link)).isSymbolicLink()).toBe(true);
  expect(await readFile(file, 'utf8')).toBe('new');
});

test('content that fails halfway leaves the old file, and no other', async () => {
  async function* content() {
    yield 'ne';
    throw new Error('cut short');
  }
  await expect(replaceFile(file, content())).rejects.toThrow('cut short');
  expect(await readdir(folder)).toEqual(['scores.csv']);
  expect(await readFile(file, 'utf8')).toBe('old');
});
