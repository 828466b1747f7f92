import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import type { Question, QuestionType } from '../../../src/evaluation/model.js';
import { defaultRules, type TaskRules, type TaskSetup } from '../../../src/evaluation/rules.js';
import type { Problem } from '../../../src/formats/problem.js';

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function folderWith(files: Record<string, string | Buffer>) {
  const root = mkdtempSync(join(tmpdir(), 'palmares-test-'));
  folders.push(root);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** One row an argument, with | for the tabs. */
export const tsv = (...rows: string[]) => rows.map((row) => `${row.replaceAll('|', '\t')}\n`).join('');

export const jsonLines = (...objects: object[]) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');

export const places = (problems: readonly Pick<Problem, 'line' | 'code'>[]) =>
  problems.map(({ line, code }) => `${line ?? '-'} ${code}`);

export function question(id: string, type: QuestionType, more: Partial<Question> = {}): Question {
  const empty = { expectedCount: null, answers: [], rewordingOf: null, withdrawn: null, tags: {} };
  return { id, type, text: `${id}?`, ...empty, ...more };
}

export function setup(hasDocuments: boolean, rules: Partial<TaskRules> = {}): TaskSetup {
  return { hasDocuments, language: 'fr', rules: { ...defaultRules(hasDocuments), ...rules } };
}
