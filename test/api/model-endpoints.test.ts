import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { type Client, eventually, ok } from '../support/client.js';
import { downloadFolder } from '../support/folders.js';
import { judgeNuggets, longAnswers, nuggetsOf, sheetPath } from '../support/nuggets.js';
import { useServer } from '../support/server.js';
import { refuses, useStandInModel } from '../support/stand-in-model.js';

const model = useStandInModel();
beforeAll(() => {
  Object.assign(model.settings, {
    PALMARES_LOG_LEVEL: 'debug',
    PALMARES_ENDPOINT_THRIFTY_URL: model.url,
    PALMARES_ENDPOINT_THRIFTY_MODELS: 'small',
    PALMARES_ENDPOINT_THRIFTY_MAX_TOKENS: '100',
  });
});
const server = useServer({ env: model.settings });

const LOCAL = { endpoint: 'local', model: 'small' };
const REPLY = 'vital: Hugo wrote markdraft novels\nokay: Hugo was born in markdraft 1802';

const auditOf = async (campaign: TestCampaign) =>
  JSON.stringify(await ok(server.admin.get(`${campaign.path}/audit-log`)));
const draftsOf = (campaign: TestCampaign, client: Client = server.admin) =>
  client.get(`${campaign.task}/nuggets/drafts/Q2`);

async function draft(campaign: TestCampaign, fields = {}) {
  const { job } = await ok(
    server.admin.post(`${campaign.task}/nuggets/drafts`, { ...LOCAL, confirm: true, ...fields }),
  );
  return eventually(
    () => ok(server.admin.get(`/api/jobs/${job}`)),
    ({ state }) => state === 'done' || state === 'failed',
  );
}

test('the server calls only what the operator named, after a confirmation that names it, and audits it', async () => {
  model.answers(REPLY);
  const campaign = await TestCampaign.create(server, longAnswers());
  const { host } = new URL(model.url);
  expect(await ok(server.admin.get(`${campaign.task}/endpoints`))).toEqual({
    endpoints: [
      { name: 'local', host, models: ['small', 'large'], maxCalls: null, maxTokens: null },
      { name: 'thrifty', host, models: ['small'], maxCalls: null, maxTokens: 100 },
    ],
  });
  const ask = async (body: object) => (await server.admin.post(`${campaign.task}/nuggets/drafts`, body)).body;
  expect((await ask({ ...LOCAL, endpoint: model.url, confirm: true })).code).toBe('unknown-endpoint');
  expect((await ask({ ...LOCAL, model: 'huge', confirm: true })).code).toBe('unknown-endpoint');
  expect((await ask({ ...LOCAL, question: 'Q3', confirm: true })).code).toBe('nothing-to-draft');
  const { code, consequences } = await ask(LOCAL);
  const sending = `the questions, the nuggets and teams’ answers to the endpoint local (${host}), for the model small`;
  expect(code).toBe('needs-confirmation');
  expect(consequences.join(' ')).toContain(`This sends ${sending}`);
  expect(consequences.at(-1)).toMatch(/^Estimate: 1 call,/);
  expect(model.requests).toEqual([]);
  expect(await auditOf(campaign)).not.toContain('endpoint');

  expect((await draft(campaign)).changes[0]).toBe('Nuggets drafted: 2. Questions that got some: 1.');
  expect(await auditOf(campaign)).toContain(`Sent ${sending}`);
  const [{ headers, text }] = model.requests;
  expect(headers.authorization).toBe(`Bearer ${model.key}`);
  expect(text).toContain('Hugo was a French novelist.');
  expect(text).not.toMatch(/markrun|markteam/);

  const drafts = await ok(draftsOf(campaign));
  await draft(campaign, { question: 'Q2' });
  expect([model.requests.length, await ok(draftsOf(campaign))]).toEqual([1, drafts]);
});

test('drafts count nowhere and reach no judge, until an organizer accepts them', async () => {
  model.answers(REPLY);
  const campaign = await TestCampaign.create(server, longAnswers());
  const judge = await campaign.join('judge');
  await draft(campaign);
  const drafts = await ok(draftsOf(campaign));
  expect(drafts).toMatchObject([
    { importance: 'vital', model: 'small' },
    { importance: 'okay', model: 'small' },
  ]);
  expect((await draftsOf(campaign, judge)).status).toBe(403);
  const seen = [await judgeNuggets(campaign, judge), await ok(judge.get(sheetPath(campaign, 'Q2')))];
  const folder = Object.values(await downloadFolder(server.admin, campaign.id)).map(String);
  expect(JSON.stringify([seen, folder])).toMatch(/^(?!.*markdraft).*longest river/);
  expect(await campaign.score('markrun-a', 'nuggets_vital_strict')).toMatchObject({ value: 1, upper: 1, questions: 1 });

  const nuggets = [{ text: 'Hugo wrote novels', importance: 'vital' }];
  const accept = () => ok(server.admin.put(sheetPath(campaign, 'Q2'), { base: [], nuggets, accepted: [drafts[0].id] }));
  await accept();
  await accept();
  expect(await nuggetsOf(campaign, 'Q2')).toEqual([{ id: 'n1', ...nuggets[0] }]);
  expect(await judgeNuggets(campaign, judge)).toEqual(['Hugo wrote novels', 'Hugo wrote novels']);
  expect((await auditOf(campaign)).match(/Accepted nuggets that the model small drafted/g)).toHaveLength(1);
  expect(await ok(draftsOf(campaign))).toEqual([drafts[1]]);

  await ok(server.admin.post(`${campaign.task}/nuggets/drafts/Q2/discarded`, { drafts: [drafts[1].id] }));
  expect(await ok(server.admin.get(`${campaign.task}/nuggets/drafts`))).toEqual([]);
});

test('the operator’s cap holds', async () => {
  const { failure } = await draft(await TestCampaign.create(server, longAnswers()), { endpoint: 'thrifty' });
  expect([failure.code, model.requests]).toEqual(['model-cap', []]);
});

test('the key is in no page, log or backup, even if the endpoint repeats it', async () => {
  const campaign = await TestCampaign.create(server, longAnswers());
  model.answers(refuses(400, `You sent ${model.key}`), `vital: The key is ${model.key}`);
  const failed = await draft(campaign);
  expect(failed.failure.message).toBe('The endpoint local refused the request (HTTP 400 You sent [key]).');
  await draft(campaign);
  expect((await ok(draftsOf(campaign)))[0].text).toBe('The key is [key]');

  const file = join(server.folder, 'all.backup');
  const env = { DATABASE_URL: server.databaseUrl };
  expect((await palmares(['backup', file, '--data', server.dataFolder], { env })).code).toBe(0);
  const backup = gunzipSync(readFileSync(file)).toString();
  expect(backup).toContain('The key is [key]');
  const cached = await server.sql('SELECT body FROM model_replies');
  expect(JSON.stringify([backup, cached, server.output, await auditOf(campaign)])).not.toContain(model.key.slice(-12));
});

test('a command sends a task’s answers to its own endpoint only with --yes, and the audit log says so', async () => {
  model.answers(REPLY);
  const campaign = await TestCampaign.create(server, longAnswers());
  const env = { PALMARES_URL: server.url, PALMARES_TOKEN: server.adminToken, XDG_CACHE_HOME: server.folder };
  const args = `nuggets draft --campaign ${campaign.id} --task main --endpoint ${model.url} --model mine`.split(' ');
  const refused = await palmares(args, { env });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`Nothing was sent to ${model.url}.`) });
  expect(model.requests).toEqual([]);

  expect((await palmares([...args, '--yes'], { env })).code).toBe(0);
  expect(await auditOf(campaign)).toContain(`to the endpoint ${model.url}, for the model mine, from a command`);
  expect((await ok(draftsOf(campaign))).map((one) => one.model)).toEqual(['mine', 'mine']);
  expect(await nuggetsOf(campaign, 'Q2')).toEqual([]);
  expect((await palmares([...args, '--yes'], { env })).stderr).toContain('There is nothing to draft.');
});
