import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { parse, stringify } from 'yaml';
import { readCampaignFile } from '../../../src/formats/campaign-file.js';
import { bufferSource } from '../../../src/formats/source.js';
import { readCampaign } from '../../../src/kinds/task-files.js';
import { places } from './helpers.js';

const START = 'format: 1\nid: c\ntasks:\n  - id: t\n    questions: q.tsv\n';
const folderOf = (yaml: string | Buffer) => ({
  file: async (path) => (path === 'absent.tsv' ? null : bufferSource(path, yaml)),
});
const read = (yaml: string | Buffer) => readCampaignFile(folderOf(yaml));

test('one reading gives every problem, with what was probably meant', async () => {
  const { problems } = await read(
    'format: 1\nid: c\ntasks:\n  - id: t\n    qestions: q.tsv\n    License: l.md\n    judging: { resolve: majorité }\n' +
      '    judgments: absent.tsv\n    schedule: { corpus: 01/02/2027 }\n    colour: red\n',
  );
  expect(problems.map(({ line, code, message }) => [line, code, /mean "(.*?)"/.exec(message.en)?.[1]])).toEqual([
    [5, 'unknown-key', 'questions'],
    [6, 'unknown-key', 'licence'],
    [7, 'invalid-setting', 'majority'],
    [8, 'missing-file', undefined],
    [9, 'ambiguous-date', undefined],
    [10, 'unknown-key', undefined],
  ]);
});

test('a file saved on Windows is read', async () => {
  const { campaign, problems } = await read(Buffer.from(`\uFEFFtitle: Été\r\n${START.replaceAll('\n', '\r\n')}`));
  expect([campaign?.title, places(problems)]).toEqual(['Été', []]);
});

test('a file that is not UTF-8 is refused with its line', async () => {
  const { campaign, problems } = await read(Buffer.from(`title: Été\n${START}`, 'latin1'));
  expect([campaign, places(problems)]).toEqual([null, ['1 unknown-encoding']]);
});

const doubling = (item: (alias: string) => string) =>
  `a0: &a0 { x: y }\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} ${item(`*a${n}`)}\n`).join('')}`;

test.each([
  [`${START}\ttitle: x\n`, /^6 invalid-indentation$/],
  [`${START}\u00A0\u00A0\u00A0\u00A0title: x\n`, /^6 invalid-indentation$/],
  [`${START}timezone: CST\n`, /^6 invalid-setting$/],
  [`${START}title: a: b\n`, /^6 invalid-yaml$/],
  ['a: &a [*a]', /^1 unknown-alias$/],
  [doubling((alias) => `[${alias}, ${alias}]`), /^\d+ too-many-settings$/],
  [doubling((alias) => `{ <<: [${alias}, ${alias}] }`), /^\d+ too-many-settings$/],
  ['['.repeat(500_000), /^1 nested-too-deep$/],
  [`${'- '.repeat(60)}x`, /^1 nested-too-deep$/],
  [`# ${'x'.repeat(2 ** 20)}`, /^- campaign-file-too-long$/],
])('bad YAML is explained (%#)', async (yaml, expected) => {
  expect(places((await read(yaml)).problems).join()).toMatch(expected);
});

test('many tasks can share their rules through an alias', async () => {
  const tasks = Array.from({ length: 200 }, (_, n) => `  - { id: t${n}, questions: q.tsv, judging: *rules }\n`);
  const { campaign } = await read(`timezone: AoE\n${START}    judging: &rules { judges: 3 }\n${tasks.join('')}`);
  expect([campaign?.timezone, campaign?.tasks[200]?.rules.judging.judges]).toEqual(['UTC-12', 3]);
});

const schema = JSON.parse(readFileSync('schemas/campaign.schema.json', 'utf8'));
const editorAccepts = new Ajv().compile(schema);
const DOCUMENTED = /```yaml\n(.*?)```/s.exec(readFileSync('docs/formats-campaign.md', 'utf8'))![1]!;

test.each([readFileSync('campaigns/equer-demo/campaign.yaml', 'utf8'), DOCUMENTED])(
  'the reader and the JSON Schema accept the demo and the manual’s example (%#)',
  async (yaml) => {
    expect([(await read(yaml)).problems, editorAccepts(parse(yaml))]).toEqual([[], true]);
  },
);

function keysOf(view: any, path: (string | number)[] = []): (string | number)[][] {
  if (view.items) return keysOf(view.items, [...path, 0]);
  const properties = Object.entries(view.properties ?? {});
  return properties.flatMap(([key, inner]) => [[...path, key], ...keysOf(inner, [...path, key])]);
}

const VALUES = [undefined, null, 0, 1, '2', -1, 1.5, true, 'a b', 'warn', [], ['answer'], ['correct'], {}, { x: 1 }];
/** What JSON Schema cannot say: zones, dates, files, and rules between keys. */
const SHAPE_CODES = ['unknown-key', 'missing-key', 'invalid-setting'];

test('on each key, the JSON Schema accepts what the reader accepts, and no other shape', async () => {
  const keys = keysOf(schema);
  expect(keys.length).toBeGreaterThan(40);
  const disagreements = [];
  for (const path of keys) {
    for (const value of VALUES) {
      const content = parse(START);
      const holder = path.slice(0, -1).reduce((outer, key) => {
        return (outer[key] ??= key === 'runs' ? [{ team: 'a', file: 'r.tsv' }] : {});
      }, content);
      holder[path.at(-1)!] = value;
      const yaml = stringify(content);
      // A task's settings are checked by its kind.
      const { problems } = await readCampaign(folderOf(yaml));
      const accepted = editorAccepts(parse(yaml));
      const wellShaped = path[0] === 'timezone' || !problems.some(({ code }) => SHAPE_CODES.includes(code));
      if (accepted ? !wellShaped : problems.length === 0) disagreements.push([path.join('.'), value]);
    }
  }
  expect(disagreements).toEqual([]);
});
