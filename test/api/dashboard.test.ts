import { Readable } from 'node:stream';
import { describe, expect, test } from '@jest/globals';
import { zipFolder } from '../../src/formats/zip.js';
import { inSeconds, LOIRE, run, SEINE, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { eventually, ok } from '../support/client.js';
import { judged, judgedCampaign, second } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { readWorkbook } from '../support/workbook.js';

const server = useSharedServer();
const near = (value: number) => expect.closeTo(value, 4);
const answers = (question: string, count: number) =>
  Array.from({ length: count }, (_, n) => [question, n + 1, 'D1', `answer ${n + 1}`, 'The Loire']);
const cell = (campaign: TestCampaign, query: string, client = server.admin) =>
  client.get(`${campaign.task}/judging/confusion?unit=answer&${query}`);
const cellsOf = ({ cells }) => Object.fromEntries(cells.map(({ row, column, items }) => [`${row} ${column}`, items]));
const rowOf = ({ judges }, client) => judges.find(({ login }) => login === client.user.login);

describe('agreement', () => {
  const LABELS = { C: 'correct', I: 'incorrect', X: 'inexact', U: 'unsupported' };

  test('gives the reference figures overall, by pair and by question type', async () => {
    const items = [...answers('Q1', 5), ...answers('Q4', 5)];
    const labels = Object.entries({ a: 'CCCCIIIIXU', b: 'CCCXIIICXI', c: 'CCUCIIIIXU' }).flatMap(([judge, letters]) =>
      items.map(([question, , document, answer], n) => [
        question,
        'answer',
        document,
        answer,
        judge,
        LABELS[letters[n]],
      ]),
    );
    const task = { units: ['answer'], judging: { judges: 3 }, judgments: 'labels.tsv' };
    const table = tsv(['question', 'unit', 'document', 'answer', 'judge', 'label'], ...labels);
    const { campaign } = await judged(server, { one: run(...items) }, task, { 'labels.tsv': table });
    const { groups, judges, forecast } = await campaign.progress();
    const [a, b] = judges.map(({ id }) => id);

    expect(judges[0]).toMatchObject({ name: 'a', imported: true, removed: false, secondsPerItem: null });
    expect(judges[0].mix).toEqual({ correct: 4, incorrect: 4, inexact: 1, unsupported: 1 });
    expect(forecast).toEqual({ secondsPerLabel: null, hoursLeft: null, labelsPerDay: null, finishAt: null });
    // From scikit-learn for kappa, and from NLTK for alpha.
    expect(groups[0]).toMatchObject({ type: null, pair: null, items: 10, full: { alpha: near(0.6197) } });
    const pair = groups.find((group) => group.pair?.join() === [a, b].join());
    expect(pair).toMatchObject({ full: { kappa: near(0.5455), raw: 0.7 }, credited: { kappa: near(0.5833) } });
    // Of the 15 pairs of labels on each question, 11 are equal.
    expect(groups.filter(({ type }) => type)).toMatchObject([
      { type: 'factual', items: 5, full: { raw: near(11 / 15) } },
      { type: 'definition', items: 5, full: { raw: near(11 / 15) } },
    ]);

    for (const [group, sides] of [
      [groups[0], ''],
      [pair, `&first=${a}&second=${b}`],
    ]) {
      for (const { row, column, items: count } of group.cells) {
        expect((await ok(cell(campaign, `row=${row}&column=${column}${sides}`))).items).toHaveLength(count);
      }
    }
    const swapped = await ok(cell(campaign, `row=inexact&column=correct&first=${b}&second=${a}`));
    expect(swapped.items).toMatchObject([{ question: { id: 'Q1' }, answer: 'answer 4', state: 'disputed' }]);
    for (const bad of ['row=correct', 'row=maybe&column=correct', 'row=correct&column=correct&first=a']) {
      expect((await cell(campaign, bad)).status).toBe(400);
    }
  });

  test('an organizer who judges learns no label on an item that they have yet to label', async () => {
    const { campaign, judges } = await judged(
      server,
      { one: run(LOIRE) },
      { units: ['answer'], judging: { judges: 3 } },
    );
    const [one, two, me] = judges;
    await campaign.addRole(me, 'organizer');
    for (const judge of [one, two]) await campaign.judgeAll(judge, () => ({ label: 'inexact', comment: 'Too short' }));
    const progress = () => ok(me.get(`${campaign.task}/judging/progress`));
    const opened = () => ok(cell(campaign, 'row=inexact&column=inexact', me));

    expect(await progress()).toMatchObject({ groups: [], agreement: [] });
    expect(rowOf(await progress(), one)).toMatchObject({ labels: 1, mix: { inexact: 0 } });
    expect(await opened()).toMatchObject({ total: 0, withheld: 0, items: [] });
    expect(rowOf(await campaign.progress(), one).mix.inexact).toBe(1);

    await campaign.judgeAll(me, () => 'correct');
    expect((await opened()).items[0].labels).toContainEqual(expect.objectContaining({ comment: 'Too short' }));
    const late = await campaign.join('judge');
    await campaign.addRole(late, 'organizer');
    expect(await ok(cell(campaign, 'row=inexact&column=inexact', late))).toMatchObject({ withheld: 1, items: [] });
  });
});

describeWithData('nq301')('on nq301', () => {
  test('the matrix is the published table, less its duplicate row, and its cells open page by page', async () => {
    await palmares(['campaign', 'apply', sharedData('nq301/campaign')], server.admin);
    const campaign = new TestCampaign(server, 'nq301', 'open');
    const [overall] = (await campaign.progress()).groups;
    expect(overall).toMatchObject({ items: 1482, full: { kappa: expect.closeTo(0.734571, 6) } });
    expect(cellsOf(overall)).toEqual({
      'correct correct': 714 - 1,
      'correct incorrect': 109,
      'incorrect correct': 86,
      'incorrect incorrect': 574,
    });
    const items = [];
    for (const sides of ['row=correct&column=incorrect', 'row=incorrect&column=correct']) {
      for (let page = 1, pages = 1; page <= pages; page++) {
        const reply = await ok(cell(campaign, `${sides}&page=${page}`));
        pages = reply.pages;
        items.push(...reply.items);
      }
    }
    expect(new Set(items.map(({ id }) => id)).size).toBe(195);
    expect(items.filter(({ verdict, decision }) => decision && verdict === 'correct')).toHaveLength(95);
  });
});

test('the forecast and the depths count what is left, at the measured pace', async () => {
  const { campaign, judges } = await judged(server, { one: run(...answers('Q1', 5), ...answers('Q2', 20)) });
  const depths = async () => (await campaign.progress()).depths;
  expect(await campaign.progress()).toMatchObject({ labelsNeeded: 50, forecast: { hoursLeft: null, finishAt: null } });
  expect((await depths())[0]).toMatchObject({ depth: 1, itemsSaved: 4, labelsSaved: 8, hoursSaved: null });

  await campaign.judgeAll(judges[0], () => ({ label: 'incorrect', milliseconds: 36_000 }));
  const progress = await campaign.progress();
  expect(progress).toMatchObject({ labelsNeeded: 25, forecast: { hoursLeft: 0.25, labelsPerDay: 25 } });
  expect((Date.parse(progress.forecast.finishAt) - Date.now()) / 86_400_000).toBeCloseTo(1, 2);
  expect(rowOf(progress, judges[0])).toMatchObject({ labels: 25, secondsPerItem: 36 });
  expect(progress.depths).toMatchObject([
    { depth: 1, labelsNeeded: 21, itemsSaved: 4, labelsSaved: 4, hoursSaved: 0.04, widestRange: 0.5 },
    { depth: 2, labelsSaved: 3 },
    { depth: 3, labelsSaved: 2, widestRange: 0.25 },
    { depth: 4, labelsSaved: 1 },
    { depth: null, labelsNeeded: 25, labelsSaved: 0, widestRange: 0 },
  ]);

  await ok(server.admin.patch(`${campaign.task}/judging/controls`, { depth: 1 }));
  expect(await campaign.progress()).toMatchObject({ items: 21, labelsNeeded: 21, depths: progress.depths });
  expect(await campaign.judgeAll(judges[1], () => 'incorrect')).toHaveLength(21);
  expect(await campaign.score('one-run')).toMatchObject({ value: 0, upper: near(0.5 / 3) });
  expect((await ok(server.admin.get(`${campaign.path}/overview`))).tasks[0].next.event).toBe('publication');
});

test('items that wait for a specialist are counted', async () => {
  const task = { units: ['answer'], judging: { specialists: 1 } };
  const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) }, task);
  const waiting = async () => (await campaign.progress()).forSpecialists;
  expect(await waiting()).toEqual({ toJudge: 0, toAdjudicate: 0 });
  await campaign.judgeAll(judges[0], () => 'correct');
  expect(await waiting()).toEqual({ toJudge: 2, toAdjudicate: 0 });
  await ok(server.admin.patch(`${campaign.path}/people/${judges[1].user.id}`, { specialist: true }));
  await campaign.judgeAll(judges[1], ({ answer }) => (answer === 'Loire' ? 'correct' : 'incorrect'));
  expect(await waiting()).toEqual({ toJudge: 0, toAdjudicate: 1 });
  expect(rowOf(await campaign.progress(), judges[1]).specialist).toBe(true);
});

test('a judge leaves with 10 labels and 3 open items; then their labels are set aside', async () => {
  const { campaign, judges } = await judged(server, { one: run(...answers('Q1', 5), ...answers('Q2', 8)) });
  const [stays, leaves, replaces] = judges;
  const decide = ({ answer }) => (answer === 'answer 2' ? 'correct' : 'incorrect');
  await campaign.judgeAll(stays, decide);
  for (let question = 0; question < 2; question++) {
    const { items } = (await campaign.claim(leaves)).sheet;
    for (const item of items.slice(0, 5)) await ok(campaign.label(leaves, item, decide(item)));
  }
  expect(rowOf(await campaign.progress(), leaves)).toMatchObject({ labels: 10, held: 3, removed: false });

  async function exported() {
    const { bytes } = await server.admin.get(`${campaign.path}/folder`);
    const { folder } = await zipFolder({
      size: bytes.length,
      read: (start, end) => Readable.from([bytes.subarray(start, end)], { objectMode: false }),
    });
    const file = await folder.file('tasks/main/judgments.jsonl');
    const table = Buffer.concat(await (await file.open()).toArray()).toString();
    const workbook = await readWorkbook((await server.admin.get(`${campaign.path}/exports/workbook`)).bytes);
    const labels = table.split('\n').filter((line) => line.includes(`account:${leaves.user.login}"`)).length;
    return { labels, mrr: workbook['Ranking main'][0]['MRR (answers)'] };
  }

  await ok(server.admin.delete(`${campaign.path}/people/${leaves.user.id}`));
  let progress = await campaign.progress();
  expect(progress).toMatchObject({ items: 13, settled: 10, awaiting: 3, labelsNeeded: 3 });
  expect(rowOf(progress, leaves)).toMatchObject({ labels: 10, held: 0, removed: true, excluded: null });
  expect(progress.groups[0]).toMatchObject({ items: 10, full: { kappa: 1 } });
  expect(await exported()).toEqual({ labels: 10, mrr: near(0.5 / 3) });
  expect(await campaign.judgeAll(replaces, decide)).toHaveLength(3);

  const exclusion = `${campaign.task}/judging/judges/${rowOf(progress, leaves).id}/exclusion`;
  expect(await ok(server.admin.post(exclusion, { reason: 'Left early' }))).toEqual({ labels: 10 });
  progress = await campaign.progress();
  expect(progress).toMatchObject({ settled: 3, awaiting: 10, labelsNeeded: 10 });
  expect(rowOf(progress, leaves)).toMatchObject({ labels: 0, excluded: 'Left early' });
  expect(progress.groups[0].items).toBe(3);
  expect(await exported()).toEqual({ labels: 0, mrr: 0 });
  expect(await server.sql('SELECT FROM judgments WHERE judge_id = $1', [rowOf(progress, leaves).id])).toHaveLength(10);

  expect(await campaign.judgeAll(replaces, decide)).toHaveLength(10);
  expect(await campaign.progress()).toMatchObject({ settled: 13, labelsNeeded: 0 });
  expect(await exported()).toEqual({ labels: 0, mrr: near(0.5 / 3) });
});

test('the home page counts open appeals, and prompts for final results once no more can come', async () => {
  const { campaign, ours, ourRun, preliminary, publish } = await judgedCampaign(server);
  const home = async () => (await ok(server.admin.get(`${campaign.path}/overview`))).tasks[0];
  await preliminary();
  await ok(ours.post(`${campaign.task}/appeals`, { run: ourRun.id, question: 'Q1', rank: 1, reasons: 'It is right.' }));
  expect(await home()).toMatchObject({ next: { event: 'appeals' }, steps: [{ message: 'Open appeals: 1' }] });

  await preliminary({ appealsUntil: inSeconds(3) });
  const { steps } = await eventually(home, ({ next }) => next.event === 'final');
  expect(steps).toMatchObject([{ code: 'open-appeals', blocking: true }, { code: 'publish-final' }]);
  await ok(publish({ stage: 'final', despiteOpenAppeals: true }));
  expect(await home()).toMatchObject({ next: null, steps: [{ code: 'open-appeals' }] });
});
