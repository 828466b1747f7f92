import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { RunEncodings1790000000019 } from '../../migrations/19-run-encodings.js';
import { campaignFolder, run, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { downloadFolder, sendFolder } from '../support/folders.js';
import { useServer } from '../support/server.js';
import { folderWith } from '../unit/formats/helpers.js';

// A server of its own, as a test runs a migration again.
const server = useServer();
const get = (path: string) => ok(server.admin.get(path));
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const places = ({ problems }) => problems.map(({ file, line, code }) => `${file}:${line} ${code}`);

const QUESTIONS = latin1(tsv(['id', 'type', 'text'], ['Q4', 'definition', 'Où est né Hugo ?']));
const RUN = run(['Q4', 1, 'D3', 'né à Besançon', 'born in Besançon']);
const CORPUS = latin1('id\ttext\nD1\t5 \xA4\n');
const firstDocument = async ({ task }: TestCampaign) => (await get(`${task}/corpus/preview`)).documents[0].text;

test('a folder names the encoding of some files, and the others stay in UTF-8', async () => {
  const campaign = new TestCampaign(server);
  const options = {
    task: { guidelines: 'guide.md' },
    files: { 'questions.tsv': QUESTIONS, 'guide.md': latin1('# Guide\n\nSoyez précis.') },
  };
  expect(places(await campaign.apply(options))).toEqual([
    'questions.tsv:2 unknown-encoding',
    'guide.md:3 unknown-encoding',
  ]);
  const misspelt = await campaign.apply({ ...options, campaign: { encoding: { 'question.tsv': 'windows-1252' } } });
  expect(places(misspelt)).toEqual(['campaign.yaml:4 missing-file']);
  const unknown = await campaign.apply({ ...options, campaign: { encoding: 'klingon' } });
  expect(places(unknown)).toEqual(['campaign.yaml:3 invalid-setting']);

  const encoding = { './questions.tsv': 'windows-1252', 'guide.md': 'windows-1252' };
  expect((await campaign.apply({ ...options, campaign: { title: 'Été', encoding } })).state).toBe('done');
  const files = await downloadFolder(server.admin, campaign.id);
  expect(String(files['campaign.yaml'])).toContain('title: Été');
  expect(String(files['tasks/main/questions.jsonl'])).toContain('Où est né Hugo ?');
  expect(String(files['tasks/main/guidelines.md'])).toBe('# Guide\n\nSoyez précis.');
  expect(String(files['tasks/main/corpus.jsonl'])).toContain('Les Misérables');
});

test('correcting the encoding of a folder reads its corpus again', async () => {
  const options = { files: { 'corpus.jsonl': CORPUS, 'questions.tsv': QUESTIONS } };
  const campaign = await TestCampaign.create(server, { ...options, campaign: { encoding: 'windows-1252' } });
  expect(await firstDocument(campaign)).toBe('5 ¤');
  await campaign.apply({ ...options, campaign: { encoding: 'iso-8859-15' } });
  expect(await firstDocument(campaign)).toBe('5 €');
});

test('the commands take --encoding for a folder, with its campaign.yaml, and for a corpus', async () => {
  const campaign = new TestCampaign(server);
  const files = campaignFolder(campaign.id, { campaign: { title: 'Été' }, task: { corpus: undefined } });
  const cwd = folderWith({ 'campaign.yaml': latin1(files['campaign.yaml']), 'questions.tsv': QUESTIONS, c: CORPUS });
  const { env } = await server.admin.withToken();
  const command = (words: string) => palmares(words.split(' '), { cwd, env });
  expect(await command('campaign apply . --yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Saved by Excel on Windows? Choose windows-1252'),
  });
  expect((await command('campaign apply . --yes --encoding latin-1')).code).toBe(0);
  expect((await get(campaign.path)).title).toBe('Été');
  await command(`corpus upload c --campaign ${campaign.id} --task main --yes --encoding latin-9`);
  expect(await firstDocument(campaign)).toBe('5 €');
});

test('an offline command names the very option that cures each file', async () => {
  const cwd = folderWith({ q: QUESTIONS, r: latin1(RUN), c: latin1('id\ttext\nD3\tborn in Besançon\n') });
  expect((await palmares(['convert', 'q'], { cwd })).stderr).toContain('add --encoding windows-1252.');
  const command = 'check r --questions q --corpus c'.split(' ');
  for (const value of ['questions=windows-1252', 'corpus=windows-1252', 'windows-1252']) {
    expect((await palmares(command, { cwd })).stderr).toContain(`add --encoding ${value}.`);
    command.push('--encoding', value);
  }
  expect((await palmares(command, { cwd })).code).toBe(0);
});

test('runs whose encoding version 0.1.0 guessed are still quoted, downloaded and imported', async () => {
  const encoding = { 'a.tsv': 'windows-1252', 'b.tsv': 'utf-16le' };
  const campaign = await TestCampaign.create(server, {
    campaign: { encoding },
    task: { runs: Object.keys(encoding).map((file) => ({ team: 'imported', file })) },
    files: { 'a.tsv': latin1(RUN), 'b.tsv': Buffer.from(RUN, 'utf16le') },
  });
  const team = await campaign.join('participant', 'one');
  const repeated = latin1(`${RUN}Q4\t2\tD3\tné à Besançon\tborn in Besançon\n`);
  const { id } = await campaign.submit(team, 'c.tsv', repeated, { encoding: 'windows-1252' });
  await campaign.submit(team, 'd.tsv', RUN);

  await server.sql("UPDATE runs SET hints = CASE WHEN NOT imported THEN '{}'::jsonb END");
  const warning = { file: 'a.tsv', line: 2, column: null, severity: 'warning', code: 'legacy-encoding' };
  const problems = JSON.stringify([{ ...warning, message: { en: '', fr: '' } }]);
  await server.sql(`UPDATE runs SET problems = '${problems}' WHERE name = 'a'`);
  await server.sql(new RunEncodings1790000000019()['sql']);

  const report = await get(`${campaign.task}/runs/${id}`);
  expect(report.problems.find(({ line }) => line === 3).text).toContain('né à Besançon');
  const files = await downloadFolder(server.admin, campaign.id);
  const expected = {
    'tasks/main/runs/1-a.tsv': 'windows-1252',
    'tasks/main/runs/2-b.tsv': 'utf-16le',
    'tasks/main/runs/3-c.tsv': 'windows-1252',
  };
  expect(parse(String(files['campaign.yaml'])).encoding).toEqual(expected);
  const create = { id: 'copy', title: 'Copy', runs: true };
  expect((await sendFolder(server.admin, files, { create, confirm: true })).state).toBe('done');
  const copy = await downloadFolder(server.admin, 'copy');
  expect(parse(String(copy['campaign.yaml'])).encoding).toEqual(expected);
  const offline = await palmares(['compare', '--package', folderWith(copy)]);
  expect(offline).toMatchObject({ code: 0, stdout: expect.stringMatching(/\ba +b\b/) });
});
