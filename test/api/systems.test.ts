import { expect, test } from '@jest/globals';
import { jsonLines, TestCampaign, tsv, zip } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { eventually, ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { downloadFolder, edited, sendFolder } from '../support/folders.js';
import { useServer } from '../support/server.js';
import { embeds, hangs, refuses, type SeenRequest, useStandInModel } from '../support/stand-in-model.js';
import { unzipBytes } from '../support/zip.js';

const model = useStandInModel();
model.settings['PALMARES_JOB_SILENCE_SECONDS'] = '2';
const server = useServer({ env: model.settings });

const CAPITALS = { France: 'Paris', Italy: 'Rome', Norway: 'Oslo', Latvia: 'Riga' };
const COUNTRIES = Object.keys(CAPITALS);
const FILES = {
  'questions.tsv': tsv(
    ['id', 'type', 'text', 'answers'],
    ...COUNTRIES.map((land) => [land, 'factual', `Which city governs ${land}?`, `${CAPITALS[land]}|secret-key`]),
  ),
  'corpus.jsonl': jsonLines(
    ...COUNTRIES.map((land) => ({ id: `on-${land}`, text: `${CAPITALS[land]} is in ${land}.` })),
  ),
};

const countryIn = ({ text }: SeenRequest) => /governs (\w+)/.exec(text)?.[1];
const asked = () => model.requests.map(countryIn).sort();
/** It is wrong about Italy. */
const sensible = (request: SeenRequest) => (countryIn(request) === 'Italy' ? 'Milan' : CAPITALS[countryIn(request)]);
const stuckOnNorway = (request: SeenRequest) => (countryIn(request) === 'Norway' ? hangs : sensible(request));

const capitals = (task: object = {}) => TestCampaign.create(server, { task, files: FILES });
const start = (campaign: TestCampaign, more: object = {}, client = server.admin) =>
  client.post(`${campaign.task}/systems`, {
    system: 'closed-book',
    endpoint: 'local',
    model: 'small',
    confirm: true,
    ...more,
  });
const latestOf = async (campaign: TestCampaign) => (await ok(server.admin.get(`${campaign.task}/systems`))).latest;
const until = (campaign: TestCampaign, holds: (latest) => boolean) => eventually(() => latestOf(campaign), holds);
const ended = (campaign: TestCampaign) => until(campaign, ({ state }) => state !== 'running');
const runsOf = (campaign: TestCampaign) => ok(server.admin.get(`${campaign.task}/runs`));
const pageOf = (campaign: TestCampaign, run: string, client = server.admin) =>
  client.get(`${campaign.path}/results/runs/${run}?task=main`);
const traceIn = ({ questions }) => JSON.parse(questions[0].responses[0].extras.trace);

test('two organizers confirm, and it runs once, into a baseline whose trace no judge and no team gets', async () => {
  const campaign = await capitals({ judging: { judges: 1 }, units: ['answer'] });
  const colleague = await campaign.join('organizer');
  const unconfirmed = await start(campaign, { system: 'rag', confirm: false, maxCalls: 9 });
  expect(unconfirmed.body.consequences).toEqual([
    expect.stringContaining(`sends the questions and documents to the endpoint local (${new URL(model.url).host})`),
    expect.stringMatching(/^Estimate: 4 calls/),
    'It stops at: 9 calls.',
    'It makes the baseline run "rag-small".',
    expect.stringContaining('judges’ work'),
  ]);
  expect([model.requests, await latestOf(campaign)]).toEqual([[], null]);

  let resolve: () => void;
  const bothStarted = new Promise<void>((done) => (resolve = done));
  model.script = (request) => bothStarted.then(() => sensible(request));
  // The second spells out a default.
  const starts = await Promise.all([
    ok(start(campaign, { system: 'rag' })),
    ok(start(campaign, { system: 'rag', settings: { passages: '05' } }, colleague)),
  ]);
  expect(starts[0].id).toBe(starts[1].id);
  expect((await start(campaign, { model: 'large' })).body.code).toBe('system-under-way');
  resolve();
  const { runs, ...done } = await ended(campaign);
  const inputTokens = model.requests.flatMap(({ text }) => text.split(/\s+/)).length;
  expect(done).toMatchObject({ state: 'done', done: 4, total: 4, usage: { calls: 4, inputTokens, outputTokens: 4 } });
  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain('secret-key');
  expect(await runsOf(campaign)).toMatchObject([
    { id: runs[0].id, name: 'rag-small', standing: 'baseline', description: expect.stringContaining('Used: 4 calls') },
  ]);
  const log = (await server.admin.get(`${campaign.path}/audit-log`)).text;
  expect(log.match(/Sent the questions and documents to the endpoint local/g)).toHaveLength(1);

  const trace = traceIn(await ok(pageOf(campaign, runs[0].id)));
  expect(trace).toMatchObject([
    { kind: 'passage', document: 'on-France', text: 'Paris is in France.' },
    { kind: 'reply', text: 'Paris' },
  ]);
  await campaign.close();
  const judge = await campaign.join('judge');
  const team = await campaign.join('participant', 'red');
  expect(JSON.stringify(await campaign.claim(judge))).not.toMatch(/trace|reply|rag-small/);
  await campaign.judgeAll(judge, ({ answer }) => (answer === 'Milan' ? 'incorrect' : 'correct'));
  expect((await campaign.score('rag-small')).value).toBe(0.75);
  await ok(server.admin.post(`${campaign.path}/publications`, { audience: 'participants', stage: 'final' }));
  for (const client of [judge, team]) expect([403, 404]).toContain((await pageOf(campaign, runs[0].id, client)).status);

  const copy = new TestCampaign(server);
  const folder = edited(await downloadFolder(server.admin, campaign.id), 'campaign.yaml', campaign.id, copy.id);
  await sendFolder(server.admin, folder, { confirm: true });
  expect(traceIn(await ok(pageOf(copy, (await runsOf(copy))[0].id)))).toEqual(trace);
  const packaged = async (query: string) => {
    const { bytes } = await server.admin.get(`${campaign.path}/exports/package?confirm=true&${query}`);
    const [, file] = Object.entries(await unzipBytes(bytes)).find(([path]) => /runs\/.*rag-small/.test(path));
    return JSON.parse(JSON.parse(file.toString().split('\n')[0]).trace);
  };
  expect(await packaged('corpus=true')).toEqual(trace);
  expect(await packaged('corpus=false')).toEqual([{ ...trace[0], text: '' }, trace[1]]);
});

test('after a cap or a stop, it goes on where it was, and a stale page stops nothing', async () => {
  const campaign = await capitals({ corpus: undefined });
  model.script = sensible;
  const first = await ok(start(campaign, { maxCalls: 1 }));
  expect(await ended(campaign)).toMatchObject({ state: 'capped', done: 1, usage: { calls: 1 } });

  model.script = stuckOnNorway;
  const second = await ok(start(campaign));
  await until(campaign, ({ done }) => done === 3);
  await ok(server.admin.post(`${campaign.task}/systems/${first.id}/stop`));
  expect((await latestOf(campaign)).state).toBe('running');
  await ok(server.admin.post(`${campaign.task}/systems/${second.id}/stop`));
  expect([(await latestOf(campaign)).state, await runsOf(campaign)]).toEqual(['stopped', []]);

  model.script = sensible;
  expect((await start(campaign, { confirm: false })).body.consequences[1]).toMatch(/1 call,.*cache: 3/);
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({ state: 'done', usage: { calls: 1, cached: 3 } });
  expect(asked()).toEqual(['France', 'Italy', 'Latvia', 'Norway', 'Norway']);
  expect((await start(campaign, { confirm: false })).body.consequences).toContain(
    'It replaces the baseline run "closed-book-small".',
  );
});

test('after a kill it goes on by itself, within the same cap, and repeats only the call in flight', async () => {
  const one = await capitals({ corpus: undefined });
  const other = await capitals({ corpus: undefined });
  model.script = stuckOnNorway;
  await ok(start(one, { maxCalls: 4 }));
  await until(one, ({ usage }) => usage.calls === 3);
  await ok(start(other, { maxCalls: 4 }));
  await until(other, ({ usage }) => usage.calls === 3);
  await server.kill();
  model.requests = [];
  // Each has room for one more call. The second to ask is refused, and cannot try again.
  model.script = (request, index) => (index === 0 ? sensible(request) : refuses(503));
  await server.start();
  const endings = [await ended(one), await ended(other)];
  expect(endings.map(({ state }) => state).sort()).toEqual(['capped', 'done']);
  expect(endings.map(({ usage }) => [usage.calls, usage.cached])).toEqual(Array(2).fill([4, 0]));
  expect(asked()).toEqual(['Norway', 'Norway']);
});

test('no run is saved with gaps that nobody agreed to, nor for questions that have changed', async () => {
  const campaign = await capitals({ corpus: undefined, schedule: undefined });
  model.script = (request) => (countryIn(request) === 'Norway' ? refuses(400, 'Filtered') : sensible(request));
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({
    state: 'incomplete',
    outcome: { en: expect.stringMatching(/Filtered/) },
  });
  expect(await runsOf(campaign)).toEqual([]);
  expect((await start(campaign, { confirm: false })).body.consequences.join()).toContain('saved without them');
  await ok(start(campaign));
  expect((await ended(campaign)).outcome.en).toBe('The run is ready. Questions whose call failed: 1.');

  const editing = (change: object) => async (request: SeenRequest) => {
    await ok(server.admin.patch(`${campaign.task}/questions/France`, { ...change, confirm: true }));
    return sensible(request);
  };
  model.script = editing({ answers: ['Lutetia'] });
  await ok(start(campaign));
  expect((await ended(campaign)).state).toBe('done');
  await ok(server.admin.patch(`${campaign.task}/questions/Norway`, { text: 'Who governs Norway?', confirm: true }));
  model.script = editing({ text: 'Which town governs France?' });
  await ok(start(campaign));
  expect(await ended(campaign)).toMatchObject({
    state: 'failed',
    outcome: { en: expect.stringMatching(/have changed/) },
  });
  expect((await runsOf(campaign)).map(({ status }) => status)).toEqual(['accepted', 'replaced']);
});

test('deleting the task ends its calls', async () => {
  const campaign = await capitals({ corpus: undefined, schedule: undefined });
  let open = 0;
  model.script = () => (response) => {
    open += 1;
    response.once('close', () => (open -= 1));
  };
  await ok(start(campaign));
  await eventually(
    async () => open,
    (count) => count === 4,
  );
  await ok(server.admin.delete(campaign.task));
  await eventually(
    async () => open,
    (count) => count === 0,
  );
  expect(model.requests).toHaveLength(4);
});

test('problems in steps get their images, and two runs of which one varies the other', async () => {
  const campaign = await importExample(server, 'steps-demo', { runs: undefined });
  const { systems } = await ok(server.admin.get(`${campaign.task}/systems`));
  expect(systems.map(({ name }) => name)).toEqual(['closed-book']);
  expect(systems[0].settings).toContainEqual({ name: 'images', default: 'on', choices: ['on', 'off'] });
  await ok(server.admin.upload(`${campaign.task}/images`, 'i.zip', await zip({ 'all/garden.svg': '<svg id="g"/>' })));
  expect((await start(campaign, { confirm: false })).body.message).toMatch(/"banner.svg".* is missing/);

  const images = await zip({ 'all/garden.svg': '<svg id="g"/>', 'banner.svg': '<svg id="b"/>' });
  await ok(server.admin.upload(`${campaign.task}/images`, 'i.zip', images));
  model.script = ({ text }) => (text.includes('<card>') ? 'Answer: B' : 'Answer: A');
  await ok(start(campaign, { name: 'seer' }));
  expect((await ended(campaign)).state).toBe('done');
  const sent = JSON.stringify(model.requests.find(({ text }) => text.includes('fence of 36')).body);
  expect(sent).toContain(Buffer.from('<svg id="g"/>').toString('base64'));
  const runs = (await runsOf(campaign)).sort((a, b) => a.name.localeCompare(b.name));
  expect(runs.map(({ name, variantOf, standing }) => [name, variantOf, standing])).toEqual([
    ['seer', null, 'baseline'],
    ['seer-cards', 'seer', 'baseline'],
  ]);
  const [{ variants }] = await ok(server.admin.get(`${campaign.path}/results/variants?task=main`));
  expect(variants).toEqual([{ run: runs[1].id, of: runs[0].id, difference: 'With the knowledge cards' }]);
});

test('what does not fit is refused before anything is sent', async () => {
  const campaign = await capitals({ corpus: undefined });
  const { systems } = await ok(server.admin.get(`${campaign.task}/systems`));
  expect(systems.map(({ name }) => name)).toContain('closed-book');
  expect(systems.filter(({ name }) => ['rules', 'rag', 'react', 're3'].includes(name))).toEqual([]);
  const refusals: [object, RegExp][] = [
    [{ system: 'constructor' }, /no system/],
    [{ system: 'rules' }, /uses no model/],
    [{ system: 'rag' }, /needs a corpus/],
    [{ settings: { thinking: 'lots' } }, /thinking cannot be/],
    [{ endpoint: model.url }, /named no endpoint/],
    [{ embeddingModel: 'large' }, /Dense retrieval/],
    [{ name: 'two\nlines' }, /name/],
  ];
  for (const [more, message] of refusals) expect((await start(campaign, more)).body.message).toMatch(message);
  expect([model.requests, await latestOf(campaign)]).toEqual([[], null]);
});

test('the command has the server run dense retrieval, with one cap on both models', async () => {
  const campaign = await capitals();
  const vectors = embeds((text) => COUNTRIES.map((land) => Number(text.includes(land))));
  model.script = (request) => (request.path.endsWith('/embeddings') ? vectors : sensible(request));
  const baseline = (...more: string[]) =>
    palmares(['baseline', '--campaign', campaign.id, '--task', 'main', ...more], { env: server.admin.env });
  const dense = (...more: string[]) =>
    baseline(
      ...'--system rag --endpoint local --model small --embedding-model large --set passages=1'.split(' '),
      ...more,
    );

  expect(await baseline('--model', 'small')).toMatchObject({ code: 2, stderr: expect.stringContaining('--system') });
  const { estimate } = JSON.parse((await dense('--estimate', '--json')).stdout);
  expect(await dense()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/whole corpus goes to the model large/),
  });
  expect(model.requests).toEqual([]);
  expect(await dense('--yes', '--max-calls', '4')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('its cap'),
  });
  expect(model.requests).toHaveLength(4);

  const { run } = JSON.parse((await dense('--yes', '--json')).stdout);
  expect(model.requests).toHaveLength(estimate.calls);
  expect(traceIn(await ok(pageOf(campaign, run)))).toMatchObject([
    { document: 'on-France', score: expect.any(Number) },
    {},
  ]);
  expect(model.requests.filter(({ body }) => body.input).map(({ body }) => body.model)).not.toContain('small');
});
