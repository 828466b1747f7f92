import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { defaultRules } from '../../../src/evaluation/rules.js';
import { filesOf, readCampaignFile } from '../../../src/formats/campaign-file.js';
import { parseInstant } from '../../../src/formats/dates.js';
import { diskFolder } from '../../../src/formats/disk.js';
import { folderWith, places } from './helpers.js';

const START = 'format: 1\nid: 007\ntasks:\n  - id: t\n    questions: ./q.tsv\n';
const inTask = (...lines: string[]) => START + lines.map((line) => `    ${line}\n`).join('');
const read = (yaml: string) =>
  readCampaignFile(diskFolder(folderWith({ 'campaign.yaml': yaml, 'q.tsv': '', 'c.jsonl': '', 'runs/été.tsv': '' })));

test('the smallest campaign takes every default', async () => {
  expect(await read(inTask('corpus:', 'schedule: null'))).toEqual({
    problems: [],
    campaign: {
      id: '007',
      title: '007',
      language: 'en',
      timezone: 'UTC',
      description: '',
      tasks: [
        {
          id: 't',
          title: 't',
          kind: 'qa',
          guidelines: null,
          corpus: null,
          questions: 'q.tsv',
          licence: null,
          providedDocuments: null,
          rehearsal: false,
          targetMix: null,
          schedule: { corpus: null, questions: null, deadline: null },
          rules: defaultRules(false),
          runs: [],
          judgments: null,
        },
      ],
    },
  });
});

test('partial rules are merged, dates are in the campaign’s zone, and files are listed once', async () => {
  const { campaign } = await read(
    `timezone: Europe/Paris\n${inTask(
      'corpus: c.jsonl',
      'schedule: { questions: 2027-02-01 09:00, deadline: 2027-07-08 23:59 }',
      'max_answers: { list: 10 }',
      'judging: { matching: loose }',
      'runs: [{ team: a, file: runs/été.tsv }, { team: b, file: runs\\été.tsv, name: bis }]',
    )}`,
  );
  expect(campaign?.tasks[0]).toMatchObject({
    schedule: { corpus: null, questions: new Date('2027-02-01T08:00Z'), deadline: new Date('2027-07-08T21:59Z') },
    rules: {
      units: ['answer', 'passage'],
      maxAnswers: { factual: 5, list: 10 },
      judging: { judges: 2, matching: 'loose' },
    },
    runs: [
      { team: 'a', name: 'été' },
      { team: 'b', name: 'bis' },
    ],
  });
  expect(filesOf(campaign!)).toEqual(['campaign.yaml', 'c.jsonl', 'q.tsv', 'runs/été.tsv']);
});

test.each([
  ['', ['1 missing-key', '1 missing-key', '1 missing-key']],
  ['a text', ['1 invalid-setting']],
  [
    inTask('max_answer: 3', 'judging:', '  judges: 0', 'credit: [right]'),
    ['6 unknown-key', '8 invalid-setting', '9 invalid-setting'],
  ],
  [`${START}  - id: a b\ntimezone: local\n`, ['6 invalid-setting', '6 missing-key', '7 invalid-setting']],
  [`${START}  - { id: t, questions: q.tsv }\n`, ['6 duplicate-task']],
  [inTask('id: again'), ['6 duplicate-key']],
  [inTask('title: *nowhere'), ['6 unknown-alias']],
  [inTask('title: "a\\0"'), ['6 invalid-character']],
  [
    inTask('corpus: ../c.jsonl', 'judgments: /j.tsv', 'guidelines: runs'),
    ['6 path-outside-folder', '7 path-outside-folder', '8 missing-file'],
  ],
  [inTask('schedule: { deadline: 2027-02-08 }'), ['6 deadline-without-time', '6 deadline-without-questions']],
  [
    inTask('schedule:', '  corpus: 01/02/2027', '  questions: 2027-02-08 09:00', '  deadline: 2027-02-01 09:00'),
    ['7 ambiguous-date', '9 schedule-out-of-order'],
  ],
  [inTask('judging: { specialists: 3 }'), ['6 too-many-specialists']],
  [inTask('runs:', '  - { team: a, file: q.tsv }', '  - { team: a, file: c.jsonl, name: q }'), ['8 duplicate-run']],
])('problems come with their line (%#)', async (yaml, expected) => {
  const { campaign, problems } = await read(yaml);
  expect([campaign, places(problems)]).toEqual([null, expected]);
});

test('no path or link leaves a folder', async () => {
  const root = folderWith({ 'outside.txt': '', 'inner/inside.txt': '' });
  symlinkSync(join(root, 'outside.txt'), join(root, 'inner/link.txt'));
  const folder = diskFolder(join(root, 'inner'));
  for (const path of ['../outside.txt', 'link.txt', join(root, 'outside.txt')])
    expect(await folder.file(path)).toBeNull();
  expect((await folder.file('./inside.txt'))?.name).toBe('inside.txt');
  expect(places((await readCampaignFile(folder)).problems)).toEqual(['- no-campaign-file']);
});

test.each([
  ['2027-10-02 23:59', 'UTC-12', '2027-10-03T11:59:00.000Z'],
  ['2027-02-01T9:00:30Z', 'Europe/Paris', '2027-02-01T09:00:30.000Z'],
  ['2027-02-01', 'Europe/Paris', '2027-01-31T23:00:00.000Z'],
  ['2027-10-31 02:30+01:00', 'Europe/Paris', '2027-10-31T01:30:00.000Z'],
  ['2027-10-31 02:30', 'Europe/Paris', null],
  ['2027-03-28 02:30', 'Europe/Paris', null],
  ['2027-02-30 09:00', 'UTC', null],
  ['2027-02-01 09:00', 'Mars/Olympus', null],
])('%s in %s is %s', (text, zone, expected) => {
  expect(parseInstant(text, zone)?.toISOString() ?? null).toBe(expected);
});
