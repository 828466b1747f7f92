import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { LOIRE, run, TestCampaign } from '../support/campaign.js';
import { Client, eventually, ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { sql } from '../support/postgres-cluster.js';
import { describeIf } from '../support/requirements.js';
import { relayTo } from '../support/tcp-relay.js';

describeIf(process.env.TEST_DATABASE_URL, 'TEST_DATABASE_URL')('a database that cannot be reached', () => {
  const deployment = useDeployment();
  const METRICS_TOKEN = 'm'.repeat(32);
  let database, relay, server, campaign, team;
  beforeAll(async () => {
    database = await deployment.newDatabase();
    relay = await relayTo(database);
    server = await deployment.start(['serve'], { DATABASE_URL: relay.url, PALMARES_METRICS_TOKEN: METRICS_TOKEN });
    campaign = await TestCampaign.create(server);
    team = await campaign.join('participant', 'one');
  });
  afterAll(() => relay.refuse());

  test.each(['refuse', 'goSilent'])('gives a 503 and keeps nothing, then serves again: %s', async (fault) => {
    const count = () =>
      sql(database, 'SELECT (SELECT count(*) FROM runs) AS runs, (SELECT count(*) FROM files) AS files');
    const before = await count();
    relay[fault]();
    const visitor = new Client(server.url);
    const [upload, ready, live, page, metrics] = await Promise.all([
      team.upload(`${campaign.task}/runs`, `${fault}.tsv`, run(LOIRE)),
      new Client(server.url, METRICS_TOKEN).get('/api/health'),
      team.get('/api/health/live'),
      visitor.get('/sign-in'),
      new Client(server.url, METRICS_TOKEN).get('/api/metrics'),
    ]);
    expect(upload.body).toEqual({
      code: 'database-unavailable',
      message: 'The server cannot reach its database. Try again in a moment.',
      request: upload.headers.get('x-request-id'),
    });
    expect([upload, ready, live, page].map(({ status }) => status)).toEqual([503, 503, 200, 200]);
    expect(metrics.text).toMatch(/^palmares_database_up 0$/m);
    expect(await count()).toEqual(before);

    await relay.mend();
    await eventually(
      () => visitor.get('/api/health'),
      ({ status }) => status === 200,
    );
    expect((await campaign.submit(team, `${fault}.tsv`, run(LOIRE))).status).toBe('accepted');
    expect((await ok(server.admin.get('/api/jobs'))).counts.failed).toBe(0);
  });
});
