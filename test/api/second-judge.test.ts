import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { voteOnAll } from '../support/ballots.js';
import { jsonLines, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { importFolder } from '../support/examples.js';
import { verificationFailure } from '../support/external-corpus.js';
import { downloadFolder, sendFolder, writeFolder } from '../support/folders.js';
import { gradeAll } from '../support/grades.js';
import { testWithAll } from '../support/only-with-all.js';
import {
  type Answer,
  answerOn,
  folderOf,
  importLabels,
  MODEL,
  modelTable,
  secondedCampaign,
  setJudging,
} from '../support/second-judge.js';
import { useSharedServer } from '../support/server.js';
import { editRows, readWorkbook } from '../support/workbook.js';
import { unzip } from '../support/zip.js';

const server = useSharedServer();
const folder = mkdtempSync(join(tmpdir(), 'palmares-second-'));
afterAll(() => rmSync(folder, { recursive: true }));

const answer = (question: string, word: string, label?: string, audited = false): Answer => ({
  question,
  answer: answerOn(question, word, audited),
  label,
});
const words = (items: { answer: string }[]) => items.map((item) => item.answer.split(' ')[0]).sort();
const judgesOf = (campaign: TestCampaign, count = 2) =>
  Promise.all(Array.from({ length: count }, () => campaign.join('judge')));
const resultsOf = async ({ path }: TestCampaign, query = '') =>
  (await ok(server.admin.get(`${path}/results${query}`))).tasks[0];

/** The first judge finds them all correct. */
const ANSWERS = [
  answer('Q1', 'agreed', 'correct'),
  answer('Q1', 'referred', 'correct'),
  answer('Q2', 'contradicted', 'incorrect'),
  answer('Q2', 'unlabelled'),
  answer('Q3', 'audited', 'correct', true),
  answer('Q3', 'checked', 'correct', true),
];

async function judgeAnswers() {
  const campaign = await secondedCampaign(server, ANSWERS);
  const [first, second] = await judgesOf(campaign);
  await campaign.judgeAll(first, (item) => ({ label: 'correct', referred: item.answer.startsWith('referred') }));
  const seen = await campaign.judgeAll(second, (item) => (item.answer.startsWith('audited') ? 'incorrect' : 'correct'));
  return { campaign, seen };
}

async function packageOf(campaign: TestCampaign) {
  const { bytes } = await server.admin.get(`${campaign.path}/exports/package`);
  const path = join(folder, `${campaign.id}.zip`);
  writeFileSync(path, bytes);
  return { path, files: await unzip(bytes) };
}

async function scoreOffline(...args: string[]) {
  const { stdout, stderr } = await palmares(['score', ...args, '--json']);
  expect(stdout || stderr).toContain('"scores"');
  return JSON.parse(stdout).scores;
}

test('a second person gets only what the model does not confirm, and the audit', async () => {
  const { campaign, seen } = await judgeAnswers();
  expect(words(seen)).toEqual(['audited', 'checked', 'contradicted', 'referred', 'unlabelled']);
  // The interval is SciPy's, for 1 of 2.
  const rate = { value: 0.5, low: expect.closeTo(0.094531, 5), high: expect.closeTo(0.905469, 5) };
  expect(await campaign.progress()).toMatchObject({
    settled: 4,
    disputed: 2,
    labelsNeeded: 0,
    second: { model: MODEL, verdicts: 1, audit: { items: 2, differing: 1, rate } },
  });
  expect(await campaign.score('zebra')).toMatchObject({ value: expect.closeTo(2.5 / 3), upper: 1 });
});

testWithAll('results, workbooks and packages say so, and a publication outlasts the model’s labels', async () => {
  const { campaign } = await judgeAnswers();
  const { admin } = server;
  await ok(admin.post(`${campaign.path}/publications`, { anonymous: false, despiteMissingVerdicts: true }));
  const audit = '1 of 2: 50.0% (95% interval: 9.5% to 90.5%)';
  expect((await palmares(['results', campaign.id], admin)).stdout).toContain(audit);
  const { path, files } = await packageOf(campaign);
  expect(files['DATASHEET.md']).toContain('1 of 2');
  expect(files['tasks/main/verdicts.jsonl'].match(/"source":"model"/g)).toHaveLength(1);

  await writeFolder(join(folder, 'unpacked'), files);
  const inTask = (name: string) => join(folder, 'unpacked/tasks/main', name);
  const run = inTask('runs/zebra.jsonl');
  const loose = [run, '--questions', inTask('questions.jsonl'), '--judgments', inTask('judgments.jsonl')];
  const same = { measure: 'mrr', value: expect.closeTo(2.5 / 3), upper: 1 };
  expect((await scoreOffline(run, '--package', path))[0]).toMatchObject(same);
  expect((await scoreOffline(...loose, '--second', MODEL, '--xlsx', join(folder, 'offline.xlsx')))[0]).toMatchObject(
    same,
  );
  expect((await palmares(['score', ...loose, '--second', MODEL])).stderr).toContain(audit);
  expect((await scoreOffline(...loose))[0].value).toBeCloseTo(1.5 / 3);
  expect(await palmares(['score', ...loose, '--second', 'other'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(MODEL),
  });
  expect((await (await importFolder(server, files)).progress()).second).toEqual((await campaign.progress()).second);
  expect(await sendFolder(admin, await downloadFolder(admin, campaign.id))).toMatchObject({ changes: [] });

  await importLabels(campaign, modelTable([{ ...ANSWERS[0], label: 'incorrect' }]));
  expect(await campaign.progress()).toMatchObject({ awaiting: 1, second: { verdicts: 0 } });
  expect((await resultsOf(campaign)).modelUse.join()).not.toContain('no random sample');
  expect((await setJudging(campaign, { second: null }, false)).text).toContain('has final results');
  await ok(setJudging(campaign, { second: null }));
  expect((await resultsOf(campaign)).modelUse.join()).not.toContain(MODEL);
  expect((await palmares(['results', campaign.id], admin)).stdout).not.toContain('model');

  const published = await resultsOf(campaign, '?publication=1');
  expect(published.modelUse).toEqual([
    expect.stringMatching(/grader-7b.*: 1\./),
    expect.stringContaining(audit),
    expect.stringContaining('no random sample'),
  ]);
  const grounds = `${campaign.path}/results/runs/${published.runs[0].id}/judgments?question=Q1&publication=1`;
  expect((await ok(admin.get(grounds))).verdicts[0]).toMatchObject({
    label: 'correct',
    source: 'model',
    judgments: [{ role: 'judge', seconded: true }],
  });
  const sheets = await readWorkbook((await admin.get(`${campaign.path}/exports/workbook?publication=1`)).bytes);
  expect(JSON.stringify(sheets['Judgments main']).match(/one judge and a model/g)).toHaveLength(1);
  expect(JSON.stringify(sheets)).toContain(audit);
});

testWithAll('a first judge gets the same replies whether or not the model agrees', async () => {
  async function repliesUnder(label: string) {
    const answers = ['Q1', 'Q2'].flatMap((id) => [answer(id, 'one', label), answer(id, 'two', label)]);
    const campaign = await secondedCampaign(server, answers);
    const judge = await campaign.join('judge');
    const replies = [];
    const note = async (reply) => replies.push(await ok(reply), await ok(judge.get(`${campaign.task}/judging`)));
    for (
      let claim = await campaign.claim(judge);
      replies.push(claim) && claim.sheet;
      claim = await campaign.claim(judge)
    ) {
      const [one, two] = claim.sheet.items;
      const labels = [one, one, one, two].map((item, at) => ({ item, label: at === 1 ? null : 'correct' }));
      for (const [at, { item, label: given }] of labels.entries()) {
        await note(campaign.label(judge, item, given, { sequence: at + 1 }));
        // The counts are read in another way once they are up to date.
        await campaign.progress();
        await note(judge.get(`${campaign.task}/judging/questions/${claim.sheet.question.id}`));
      }
    }
    const { settled } = await campaign.progress();
    return { settled, text: JSON.stringify(replies).replace(/[0-9a-f-]{36}/g, 'ID') };
  }
  const agreeing = await repliesUnder('correct');
  const differing = await repliesUnder('incorrect');
  expect([agreeing.settled, differing.settled]).toEqual([4, 0]);
  expect(agreeing.text).toBe(differing.text);
  expect(agreeing.text).not.toMatch(/secret|grader/);
});

testWithAll('nobody gets an item while its first judge has it, and a label that comes late still counts', async () => {
  const answers = ['Q1', 'Q2', 'Q3'].flatMap((id) => [answer(id, 'one', 'correct'), answer(id, 'two', 'correct')]);
  const campaign = await secondedCampaign(server, answers);
  const [first, away, other] = await judgesOf(campaign, 3);
  const { admin } = server;
  const offline = `${campaign.task}/judging/offline`;
  const { sheet } = await campaign.claim(first);
  const workbook = (await away.post(`${offline}/workbook`, { questions: 1 })).bytes;
  expect((await readWorkbook(workbook))['Items'].map((row) => row.Question.slice(0, 2))).toEqual(['Q2', 'Q2']);

  // One item of Q1 now needs a second person, who is spared reading the question twice.
  await ok(campaign.label(first, sheet.items[0], 'incorrect'));
  expect((await campaign.claim(other)).sheet.question.id).toBe('Q3');
  expect(words(await campaign.judgeAll(other, () => 'correct'))).toEqual(['one', 'one', 'two']);
  expect((await campaign.claim(other)).state).toBe('held');

  for (const { id } of (await campaign.progress()).judges) {
    await ok(admin.delete(`${campaign.task}/judging/judges/${id}/leases`));
  }
  await campaign.judgeAll(other, () => 'correct');
  expect(await campaign.progress()).toMatchObject({ settled: 5, disputed: 1, second: { verdicts: 5 } });
  expect((await campaign.claim(away)).state).toBe('done');

  const filled = await editRows(workbook, 'Items', (rows) => rows.map((row) => ({ ...row, Label: 'incorrect' })));
  expect(await ok(away.upload(`${offline}/labels`, 'filled.xlsx', filled))).toMatchObject({ saved: 2, uncounted: 0 });
  await ok(admin.patch(`${campaign.task}/judging/controls`, { ended: true }));
  await ok(campaign.label(first, sheet.items[1], 'incorrect'));
  await ok(admin.patch(`${campaign.task}/judging/controls`, { ended: false }));
  expect(await campaign.progress()).toMatchObject({ settled: 2, disputed: 4, second: { verdicts: 2 } });
});

testWithAll('the labels still needed allow for those that the model will spare', async () => {
  const ids = Array.from({ length: 8 }, (_, at) => `Q${at + 1}`);
  const answers = ids.flatMap((id) => [
    ...['a', 'b', 'c'].map((word) => answer(id, word, 'correct')),
    answer(id, 'd', 'incorrect'),
    answer(id, 'e'),
  ]);
  const campaign = await secondedCampaign(server, answers);
  const judge = await campaign.join('judge');
  expect((await campaign.progress()).labelsNeeded).toBe(80);
  for (let done = 0; done < 5; done++) {
    const { items } = (await campaign.claim(judge)).sheet;
    const labels = items.map(({ id }) => ({ id: randomUUID(), item: id, label: 'correct' }));
    await ok(judge.post(`${campaign.task}/judging/labels`, { labels }));
  }
  // Five questions lack two second labels each, and three will take as many, with their five first ones.
  expect((await campaign.progress()).labelsNeeded).toBe(5 * 2 + 3 * 7);
});

testWithAll('a list’s classes come from people', async () => {
  const answers = ['usa', 'america', 'canada'].map((word) => ({ ...answer('L1', word, 'correct'), class: 'all one' }));
  const campaign = await secondedCampaign(server, answers);
  const [first, second] = await judgesOf(campaign);
  await campaign.judgeAll(first, (item) => ({
    label: 'correct',
    class: item.answer.startsWith('canada') ? 'ca' : 'us',
  }));
  expect((await campaign.claim(second)).state).toBe('done');
  expect(await campaign.progress()).toMatchObject({ settled: 3, second: { verdicts: 3 } });
  // Two classes, first met at ranks 1 and 3.
  expect((await campaign.score('zebra', 'niap')).value).toBeCloseTo((1 + 2 / 3) / 2);
});

/** The audit draws the ballots of Q22. */
const PROMPTS = ['Q22', ...Array.from({ length: 14 }, (_, at) => `Q${at + 1}`)];
const OTHER_TYPES = [
  {
    task: { kind: 'rating' },
    row: (label: string) => ({ criterion: 'quality', label }),
    labels: ['4', '2'],
    judge: (campaign, judge) => gradeAll(campaign, judge, () => '4'),
  },
  {
    task: { kind: 'text', settings: { failure_tags: ['slip', 'guess'] } },
    row: (tag: string) => ({ tag }),
    labels: ['slip', 'guess'],
    judge: (campaign, judge) => voteOnAll(campaign, judge, () => 'slip'),
  },
];

for (const { task, row, labels, judge } of OTHER_TYPES) {
  testWithAll(`in a task of the kind ${task.kind}, the server and the package agree on every verdict`, async () => {
    const ofModel = PROMPTS.map((question, at) => ({
      question,
      run: 'zebra',
      ...row(labels[Number(at >= 1 && at <= 3)]),
    }));
    const runs = [{ team: 'north', file: 'zebra.tsv' }];
    const campaign = await TestCampaign.create(server, {
      task: { ...task, corpus: undefined, runs, judging: { judges: 2, second: MODEL }, judgments: 'model.jsonl' },
      files: {
        'questions.tsv': tsv(['id', 'text', 'answers'], ...PROMPTS.map((id) => [id, `${id}?`, 'right'])),
        'zebra.tsv': tsv(['question', 'answer'], ...PROMPTS.map((id) => [id, 'Wrong.'])),
        'model.jsonl': jsonLines(...ofModel.map((one) => ({ ...one, role: 'model', judge: MODEL }))),
      },
    });
    await campaign.close();
    const [first, second] = await judgesOf(campaign);
    expect(await judge(campaign, first)).toHaveLength(15);
    const doubled = (await judge(campaign, second)).length;
    const progress = await campaign.progress();
    expect(progress).toMatchObject({ settled: 15, second: { verdicts: 15 - doubled, audit: { items: doubled - 3 } } });
    expect(progress.second.audit.items).toBeGreaterThan(0);
    expect(await verificationFailure(campaign)).toBeNull();

    await ok(server.admin.post(`${campaign.path}/publications`, { anonymous: true }));
    const { files } = await packageOf(campaign);
    expect(files['tasks/main/verdicts.jsonl'].match(/"source":"model"/g)).toHaveLength(15 - doubled);
    expect(await (await importFolder(server, files)).progress()).toMatchObject({
      settled: 15,
      second: progress.second,
    });
  });
}

testWithAll('rules that leave the model no second judge’s place are refused by name', async () => {
  const campaign = await secondedCampaign(server, ANSWERS);
  const refusals = [
    [{ judges: 3 }, 'second-of-two'],
    [{ specialists: 1 }, 'second-with-specialist'],
    [{ key: 'only' }, 'second-without-judges'],
  ] as const;
  for (const [judging, code] of refusals) expect((await setJudging(campaign, judging)).body.code).toBe(code);
  const pairwise = { kind: 'pairwise', corpus: undefined, judging: { judges: 2, second_look: MODEL } };
  const job = await new TestCampaign(server).apply({ task: pairwise });
  expect(JSON.stringify(job)).toMatch(/second-without-verdicts.*second_look/);
  expect(await campaign.apply(folderOf(ANSWERS, { second: MODEL, specialists: 2 }))).toMatchObject({ state: 'done' });
  expect((await campaign.claim(await campaign.join('judge'))).state).toBe('done');
});

testWithAll('a second look hides which verdicts the model contradicts, until the adjudicator has decided', async () => {
  const answers = ['Q1', 'Q2'].flatMap((id) => [
    answer(id, 'contradicted', 'incorrect'),
    ...['a', 'b', 'c'].map((word) => answer(id, word, 'correct')),
    answer(id, 'unlabelled'),
  ]);
  const campaign = await secondedCampaign(server, answers, { judges: 1 });
  const items = await campaign.judgeAll(await campaign.join('judge'), () => 'correct');
  const adjudicator = await campaign.join('adjudicator');
  const colleague = await campaign.join('adjudicator');
  const look = `${campaign.task}/adjudication/second-look`;
  expect((await adjudicator.get(look)).body.code).toBe('no-second-look');
  await ok(setJudging(campaign, { secondLook: MODEL }));

  const list = await ok(adjudicator.get(look));
  const isContradicted = ({ id }) => items.find((item) => item.id === id).answer.startsWith('contradicted');
  expect([list.total, list.items.filter(isContradicted).length]).toEqual([4, 2]);
  expect(new Set(list.items.map(({ check, id, question, ...rest }) => JSON.stringify(rest))).size).toBe(1);
  const view = await adjudicator.get(`${campaign.task}/adjudication/questions/Q1`);
  expect(JSON.stringify([list, view.body])).not.toMatch(/secret|incorrect/);
  for (const { id } of items) expect((await adjudicator.get(`${look}/${id}`)).body.code).toBe('decide-first');

  const wrong = list.items.find(isContradicted);
  const right = list.items.find((one) => !isContradicted(one));
  await ok(campaign.label(adjudicator, wrong, 'inexact', { comment: 'Too vague.' }, 'adjudication'));
  await ok(adjudicator.put(`${campaign.task}/adjudication/checks/${right.check}`));
  const reason = expect.stringContaining('secret reason on contradicted');
  expect(await ok(adjudicator.get(`${look}/${wrong.id}`))).toMatchObject({ model: MODEL, label: 'incorrect', reason });
  expect(await ok(adjudicator.get(`${look}/${right.id}`))).toMatchObject({ label: 'correct' });

  const after = (await ok(colleague.get(look))).items;
  expect(after.map(({ outcome }) => outcome).sort()).toEqual(['confirmed', 'open', 'open', 'overruled']);
  for (const { id } of after) expect((await colleague.get(`${look}/${id}`)).body.code).toBe('decide-first');
  expect((await resultsOf(campaign)).modelUse).toEqual([expect.stringContaining('offered to an adjudicator')]);
});
