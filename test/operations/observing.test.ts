import { expect, test } from '@jest/globals';
import { LOIRE, PASSWORD, run, TestCampaign } from '../support/campaign.js';
import { Client, eventually, ok } from '../support/client.js';
import { useServer } from '../support/server.js';

const METRICS_TOKEN = 'the token that Prometheus is given';
const server = useServer({
  env: { PALMARES_LOG_LEVEL: 'debug', PALMARES_METRICS_TOKEN: METRICS_TOKEN },
  expectedErrors: /22P02/,
});
const log = () => server.output.match(/^\{.*/gm).map((line) => JSON.parse(line));

test('the log follows a request by its id, and holds no secret and no text of the campaign', async () => {
  const campaign = await TestCampaign.create(server);
  const team = await campaign.join('participant', 'one');
  await campaign.submit(team, 'first.tsv', run(LOIRE));
  await team.get(`${campaign.task}/corpus/search?q=Loire`);
  await team.get('/api/Loire');
  await team.post('/api/session', { login: PASSWORD, password: PASSWORD });
  // PostgreSQL's message will quote the report.
  await server.sql(`ALTER TABLE question_reports ADD CHECK (message::integer > 0)`);
  const failed = await team.request(
    'POST',
    `${campaign.task}/question-reports`,
    { question: 'Q1', message: 'The "Loire" is long' },
    { 'x-request-id': 'chosen-by-the-caller' },
  );
  expect([failed.status, failed.body.request]).toEqual([500, expect.stringMatching(/^[0-9a-f-]{36}$/)]);

  const route = '/api/campaigns/:campaign/tasks/:task/question-reports';
  const lines = await eventually(
    async () => log().filter(({ request }) => request === failed.body.request),
    ({ length }) => length > 1,
  );
  expect(lines).toMatchObject([
    { level: 50, route, err: { code: '22P02', stack: expect.stringContaining('reports.service') } },
    { level: 30, route, method: 'POST', status: 500, user: team.user.id },
  ]);
  for (const secret of ['Loire', PASSWORD, server.adminToken, team.cookie.slice(13, 40), team.csrfToken]) {
    expect(server.output).not.toContain(secret);
  }
});

test('Prometheus gets the metrics with a token that opens nothing else', async () => {
  const monitor = new Client(server.url, METRICS_TOKEN);
  for (let n = 0; n < 3; n++) await ok(new Client(server.url).get('/api/health/live'));
  const { text, headers } = await monitor.get('/api/metrics');
  expect(headers.get('content-type')).toMatch(/^text\/plain.*version=0\.0\.4/);
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'palmares_request_duration_seconds_count{method="GET",route="/api/health/live",status="200"} 3',
      'palmares_jobs{state="done"} 2',
      'palmares_database_up 1',
    ]),
  );
  expect(text).not.toMatch(/Loire|campaign-\d/);
  expect((await monitor.get('/api/backup')).status).toBe(401);
});

test('the content security policy allows nothing inline or foreign, and each page has its own nonce', async () => {
  const pages = await Promise.all(['/', '/sign-in'].map(new Client(server.url).get));
  const nonces = pages.map(({ text }) => /nonce="([^"]+)"/.exec(text)[1]);
  expect(pages[0].headers.get('content-security-policy').split(';')).toEqual([
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonces[0]}'`,
    "img-src 'self' data:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ]);
  expect(nonces[1]).not.toBe(nonces[0]);
});
