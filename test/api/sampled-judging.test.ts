import { createHash, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { inSeconds, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { Client, ok } from '../support/client.js';
import { downloadFolder, edited, sendFolder, writeFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { judgmentsOf, labelOf, NUMBERS, questionsOf, runOf, RUNS } from '../support/sampled.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzipBytes } from '../support/zip.js';

const server = useSharedServer();
const SEED = 'first-edition';

/** As docs/sampled-judging.md gives it. */
function orderOf(seed: string, numbers = NUMBERS) {
  const draw = (n: number) => createHash('sha256').update(`${seed}\nq${n}`).digest('hex');
  return numbers.toSorted((a, b) => (draw(a) < draw(b) ? -1 : 1));
}
const ORDER = orderOf(SEED);
const idAt = (place: number) => `q${ORDER[place]}`;

function folderOf(judged: number[], task: object = {}, files: object = {}) {
  const runs = ['alpha', 'beta'].map((team) => ({ team, file: `${team}.tsv` }));
  const own = { corpus: undefined, judging: { judges: 1 }, sample: { model: 'robot', seed: SEED } };
  return {
    task: { ...own, runs, judgments: 'judgments.tsv', ...task },
    files: {
      'questions.tsv': questionsOf(),
      'alpha.tsv': runOf('alpha'),
      'beta.tsv': runOf('beta'),
      'judgments.tsv': judgmentsOf(judged),
      ...files,
    },
  };
}

async function sampled(judged: number[], task: object = {}, files: object = {}) {
  const campaign = await TestCampaign.create(server, folderOf(judged, task, files));
  await campaign.close();
  const precision = async () => (await ok(server.admin.get(`${campaign.task}/judging/precision`))).sample;
  const claim = async (judge: Client, skip: string[] = []) =>
    (await ok(judge.post(`${campaign.task}/judging/claim`, { skip }))).sheet;
  const finish = ({ question, items }, judge: Client) => {
    const labels = items.map(({ id, answer }) => ({
      id: randomUUID(),
      item: id,
      label: labelOf(question.id, answer, 'y'),
    }));
    return ok(judge.post(`${campaign.task}/judging/labels`, { labels }));
  };
  return { campaign, precision, claim, finish };
}

/** What the command gives from loose files, where it is tested against the vector. */
async function offline(numbers: number[], ...options: string[]) {
  const files = { ...folderOf(numbers).files, 'sample.tsv': tsv(['question'], ...numbers.map((n) => [`q${n}`])) };
  const cwd = await writeFolder(join(server.folder, randomUUID()), files);
  const line = 'score alpha.tsv --questions questions.tsv --judgments judgments.tsv --sample sample.tsv --json';
  return mrrIn((await palmares([...line.split(' '), ...options], { cwd })).stdout);
}

function mrrIn(stdout: string) {
  const { sampled: own } = JSON.parse(stdout).scores.find(
    ({ measure, subset }) => measure === 'mrr' && subset === 'all',
  );
  return own && Object.fromEntries(Object.entries(own).map(([name, figure]) => [name, expect.closeTo(figure, 9)]));
}

test('judges get the random order, and only its settled start counts', async () => {
  const { campaign, precision, claim, finish } = await sampled([...ORDER.slice(0, 29), ORDER[45]]);
  const judge = await campaign.join('judge');
  expect((await campaign.score('alpha')).sampled).toBeUndefined();

  // The judge skips the thirtieth question, and finishes the next.
  const skipped = await claim(judge);
  const next = await claim(judge, [skipped.question.id]);
  expect([skipped.question.id, next.question.id]).toEqual([idAt(29), idAt(30)]);
  await finish(next, judge);
  const waiting = await precision();
  expect(waiting).toMatchObject({ questions: 29, total: 60, settledBeyond: 2, seed: SEED });
  expect(waiting.waiting[0]).toMatchObject({ id: idAt(29), awaiting: 4, heldBy: [{ name: judge.user.name }] });
  expect(waiting.steps.slice(0, 2)).toMatchObject([
    { questions: 29, margins: [null] },
    { questions: 30, labels: 4 },
  ]);

  await finish(await claim(judge), judge);
  expect((await campaign.score('alpha')).sampled).toEqual(await offline(ORDER.slice(0, 31), '--model', 'robot'));
  const outlook = await precision();
  const widths = await Promise.all(
    ['alpha', 'beta'].map(async (run) => {
      const { low, high } = (await campaign.score(run)).sampled;
      return (high - low) / 2;
    }),
  );
  expect(outlook.steps[0].margins).toEqual([expect.closeTo(Math.max(...widths), 9)]);
  expect(outlook.steps.at(-1)).toMatchObject({ questions: 60, labels: 28 * 4, margins: [0] });
  expect(JSON.stringify(outlook)).not.toMatch(/alpha|beta/);
  const { tasks } = await ok(judge.get(campaign.path));
  expect(tasks[0].rules.sample).toEqual({ model: 'robot' });
  expect(JSON.stringify(tasks)).not.toContain(SEED);
});

testWithAll('estimates are published as such, and a package and a folder give the same offline', async () => {
  const judged = ORDER.slice(0, 35);
  const { campaign } = await sampled([...judged, ORDER[50]]);
  const expected = await offline(judged, '--model', 'robot');
  await ok(server.admin.patch(`${campaign.task}/judging/controls`, { ended: true }));
  expect((await server.admin.get(`${campaign.path}/overview`)).text).toContain('with scores as estimates');
  const publish = (body: object) => server.admin.post(`${campaign.path}/publications`, { audience: 'public', ...body });
  expect((await publish({})).body.message).toContain('35 of its 60 questions');
  await ok(publish({ despiteMissingVerdicts: true }));

  const anyone = new Client(server.url);
  const [task] = (await ok(anyone.get(`/api/public/${campaign.id}/results`))).tasks;
  expect(task.sample).toMatchObject({ questions: 35, total: 60, model: 'robot', seed: SEED });
  expect(task.modelUse.join()).toContain('"robot"');
  const [alpha, beta] = task.runs;
  expect(alpha.scores[0]).toMatchObject({ measure: 'mrr', subset: 'all', sampled: expected });
  const [table] = (await ok(anyone.get(`/api/public/${campaign.id}/statistics?task=main`))).tables;
  expect(table).toMatchObject({ sampled: true, runs: [{ value: expected.estimate }, {}] });
  const pair = `${campaign.path}/results/comparison?task=main&view=published&a=${alpha.id}&b=${beta.id}`;
  expect((await ok(server.admin.get(pair))).tables[0].pairs).toEqual(table.pairs);

  expect((await palmares(['results', campaign.id], server.admin)).stdout).toMatch(/MRR, estimate[^]*35 of the 60/);
  const sheets = await readWorkbook((await server.admin.get(`${campaign.path}/exports/workbook?view=published`)).bytes);
  expect(sheets['Ranking main'][0]).toMatchObject({ Run: 'alpha', 'MRR (answers), estimate': expected.estimate });
  expect(JSON.stringify(sheets['About'])).toContain('35 of the 60');
  expect((await server.admin.get(`${campaign.path}/exports/table?format=latex`)).text).toMatch(
    /estimate[^]*35 of the 60/,
  );

  const files = await unzipBytes((await server.admin.get(`${campaign.path}/exports/package`)).bytes);
  expect(String(files['DATASHEET.md'])).toContain('35 of the 60');
  const folder = await downloadFolder(server.admin, campaign.id);
  for (const content of [files, folder]) {
    const cwd = await writeFolder(join(server.folder, randomUUID()), { ...content, 'again.tsv': runOf('alpha') });
    expect(mrrIn((await palmares(['score', 'again.tsv', '--package', '.', '--json'], { cwd })).stdout)).toEqual(
      expected,
    );
  }
  // A new system has no estimate until its items on the sample, and those alone, are judged.
  const cwd = await writeFolder(join(server.folder, randomUUID()), { ...files, 'new.tsv': runOf('gamma') });
  const { stdout } = await palmares('score new.tsv --package . --unjudged left.tsv --json'.split(' '), { cwd });
  expect([mrrIn(stdout), JSON.parse(stdout).unjudged]).toEqual([undefined, 35 * 2]);

  // The checks of reliability know the settled questions alone.
  const settled = [...judged, ORDER[50]];
  const mean = settled.reduce((total, n) => total + RUNS.alpha.y(n), 0) / settled.length;
  const checks = JSON.parse((await palmares('diagnose --package . --json'.split(' '), { cwd })).stdout);
  for (const [{ runs }] of [checks.reusability, checks.estimate_check]) {
    expect(runs[0].official).toBeCloseTo(mean, 9);
  }
  expect(JSON.parse(String(files['results.json'])).estimate_check[0].mean_error).toBeCloseTo(
    checks.estimate_check[0].mean_error,
  );
});

testWithAll('the order cannot be drawn again, by the settings or by a folder', async () => {
  const { campaign, precision } = await sampled(ORDER.slice(0, 35));
  const set = (sample: object | null, base: object | null) =>
    server.admin.patch(campaign.task, { rules: { sample }, base: { rules: { sample: base } } });
  await ok(set(null, { model: 'robot' }));
  expect([await precision(), (await campaign.score('alpha')).sampled]).toEqual([null, undefined]);
  await ok(set({ model: null }, null));
  expect((await set({ model: 'robot' }, null)).status).toBe(409);
  expect(await precision()).toMatchObject({ questions: 35, seed: SEED, model: null });
  expect((await campaign.score('alpha')).sampled).toEqual(await offline(ORDER.slice(0, 35)));
  expect((await server.admin.get(`${campaign.path}/results`)).text).toContain('Judging on a sample: no → yes');
  expect((await server.admin.patch(`${campaign.task}/judging/controls`, { depth: 1 })).body.code).toBe(
    'sample-does-not-fit',
  );

  const folder = await downloadFolder(server.admin, campaign.id);
  expect((await sendFolder(server.admin, folder)).state).toBe('done');
  expect(await precision()).toMatchObject({ questions: 35, model: null });
  const refused = await sendFolder(server.admin, edited(folder, 'campaign.yaml', SEED, 'another'));
  expect(JSON.stringify(refused)).toContain('sample-seed-fixed');

  const copy = new TestCampaign(server);
  await ok(
    server.admin.post('/api/campaigns', { id: copy.id, title: 'Next', start: { from: 'copy', campaign: campaign.id } }),
  );
  expect((await ok(server.admin.get(`${copy.task}/judging/precision`))).sample.seed).not.toBe(SEED);
});

testWithAll('the sample follows questions, runs and the model’s labels, and ends with the judging', async () => {
  const judged = ORDER.slice(0, 35);
  const files = { 'judgments.tsv': judgmentsOf(judged, judged) };
  const { campaign, precision, claim, finish } = await sampled(judged, {}, files);
  expect((await precision()).model).toEqual({ name: 'robot', labelled: 35, leftOut: true });
  expect((await campaign.score('alpha')).sampled).toEqual(await offline(judged));
  await ok(server.admin.upload(`${campaign.task}/judging/models/file`, 'robot.tsv', judgmentsOf([])));
  expect((await campaign.score('alpha')).sampled).toEqual(await offline(judged, '--model', 'robot'));

  const judge = await campaign.join('judge');
  const { bytes } = await judge.post(`${campaign.task}/judging/offline/workbook`, { questions: 3 });
  const reserved = new Set((await readWorkbook(bytes))['Items'].map((row) => row.Question.split('.')[0]));
  expect([...reserved]).toEqual([35, 36, 37].map(idAt));

  await ok(server.admin.patch(`${campaign.task}/questions/${idAt(3)}`, { withdrawn: 'Ambiguous', confirm: true }));
  expect(await precision()).toMatchObject({ questions: 34, total: 59 });

  // A late run gives a new answer to the eleventh question, which judges get before any other.
  const runs = ['alpha', 'beta', 'gamma'].map((team) => ({ team, file: `${team}.tsv` }));
  await campaign.apply(folderOf(judged, { runs }, { ...files, 'gamma.tsv': runOf('gamma', [ORDER[10]]) }));
  expect(await precision()).toMatchObject({ questions: 9, settledBeyond: 24 });
  const sheet = await claim(judge);
  expect(sheet.question.id).toBe(idAt(10));
  await finish(sheet, judge);
  expect((await campaign.score('gamma')).sampled).toMatchObject({ estimate: 0, questions: 34 });

  await campaign.judgeAll(judge, ({ answer }, { id }) => labelOf(id, answer, 'y'));
  const [task] = (await ok(server.admin.get(`${campaign.path}/results`))).tasks;
  expect([task.sample, task.runs[0].scores[0].sampled]).toEqual([undefined, undefined]);
  expect((await palmares(['verify', campaign.id], server.admin)).code).toBe(0);
});

testWithAll('with the model as second judge too, appeals, packages and publications keep their figures', async () => {
  // The second person labels only what the model contradicts, or the audit draws.
  const firstLabels = judgmentsOf(ORDER.slice(0, 32)).replaceAll('\t\tverdict', '\tjudge-1\tjudge');
  const judging = { second: 'robot', matching: 'loose' };
  const { campaign, precision, claim, finish } = await sampled([], { judging }, { 'judgments.tsv': firstLabels });
  const { admin } = server;
  const judge = await campaign.join('judge');
  const isInSample = ({ question }) => ORDER.indexOf(Number(question.id.slice(1))) < 32;
  for (let sheet = await claim(judge); isInSample(sheet); sheet = await claim(judge)) await finish(sheet, judge);
  expect((await precision()).questions).toBe(32);
  const before = await offline(ORDER.slice(0, 32), '--model', 'robot');
  expect((await campaign.score('alpha')).sampled).toEqual(before);

  const publish = (terms: object) =>
    ok(admin.post(`${campaign.path}/publications`, { despiteMissingVerdicts: true, ...terms }));
  await publish({ stage: 'preliminary', appealsUntil: inSeconds(3600) });
  const team = await campaign.join('participant', 'alpha');
  const published = async () => (await ok(team.get(`${campaign.path}/results`))).tasks[0];
  const run = (await published()).runs.find(({ own }) => own).id;
  const question = `q${ORDER.find((n) => RUNS.alpha.y(n) === 0 && RUNS.alpha.f(n) === 0)}`;
  const appeal = await ok(
    team.post(`${campaign.task}/appeals`, { run, question, rank: 1, part: 'answer', reasons: 'No.' }),
  );
  const decision = { outcome: 'changed', label: 'correct', reply: 'Yes.' };
  const adjudicator = await campaign.join('adjudicator');
  await ok(adjudicator.post(`${campaign.task}/adjudication/appeals/${appeal.id}/decision`, decision));
  await publish({ despiteOpenAppeals: true });
  const final = await published();
  const { sampled: after } = final.runs.find(({ own }) => own).scores[0];
  expect(after).not.toEqual(before);
  const files = await unzipBytes((await admin.get(`${campaign.path}/exports/package`)).bytes);
  const cwd = await writeFolder(join(server.folder, randomUUID()), { ...files, 'again.tsv': runOf('alpha') });
  expect(after).toEqual(mrrIn((await palmares('score again.tsv --package . --json'.split(' '), { cwd })).stdout));

  const rules = { judging: { second: null }, sample: { model: null } };
  await ok(admin.patch(campaign.task, { rules, confirm: true }));
  const [{ id }] = await ok(admin.get(`${campaign.task}/judging/models`));
  await ok(admin.delete(`${campaign.task}/judging/models/${id}`));
  expect(await published()).toEqual(final);
  expect((await admin.get(`${campaign.path}/exports/package`)).body.code).toBe('nothing-to-package');
  expect((await palmares(['verify', campaign.id], admin)).code).toBe(0);
});

testWithAll('a NIL that awaits a ruling holds the sample back', async () => {
  const nil = runOf('beta').replace(`${idAt(32)}\t1\tbeta 1`, `${idAt(32)}\t1\tNIL`);
  const noneCorrect = new RegExp(`^(${idAt(32)}\\t[^\\t]+\\t)correct`, 'gm');
  const judgments = judgmentsOf(ORDER.slice(0, 35)).replace(noneCorrect, '$1incorrect');
  const { precision } = await sampled([], {}, { 'beta.tsv': nil, 'judgments.tsv': judgments });
  const { questions, waiting } = await precision();
  expect([questions, waiting[0]]).toMatchObject([32, { id: idAt(32), needsRuling: true }]);
});
