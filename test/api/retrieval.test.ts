import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { inSeconds, jsonLines, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { type Client, ok } from '../support/client.js';
import { importExample, importFolder } from '../support/examples.js';
import { downloadFolder, sendFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { asTrecEval, seededRankings, valuesIn } from '../support/rankings.js';
import { useSharedServer } from '../support/server.js';
import { describeWithTrecEval } from '../support/trec-eval.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip, unzipBytes } from '../support/zip.js';

const server = useSharedServer();
const folder = mkdtempSync(join(tmpdir(), 'palmares-retrieval-'));
afterAll(() => rmSync(folder, { recursive: true }));

const runsOf = async ({ path }: TestCampaign) => (await ok(server.admin.get(`${path}/results`))).tasks[0].runs;
const publish = ({ path }: TestCampaign, terms = {}) => server.admin.post(`${path}/publications`, terms);
const mapOf = (campaign: TestCampaign, run: string) => campaign.score(run, 'map', 'document');
const setDepth = ({ task }: TestCampaign, depth: number) =>
  ok(server.admin.patch(task, { rules: { settings: { depth } }, confirm: true }));

/** Returns the documents that came. */
async function gradeAll(campaign: TestCampaign, judge: Client, gradeOf: (document: string) => number) {
  const seen: string[] = [];
  for (let { sheet } = await campaign.claim(judge); sheet; { sheet } = await campaign.claim(judge)) {
    const items = sheet.items.filter(({ mine }) => !mine);
    const labels = items.map(({ id, read }) => ({ id: randomUUID(), item: id, grade: String(gradeOf(read)) }));
    await ok(judge.post(`${campaign.task}/judging/labels`, { labels }));
    seen.push(...items.map(({ read }) => read));
  }
  return seen.sort();
}

async function settleExample(campaign: TestCampaign) {
  const adjudicator = await campaign.join('adjudicator');
  const { items } = await ok(adjudicator.get(`${campaign.task}/adjudication/questions/T4`));
  const labels = [{ id: randomUUID(), item: items.find(({ read }) => read === 'garden-02').id, grade: '2' }];
  await ok(adjudicator.post(`${campaign.task}/adjudication/labels`, { labels }));
}

test('a ranking goes from an upload to a workbook and a package, and back', async () => {
  const campaign = await importExample(server, 'retrieval-demo');
  expect(campaign.problems).toEqual([]);
  const team = await campaign.join('participant', 'ours');
  expect(await campaign.submit(team, 'ours', 'T1 Q0 nowhere 1 1 x\n')).toMatchObject({ status: 'refused' });
  // Its first document is new to the pool. The last two are below the depth, and one of them has a verdict.
  const ranked = ['bread-04', 'bread-01', 'bread-03', 'pan-01', 'bread-02'];
  const content = ranked.map((id, at) => `T1 Q0 ${id} ${at + 1} ${9 - at} x\n`).join('');
  const run = await campaign.submit(team, 'ours', content, { shareable: 'true' });
  await campaign.close();
  expect(await mapOf(campaign, 'ours')).toMatchObject({ provisional: true });
  expect((await publish(campaign)).body.code).toBe('verdicts-missing');

  for (const judge of [await campaign.join('judge'), await campaign.join('judge')]) {
    expect(await gradeAll(campaign, judge, () => 0)).toEqual(['bread-04']);
  }
  await settleExample(campaign);
  // It has both relevant documents of one topic in four, at ranks 2 and 5.
  const map = expect.closeTo((1 / 2 + 2 / 5) / 2 / 4, 9);
  expect(await mapOf(campaign, 'ours')).toMatchObject({ value: map, provisional: false, judgedShare: 4 / 5 });

  await ok(publish(campaign, { anonymous: true, audience: 'public' }));
  const workbook = await readWorkbook((await team.get(`${campaign.path}/exports/workbook`)).bytes);
  expect(workbook['Ranking main'].find(({ Run }) => Run === 'ours').MAP).toEqual(map);
  const statistics = await ok(team.get(`/api/public/${campaign.id}/statistics?task=main`));
  expect(JSON.stringify(statistics)).toContain('"unit":"document","measure":"map","questions":4');
  const detail = await ok(team.get(`${campaign.path}/results/runs/${run.id}`));
  expect(detail.questions[0].responses.map(({ parts }) => parts[0]?.label)).toEqual(['0', '3', '0', undefined, '2']);
  expect(JSON.stringify([workbook, statistics, detail])).not.toMatch(/north|south|keywords|bike-01/);
  expect((await team.get(`${campaign.path}/exports/trec`)).status).toBe(409);

  const { bytes } = await server.admin.get(`${campaign.path}/exports/package?corpus=true`);
  const files = await unzip(bytes);
  expect(JSON.stringify(files)).not.toMatch(/north|south|keywords/);
  expect(files['tasks/main/qrels.txt']).toContain('T1 0 bread-04 0\nT1 0 bread-05 0\nT2 0 bike-01 3\n');
  const copy = await importFolder(server, await unzipBytes(bytes));
  const figures = async (one: TestCampaign) => (await runsOf(one)).map(({ scores }) => JSON.stringify(scores)).sort();
  expect(await figures(copy)).toEqual(await figures(campaign));
});

testWithAll('the pool follows its depth and its runs, and loses no grade', async () => {
  const campaign = await importExample(server, 'retrieval-demo');
  await campaign.close();
  await settleExample(campaign);
  const final = await runsOf(campaign);
  expect((await campaign.progress()).depths).toHaveLength(1);
  const control = await server.admin.patch(`${campaign.task}/judging/controls`, { depth: 1 });
  expect(control.body.code).toBe('depth-in-rules');

  await setDepth(campaign, 1);
  expect(await campaign.progress()).toMatchObject({ items: 10, settled: 10 });
  expect(await runsOf(campaign)).toEqual(final);
  await setDepth(campaign, 4);
  expect(await campaign.progress()).toMatchObject({ items: 19, settled: 17 });
  expect(await mapOf(campaign, 'hybrid')).toMatchObject({ provisional: true });

  // It alone gives the two documents that are new to the pool.
  const { id } = final.find(({ name }) => name === 'keywords');
  await ok(server.admin.put(`${campaign.task}/runs/${id}/disqualification`, { reason: 'Late' }));
  expect(await mapOf(campaign, 'hybrid')).toMatchObject({ provisional: false });
  await ok(publish(campaign));
});

testWithAll('a page lists the top and the relevant documents, and an imported verdict can be appealed', async () => {
  const ids = Array.from({ length: 40 }, (_, at) => `d${at + 1}`);
  const campaign = await TestCampaign.create(server, {
    task: { kind: 'retrieval', settings: { depth: 0 }, judgments: 'qrels.txt' },
    files: {
      'corpus.jsonl': jsonLines(...ids.map((id) => ({ id, text: `The text of ${id}.` }))),
      'questions.tsv': '1\tA topic\n',
      'qrels.txt': '1 0 d2 0\n1 0 d20 0\n1 0 d30 2\n',
    },
  });
  const team = await campaign.join('participant', 'ours');
  const run = await campaign.submit(team, 'ours', `question\tdocument\n${ids.map((id) => `1\t${id}\n`).join('')}`);
  await campaign.close();
  await ok(publish(campaign, { stage: 'preliminary', appealsUntil: inSeconds(600) }));
  const [{ responses }] = (await ok(team.get(`${campaign.path}/results/runs/${run.id}`))).questions;
  expect(responses.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 30]);

  const appeal = { run: run.id, question: '1', rank: 2, part: responses[1].parts[0].id, reasons: 'Look again.' };
  const route = `${campaign.task}/adjudication/appeals/${(await ok(team.post(`${campaign.task}/appeals`, appeal))).id}`;
  const adjudicator = await campaign.join('adjudicator');
  expect((await ok(adjudicator.get(route))).sheet).toMatchObject({
    documents: [{ id: 'd2' }],
    items: [{ read: 'd2' }],
  });
  await ok(adjudicator.post(`${route}/decision`, { outcome: 'changed', label: '1', reply: 'It helps.' }));
  expect((await mapOf(campaign, 'ours')).value).toBeCloseTo((1 / 2 + 2 / 30) / 2, 9);
});

testWithAll(
  'an external corpus is asked for the pool alone, and a folder keeps a grade that left the scale',
  async () => {
    const campaign = await TestCampaign.create(server, {
      task: {
        kind: 'retrieval',
        corpus: undefined,
        external_corpus: 'Elsewhere',
        settings: { depth: 2 },
        judging: { judges: 1 },
        runs: [{ team: 'ours', file: 'ours.run' }],
      },
      files: { 'questions.tsv': '1\tA topic\n', 'ours.run': '1 Q0 a 1 3 x\n1 Q0 b 2 2 x\n1 Q0 c 3 1 x\n' },
    });
    await campaign.close();
    const judge = await campaign.join('judge');
    expect(await gradeAll(campaign, judge, () => 0)).toEqual([]);
    const corpus = join(folder, 'corpus.jsonl');
    writeFileSync(corpus, jsonLines(...['a', 'b', 'c'].map((id) => ({ id, text: `The text of ${id}.` }))));
    await palmares(['corpus', 'upload', corpus, '--campaign', campaign.id, '--task', 'main'], server.admin);
    expect(await gradeAll(campaign, judge, (id) => (id === 'b' ? 3 : 0))).toEqual(['a', 'b']);

    await ok(
      server.admin.patch(campaign.task, { rules: { settings: { depth: 2, grades: ['No', 'Yes'] } }, confirm: true }),
    );
    expect(await sendFolder(server.admin, await downloadFolder(server.admin, campaign.id))).toMatchObject({
      state: 'done',
    });
    expect(await mapOf(campaign, 'ours')).toMatchObject({ value: 1 / 2, provisional: false });
  },
);

describeWithTrecEval()('against trec_eval', () => {
  testWithAll('a task without a corpus scores on uploaded qrels, and gives them back', async () => {
    const { questions, qrels, runs } = seededRankings(7, 3);
    const campaign = await TestCampaign.create(server, {
      task: {
        kind: 'retrieval',
        corpus: undefined,
        runs: runs.map((_, at) => ({ team: `t${at}`, file: `r${at}.run` })),
      },
      files: { 'questions.tsv': questions, ...Object.fromEntries(runs.map((text, at) => [`r${at}.run`, text])) },
    });
    await ok(server.admin.upload(`${campaign.task}/judging/file`, 'qrels.txt', qrels));
    await campaign.close();
    await ok(publish(campaign));

    const into = join(folder, campaign.id);
    expect((await palmares(['export', campaign.id, '--trec', into], server.admin)).code).toBe(0);
    const exported = (name: string) => readFileSync(join(into, `main.${name}`), 'utf8');
    expect(exported('qrels').split('\n').sort()).toEqual(qrels.split('\n').sort());
    const scored = await runsOf(campaign);
    for (const [at, text] of runs.entries()) {
      const values = valuesIn(scored.find(({ name }) => name === `r${at}`).scores);
      expect(values).toEqual(asTrecEval(folder, qrels, text));
      expect(values).toEqual(asTrecEval(folder, exported('qrels'), exported(`r${at}.run`)));
    }

    // A package scores a new run, and its folder brings back the grades that are off the scale.
    const { bytes } = await server.admin.get(`${campaign.path}/exports/package`);
    writeFileSync(join(folder, 'package.zip'), bytes);
    const { stdout } = await palmares([
      'score',
      join(into, 'main.r0.run'),
      '--package',
      join(folder, 'package.zip'),
      '--json',
    ]);
    expect(valuesIn(JSON.parse(stdout).scores)).toEqual(asTrecEval(folder, qrels, runs[0]));
  });

  testWithAll('judges’ grades on a pool give its measures on the exported files', async () => {
    const { questions, documents, runs } = seededRankings(8, 2);
    const campaign = await TestCampaign.create(server, {
      task: {
        kind: 'retrieval',
        judging: { judges: 1 },
        runs: runs.map((_, at) => ({ team: `t${at}`, file: `r${at}.run` })),
      },
      files: {
        'corpus.jsonl': jsonLines(...documents.map((id) => ({ id, text: `The text of ${id}.` }))),
        'questions.tsv': questions,
        ...Object.fromEntries(runs.map((text, at) => [`r${at}.run`, text])),
      },
    });
    await campaign.close();
    const seen = await gradeAll(campaign, await campaign.join('judge'), (id) =>
      Math.max(0, (Number(id.slice(1)) % 7) - 3),
    );
    const files = await unzip((await server.admin.get(`${campaign.path}/exports/trec`)).bytes);
    expect(files['main.qrels'].trim().split('\n')).toHaveLength(seen.length);
    for (const { name, scores } of await runsOf(campaign)) {
      expect(valuesIn(scores)).toEqual(asTrecEval(folder, files['main.qrels'], files[`main.${name}.run`]));
      expect(scores[0]).toMatchObject({ measure: 'ndcg@10', judgedShare: 1, provisional: false });
    }
  });
});
