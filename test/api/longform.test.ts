import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { inSeconds, jsonLines, type TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { exampleFiles, importExample, importFolder } from '../support/examples.js';
import { downloadFolder, writeFolder } from '../support/folders.js';
import { gradeAll } from '../support/grades.js';
import { testWithAll } from '../support/only-with-all.js';
import { REALSUMM_SCORES, realsummScoresIn } from '../support/realsumm.js';
import { onPostgres, useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { unzipBytes } from '../support/zip.js';

const server = useSharedServer();

async function rangeOf(campaign: TestCampaign, run: string, measure: string) {
  const { value, upper } = await campaign.score(run, measure);
  return [value, upper].map((figure) => +figure.toFixed(4));
}

const scoresOf = async ({ path }: TestCampaign) =>
  (await ok(server.admin.get(`${path}/results`))).tasks[0].runs.map(({ name, scores }) => ({ name, scores }));

const setSettings = (campaign: TestCampaign, settings: object) =>
  ok(server.admin.patch(campaign.task, { rules: { settings }, confirm: true }));

// The scores are worked out by hand from the example's files.
test('the example is judged blind, and a team has one nugget’s verdict changed', async () => {
  const campaign = await importExample(server, 'longform-demo');
  expect(await rangeOf(campaign, 'fluent', 'nuggets_vital_strict')).toEqual([0.1111, 0.4444]);
  expect(await rangeOf(campaign, 'fluent', 'citation_precision')).toEqual([0.3333, 0.8333]);

  const first = await campaign.join('judge');
  const { sheet } = await campaign.claim(first);
  expect(JSON.stringify(sheet)).not.toMatch(/grounded|fluent|terse|north|south|west/);
  // Three answers, and the three documents that they cite, each sent once.
  expect([sheet.question.id, sheet.items.length, sheet.documents.length]).toEqual(['L3', 3 * 5 + 7, 6]);
  const { within, statement } = sheet.items.find((item) =>
    item.statement.startsWith('Yellow and orange pigments that'),
  );
  expect(sheet.documents.find(({ id }) => id === within.text).text.slice(within.start, within.end)).toBe(statement);
  const offScale = { labels: [{ id: randomUUID(), item: sheet.items[0].id, grade: 'correct' }] };
  expect((await first.post(`${campaign.task}/judging/labels`, offScale)).body.code).toBe('wrong-label');
  for (const judge of [first, await campaign.join('judge')]) await gradeAll(campaign, judge, () => 'none');
  // The terse run's sentence on bread is also the grounded run's, and was judged for both.
  expect(await rangeOf(campaign, 'terse', 'citation_precision')).toEqual([0.6667, 0.6667]);

  await campaign.close();
  const terms = { stage: 'preliminary', appealsUntil: inSeconds(3600), despiteMissingVerdicts: true };
  await ok(server.admin.post(`${campaign.path}/publications`, terms));
  const team = await campaign.join('participant', 'west');
  const { id: run } = (await ok(team.get(`${campaign.path}/results`))).tasks[0].runs.find(({ own }) => own);
  const partsOn = async (place: number) =>
    (await ok(team.get(`${campaign.path}/results/runs/${run}`))).questions[place].responses[0].parts;
  expect((await partsOn(0)).map(({ label, appeal }) => [label, appeal])).toEqual([
    ['full', undefined],
    ...Array(4).fill(['none', 'possible']),
    ['full', undefined],
  ]);
  const appeal = { run, question: 'L3', rank: 1, part: (await partsOn(2))[1].id, reasons: 'It says so.' };
  const filed = await ok(team.post(`${campaign.task}/appeals`, appeal));
  expect(filed).toMatchObject({ scale: 'coverage', passage: 'The green chlorophyll breaks down.', contested: 'none' });
  expect((await team.post(`${campaign.task}/appeals`, appeal)).body.code).toBe('already-appealed');
  expect((await partsOn(2)).slice(0, 2).map((part) => part.appeal)).toEqual(['possible', 'waiting']);

  const adjudicator = await campaign.join('adjudicator');
  const ruling = { outcome: 'changed', label: 'full', reply: 'To fade is to break down.' };
  await ok(adjudicator.post(`${campaign.task}/adjudication/appeals/${filed.id}/decision`, ruling));
  expect(await rangeOf(campaign, 'terse', 'nuggets_vital_strict')).toEqual([0.3889, 0.3889]);
});

testWithAll('the pool follows the choice of citations, and no label is lost on the way', async () => {
  const campaign = await importExample(server, 'longform-demo');
  const before = await scoresOf(campaign);
  const { items, settled } = await campaign.progress();
  await setSettings(campaign, { citations: 'all' });
  // Two sentences have a second citation.
  expect(await campaign.progress()).toMatchObject({ items: items + 2, settled });
  await setSettings(campaign, { citations: 'none' });
  expect(await campaign.progress()).toMatchObject({ items: 3 * 3 * 5 });
  await setSettings(campaign, { citations: 'first' });
  expect(await campaign.progress()).toMatchObject({ items, settled });
  expect(await scoresOf(campaign)).toEqual(before);
  expect((await palmares(['verify', campaign.id], server.admin)).code).toBe(0);
});

testWithAll('judges read a run’s own copy of a document only if the organizer says so', async () => {
  const task = { corpus: undefined, runs: undefined, judgments: undefined };
  const campaign = await importExample(server, 'longform-demo', task);
  const responses = [{ text: 'The Moon does it.', citations: ['web-1'] }];
  const run = jsonLines({ metadata: { topic_id: 'L1' }, responses, documents: { 'web-1': 'Our own copy.' } });
  await campaign.submit(await campaign.join('participant', 'ours'), 'ours.jsonl', run);
  await campaign.close();
  const judge = await campaign.join('judge');
  expect(JSON.stringify(await campaign.claim(judge))).not.toContain('Our own copy');
  expect((await gradeAll(campaign, judge, () => 'full')).map(({ scale }) => scale)).toEqual(Array(5).fill('coverage'));
  await setSettings(campaign, { run_documents: 'shown' });
  expect(await gradeAll(campaign, judge, () => 'full')).toMatchObject([{ source: 'run', text: 'Our own copy.' }]);
});

testWithAll('a downloaded folder and a package give the same scores, and a package scores a new run', async () => {
  const campaign = await importExample(server, 'longform-demo');
  await gradeAll(campaign, await campaign.join('judge'), () => 'partial');
  await gradeAll(campaign, await campaign.join('judge'), () => 'partial');
  const copy = await importFolder(server, withoutVersion(await downloadFolder(server.admin, campaign.id)));
  expect(await scoresOf(copy)).toEqual(await scoresOf(campaign));

  await campaign.close();
  const { bytes } = await server.admin.get(`${campaign.path}/exports/package?task=main&confirm=true`);
  const files = await unzipBytes(bytes);
  expect(JSON.parse(String(files['tasks/main/judgments.jsonl']).split('\n')[0])).toHaveProperty('run');
  const cwd = await writeFolder(join(server.folder, 'reuse'), {
    'package.zip': bytes,
    'new.jsonl': jsonLines({
      question: 'L1',
      answer: [{ text: 'The Moon’s pull raises the tides.', citations: ['tide-1'] }, { text: 'Twice a day.' }],
    }),
  });
  const score = async (...options: string[]) => {
    const { stdout } = await palmares(['score', 'new.jsonl', '--package', 'package.zip', '--json', ...options], {
      cwd,
    });
    const figureOf = (run: string, measure: string) =>
      JSON.parse(stdout).scores.find((one) => one.run === run && one.measure === measure && one.subset === 'all');
    return { support: figureOf('new', 'citation_precision'), coverage: figureOf('new', 'nuggets_all') };
  };
  // Its first sentence was judged in the campaign. Its answer as a whole was not.
  expect(await score('--unjudged', 'todo.tsv')).toMatchObject({
    support: { value: 1 / 3, upper: 1 / 3 },
    coverage: { value: 0, upper: 1 / 3 },
  });
  const filled = (await readFile(join(cwd, 'todo.tsv'), 'utf8')).replaceAll('\t\n', '\tpartial\n');
  await writeFolder(cwd, { 'done.tsv': filled });
  expect((await score('--judgments', 'done.tsv')).coverage).toMatchObject({ value: 0.5 / 3, upper: 0.5 / 3 });
});

function withoutVersion(files) {
  return { ...files, 'campaign.yaml': String(files['campaign.yaml']).replace(/^version:.*\n/m, '') };
}

// On a busy machine, the embedded database can take over 90 seconds to import these judgments.
if (onPostgres) {
  describeWithData('realsumm')('REALSumm', () => {
    test('gives its publishers’ scores through the server', async () => {
      const names = Object.keys(REALSUMM_SCORES);
      const paths = ['questions.jsonl', 'nuggets.jsonl', 'judgments.tsv', ...names.map((name) => `runs/${name}.jsonl`)];
      const files = { 'campaign.yaml': (await exampleFiles('longform-demo'))['campaign.yaml'] };
      for (const path of paths) files[path] = await readFile(join(sharedData('realsumm'), path));
      const campaign = await importFolder(server, files, {
        corpus: undefined,
        guidelines: undefined,
        settings: { citations: 'none' },
        questions: 'questions.jsonl',
        nuggets: 'nuggets.jsonl',
        judging: { judges: 3, resolve: 'majority' },
        runs: names.map((name) => ({ team: name, file: `runs/${name}.jsonl` })),
      });
      const { stdout } = await palmares(['results', campaign.id, '--json'], server.admin);
      expect(realsummScoresIn(JSON.parse(stdout).scores)).toEqual(REALSUMM_SCORES);
    });
  });
}
