import { readFile } from 'node:fs/promises';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import type { Language } from '../../evaluation/language.js';
import { columnsOf } from '../../kinds/fields.js';
import { kindOf } from '../../kinds/index.js';

/** The script fills in the question, and the order of its lines gives the ranks. */
const IMPLIED_COLUMNS = ['question', 'rank'];

/** A Python string on one line. What an editor would hide, such as a change of direction, is spelt out. */
function literal(text: string): string {
  const escape = (mark: string): string => `\\U${(mark.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`;
  return JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, escape);
}

const entry = (name: string, value: string): string => `${literal(name)}: ${literal(value)}`;

/** The first response of the kind's sample run, which can give away no question. */
function exampleOf(sampleRun: string): string {
  const [names = [], values = []] = sampleRun.split('\n').map((line) => line.split('\t'));
  const entries = names.flatMap((name, at) => (IMPLIED_COLUMNS.includes(name) ? [] : entry(name, values[at] ?? '')));
  return `[{${entries.join(', ')}}]`;
}

const sourceOf = (name: string): Promise<string> => readFile(new URL(name, import.meta.url), 'utf8');

/** The starter, with masked.py in place of its answer(). */
async function maskedSource(): Promise<string> {
  const system = (await sourceOf('masked.py')).replace(/^.*\nfrom starter import [^\n]*\n+/s, '');
  return (await sourceOf('starter.py'))
    .replace(/\ndef answer\(.*?raise NotWritten\n/s, () => system)
    .replace(
      'Write your system in answer(), below.',
      'pip install torch transformers, and set MASKED_MODEL to a model.',
    )
    .replace(', and no package.', '.');
}

/** starter.py, with the task's values in place of its blanks. */
export async function pythonStarter(
  ref: TaskRef,
  server: string,
  language: Language,
  variant?: 'masked',
): Promise<string> {
  const { campaign, task } = ref;
  const kind = kindOf(task.kind);
  const setup = setupOf(ref);
  const columns = columnsOf(kind.response(setup))
    .filter(({ name }) => !IMPLIED_COLUMNS.includes(name))
    .map(({ name, meaning }) => `    ${entry(name, meaning[language])},\n`);
  const valueAfter = Object.entries({
    'TITLE = ': literal(`${campaign.title} · ${task.title}`),
    'SERVER = ': literal(server),
    'CAMPAIGN = ': literal(campaign.slug),
    'TASK = ': literal(task.slug),
    'LANGUAGE = ': literal(language),
    'OWN_FORMAT = ': kind.takesAnyFile ? 'True' : 'False',
    'COLUMNS: dict[str, str] = ': `{\n${columns.join('')}}`,
    'BLANK = ': literal(kind.blank ?? ''),
    'NAMES = ': String(setup.rules.maxAnswers.factual),
    '    # For example: return ': exampleOf(kind.sampleRun(setup)),
  });
  const fill = (line: string): string => valueAfter.find(([start]) => line.startsWith(start))?.join('') ?? line;
  const source = await (variant === 'masked' ? maskedSource() : sourceOf('starter.py'));
  return source.split('\n').map(fill).join('\n');
}
