import { expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { Client, eventually, ok } from '../support/client.js';
import { downloadFolder, sendFolder } from '../support/folders.js';
import { answerIn, partOf, says } from '../support/grading.js';
import { useServer } from '../support/server.js';
import { cuts, declines, hangs, refuses, useStandInModel } from '../support/stand-in-model.js';

const model = useStandInModel();
model.settings['PALMARES_JOB_SILENCE_SECONDS'] = '2';
const server = useServer({ env: model.settings });

const CITIES = ['Paris', 'Rome', 'Oslo', 'Bern', 'Riga'];
/** The last one is private. */
const QUESTIONS = tsv(
  ['id', 'type', 'text', 'answers', 'split'],
  ...CITIES.map((city, at) => [`Q${at + 1}`, 'factual', `Capital ${at + 1}?`, city, at < 4 ? 'public' : 'private']),
);
const runOf = (...answers: string[]) => tsv(['question', 'answer'], ...answers.map((one, at) => [`Q${at + 1}`, one]));
const isRight = (answer: string) => [...CITIES, 'Christiania'].includes(answer);
const sensible = (request) => says(isRight(answerIn(request)) ? 'correct' : 'incorrect');

function capitals(task: object = {}, answers?: string[]) {
  const runs = answers && [{ team: 'north', file: 'zebra.tsv' }];
  const files = { 'questions.tsv': QUESTIONS, 'zebra.tsv': runOf(...(answers ?? [])) };
  return TestCampaign.create(server, { task: { corpus: undefined, runs, ...task }, files });
}

const start = (campaign: TestCampaign, more: object = {}, client = server.admin) =>
  client.post(`${campaign.task}/grading`, { endpoint: 'local', model: 'small', confirm: true, ...more });
const statusOf = async (campaign: TestCampaign, purpose = 'pool') =>
  (await ok(server.admin.get(`${campaign.task}/grading`)))[purpose];
const ended = (campaign: TestCampaign, purpose = 'pool') =>
  eventually(
    () => statusOf(campaign, purpose),
    ({ state }) => state !== 'running',
  );
const asked = () => model.requests.map(answerIn).sort();
const untilAsked = (count: number) =>
  eventually(
    async () => model.requests.length,
    (length) => length >= count,
  );
const modelsOf = (campaign: TestCampaign) => ok(server.admin.get(`${campaign.task}/judging/models`));
const auditOf = async (campaign: TestCampaign) => (await server.admin.get(`${campaign.path}/audit-log`)).text;

async function labelsOf(campaign: TestCampaign) {
  const [{ id }] = await modelsOf(campaign);
  return (await server.admin.get(`${campaign.task}/judging/models/${id}/file`)).text;
}

test('the server grades once it is confirmed, once for two people, and later only what is new', async () => {
  const campaign = await capitals({}, ['Paris', 'Milan', 'Oslo']);
  await ok(server.admin.patch(campaign.task, { guidelines: 'Old names count.' }));
  const colleague = await campaign.join('organizer');
  const asking = await start(campaign, { confirm: false });
  expect(asking.body.code).toBe('needs-confirmation');
  expect(asking.body.consequences.join(' ')).toMatch(/the endpoint local \(127\.0\.0\.1:\d+\).*Estimate: 3 calls/);
  expect([model.requests, await statusOf(campaign)]).toEqual([[], null]);

  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  model.script = (request) => held.then(() => sensible(request));
  await Promise.all([ok(start(campaign)), ok(start(campaign, {}, colleague))]);
  expect((await start(campaign, { model: 'large' })).body.code).toBe('grading-under-way');
  release();
  expect(await ended(campaign)).toMatchObject({ state: 'done', items: 3, labelled: 3, calls: 3 });
  expect(asked()).toEqual(['Milan', 'Oslo', 'Paris']);
  expect(model.requests[0].text).toContain('Old names count.');
  expect(JSON.stringify(model.requests)).not.toMatch(/zebra|north/);
  expect(await labelsOf(campaign)).toMatch(/Milan.*incorrect.*It seems so/);
  expect((await auditOf(campaign)).match(/to the endpoint local/g)).toHaveLength(1);
  expect(await campaign.score('zebra')).toMatchObject({ value: 0, upper: 3 / 5 });

  expect((await start(campaign)).body.code).toBe('nothing-to-grade');
  await campaign.submit(await campaign.join('participant', 'south'), 'more.tsv', runOf('Paris', 'Rome'));
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({ items: 1, labelled: 1, calls: 1 });

  await ok(server.admin.patch(campaign.task, { guidelines: 'Old names do not count.' }));
  expect((await start(campaign, { confirm: false })).body.consequences.join(' ')).toMatch(/4 calls.*named small@/);
});

test('it stops at its cap, when asked to, and when the key is refused, and never pays twice', async () => {
  const campaign = await capitals({}, ['Paris', 'Milan', 'Oslo', 'Basel', 'Riga']);
  model.script = sensible;
  await ok(start(campaign, { maxCalls: 2 }));
  expect(await ended(campaign)).toMatchObject({ state: 'capped', labelled: 2, calls: 2 });

  model.answers(hangs);
  await ok(start(campaign));
  await untilAsked(5);
  expect((await ok(server.admin.post(`${campaign.task}/grading/stop`, {}))).pool.state).toBe('stopped');
  await eventually(
    () => statusOf(campaign),
    ({ calls }) => calls === 3,
  );

  model.answers(refuses(401));
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({ state: 'failed', failure: { en: expect.stringContaining('key') } });

  model.answers(cuts(says('correct')), declines, refuses(400));
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({ state: 'done', items: 3, labelled: 0, cut: 1, unusable: 1, failed: 1 });
  model.script = sensible;
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({ labelled: 1, cut: 1, unusable: 1, calls: 1 });
  expect(await modelsOf(campaign)).toMatchObject([{ name: 'small', labels: 3 }]);
});

test('after a kill it goes on by itself, within the same cap, and repeats only the call that was in flight', async () => {
  const campaign = await capitals({}, ['Paris', 'Milan', 'Oslo', 'Basel', 'Riga']);
  model.script = (request) => (answerIn(request) === 'Oslo' ? hangs : sensible(request));
  await ok(start(campaign, { maxCalls: 5 }));
  await eventually(
    () => statusOf(campaign),
    ({ calls }) => calls === 4,
  );
  await server.kill();
  model.script = sensible;
  await server.start();
  expect(await ended(campaign)).toMatchObject({ state: 'done', labelled: 5, calls: 5 });
  expect(asked()).toEqual(['Basel', 'Milan', 'Oslo', 'Oslo', 'Paris', 'Riga']);
});

test('the command grades a server’s task from this machine, with its documents and its practice set', async () => {
  const files = { 'one.tsv': run(LOIRE, SEINE.with(1, 2), ['Q3', 1, 'D3', 'yes', 'Victor Hugo was born in Besançon']) };
  const campaign = await TestCampaign.create(server, { task: { runs: [{ team: 'north', file: 'one.tsv' }] }, files });
  const { items } = await ok(server.admin.get(`${campaign.task}/judging/examples/candidates/Q1`));
  const example = { item: items.find(({ answer }) => answer === 'Seine').id, label: 'incorrect' };
  await ok(server.admin.post(`${campaign.task}/judging/examples/picked`, { ...example, explanation: 'Shorter.' }));
  model.script = (request) => says(partOf(request, 'Document').includes('Loire') ? 'correct' : 'unsupported');
  const args = ['grade', '--campaign', campaign.id, '--task', 'main', '--endpoint', model.url, '--model', 'mine'];
  const grade = (...more: string[]) =>
    palmares([...args, ...more], { env: { ...server.admin.env, XDG_CACHE_HOME: server.folder } });

  const unconfirmed = await grade();
  expect([unconfirmed.code, unconfirmed.stderr]).toEqual([1, expect.stringContaining(`endpoint ${model.url}`)]);
  expect([model.requests, await auditOf(campaign)]).toEqual([[], expect.not.stringContaining(model.url)]);

  expect((await grade('--yes', '--max-calls', '2')).code).toBe(1);
  expect(await modelsOf(campaign)).toMatchObject([{ name: 'mine', labels: 2 }]);
  expect(JSON.parse((await grade('--yes', '--json')).stdout)).toMatchObject({ labelled: 3, usage: { calls: 3 } });
  expect(await auditOf(campaign)).toContain(model.url);
  expect(await labelsOf(campaign)).toMatch(/Q3.*yes.*unsupported/);
  const untaught = model.requests.filter(({ text }) => !text.includes('Reason: Shorter.'));
  expect([model.requests.length, untaught.map(answerIn)]).toEqual([5, ['Seine']]);
  expect((await grade()).stderr).toContain('No item is left');

  const labels = [{ ...example, label: 'splendid' }];
  const wrong = await server.admin.post(`${campaign.task}/grading/labels`, { model: 'mine', prompt: 'x', labels });
  expect(wrong.body.code).toBe('wrong-label');
});

const rowsOf = ({ rows }) => rows.map(({ team, values, uppers = values }) => [team, values[0], uppers[0]]);

test('a model grades a live board, and people still judge the official runs alone', async () => {
  const leaderboard = { audience: 'public', grader: 'small' };
  const campaign = await capitals({ leaderboard, runs_per_team: 1, judging: { judges: 1 } });
  const board = () => ok(new Client(server.url).get(`/api/public/${campaign.id}/tasks/main/leaderboard`));
  const north = await campaign.join('participant', 'north');
  const south = await campaign.join('participant', 'south');
  model.script = sensible;
  const first = await campaign.submit(north, 'first.tsv', runOf('Paris', 'Milan', 'Christiania', 'Bern', 'Riga'));
  expect([rowsOf(await board()), model.requests]).toEqual([[['north', 0, 1]], []]);

  expect((await start(campaign, { purpose: 'board' })).body.code).toBe('cap-needed');
  expect((await start(campaign, { purpose: 'board', model: 'large', maxCalls: 6 })).status).toBe(409);
  await ok(start(campaign, { purpose: 'board', maxCalls: 6 }));
  await ended(campaign, 'board');
  await campaign.submit(north, 'second.tsv', runOf('Lyon', 'Milan'));
  expect(await ended(campaign, 'board')).toMatchObject({ state: 'done', calls: 5 });
  // The private question's answer is not sent.
  expect(asked()).toEqual(['Bern', 'Christiania', 'Lyon', 'Milan', 'Paris']);
  // Starting it again gives it no new allowance.
  await ok(start(campaign, { purpose: 'board', maxCalls: 6 }));
  await campaign.submit(south, 'third.tsv', runOf('Paris', 'Rome', 'Oslo'));
  expect(await ended(campaign, 'board')).toMatchObject({ state: 'capped', calls: 6 });
  const expected = [
    ['north', 3 / 4, 3 / 4],
    ['south', 2 / 4, 3 / 4],
  ];
  expect([rowsOf(await board()), (await board()).grader]).toEqual([expected, 'small']);
  const own = await ok(north.get(`${campaign.task}/leaderboard/own`));
  expect([own.grader, own.runs.map(({ values }) => values[0])]).toEqual(['small', [0, 3 / 4]]);
  const printed = await palmares(['leaderboard', campaign.id, '--task', 'main'], { env: server.admin.env });
  expect(printed.stdout).toContain('Graded by the model small');
  expect(await campaign.score('third')).toMatchObject({ value: 0, upper: 3 / 5 });

  await ok(north.put(`${campaign.task}/official-runs`, { runs: [first.id] }));
  await campaign.close();
  // A reinstated run is a trial for an instant, and must still reach the judges.
  const disqualification = `${campaign.task}/runs/${first.id}/disqualification`;
  await ok(server.admin.put(disqualification, { reason: 'By mistake.' }));
  await ok(server.admin.delete(disqualification));
  const judge = await campaign.join('judge');
  const seen = await campaign.judgeAll(judge, ({ answer }) => (CITIES.includes(answer) ? 'correct' : 'incorrect'));
  expect(seen.map(({ answer }) => answer).sort()).toEqual('Bern Christiania Milan Oslo Paris Riga Rome'.split(' '));
  expect(await campaign.score('first')).toMatchObject({ value: 3 / 5, upper: 3 / 5 });
  // No verdict shows on the board.
  expect(rowsOf(await board())).toEqual(expected);
  expect(await modelsOf(campaign)).toEqual([]);
  expect((await palmares(['verify', campaign.id], { env: server.admin.env })).code).toBe(0);

  const create = { id: `${campaign.id}-copy`, title: 'Copy', runs: true };
  await sendFolder(server.admin, await downloadFolder(server.admin, campaign.id), { create, confirm: true });
  const copy = new TestCampaign(server, create.id);
  expect((await ok(server.admin.get(`${copy.task}/leaderboard`))).grader).toBe('small');
  expect([await statusOf(copy, 'board'), model.requests.length]).toEqual([null, 6]);
});

test('beside a key, the board’s grader gets what the key does not accept, until it is taken away', async () => {
  const campaign = await capitals({ leaderboard: {}, judging: { key: 'only' } }, ['Paris', 'Milan', 'Christiania']);
  const board = async () => rowsOf(await ok(server.admin.get(`${campaign.task}/leaderboard`)));
  const name = (grader: string | null, confirm = true) =>
    server.admin.patch(campaign.task, { rules: { leaderboard: { grader } }, confirm });
  expect((await name('small', false)).body.code).toBe('needs-confirmation');
  await ok(name('small'));
  model.script = sensible;
  await ok(start(campaign, { purpose: 'board', maxTokens: 100_000 }));
  await ended(campaign, 'board');
  expect([asked(), await board()]).toEqual([['Christiania', 'Milan'], [['north', 2 / 4, 2 / 4]]]);
  expect(await campaign.score('zebra')).toMatchObject({ value: 1 / 5, upper: 1 / 5 });

  // A new key has that question graded again.
  model.answers(says('incorrect'));
  await ok(server.admin.patch(`${campaign.task}/questions/Q3`, { answers: ['Bergen'], confirm: true }));
  await ended(campaign, 'board');
  expect([model.requests.length, await board()]).toEqual([3, [['north', 1 / 4, 1 / 4]]]);

  await ok(name(null));
  await ok(name('small'));
  await campaign.submit(await campaign.join('participant', 'south'), 'run.tsv', runOf('Lyon'));
  expect([(await statusOf(campaign, 'board')).state, model.requests.length]).toEqual(['stopped', 3]);
});
