import { beforeAll, expect, test } from '@jest/globals';
import { LOIRE, run, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { sql } from '../support/postgres-cluster.js';
import { describeIf } from '../support/requirements.js';

const UNUSUAL_SETTINGS = [
  `default_transaction_isolation = 'repeatable read'`,
  `DateStyle = 'SQL, DMY'`,
  `TimeZone = 'Asia/Kolkata'`,
  `IntervalStyle = 'sql_standard'`,
  `bytea_output = 'escape'`,
  'standard_conforming_strings = off',
  'array_nulls = off',
  'extra_float_digits = -10',
];

describeIf(process.env.TEST_DATABASE_URL, 'TEST_DATABASE_URL')('a database with unusual settings', () => {
  const deployment = useDeployment();
  let server, campaign: TestCampaign;

  beforeAll(async () => {
    const url = await deployment.newDatabase(`TEMPLATE template0 LOCALE 'C'`);
    const name = new URL(url).pathname.slice(1);
    for (const setting of UNUSUAL_SETTINGS) await sql(url, `ALTER DATABASE ${name} SET ${setting}`);
    server = await deployment.start(['serve'], { DATABASE_URL: url });
    const schedule = { questions: '2020-01-02 09:00', deadline: '2099-03-04 10:00' };
    campaign = await TestCampaign.create(server, { task: { schedule } });
  });

  test('gives dates as they were written', async () => {
    const campaignText = (await server.admin.get(campaign.path)).text;
    expect(campaignText).toContain('2099-03-04T10:00:00');
    const { jobs } = await ok(server.admin.get('/api/jobs'));
    expect(new Date(jobs[0].createdAt).getUTCFullYear()).toBeGreaterThan(2020);
  });

  test('keeps the quota of runs against uploads that arrive together', async () => {
    const team = await campaign.join('participant', 'one');
    const uploads = [1, 2, 3, 4, 5, 6].map((number) =>
      team.upload(`${campaign.task}/runs`, `${number}.tsv`, run(LOIRE)),
    );
    const replies = await Promise.all(uploads);
    expect(replies.map(({ status }) => status).sort()).toEqual([202, 202, 409, 409, 409, 409]);
    const { id } = replies.find(({ status }) => status === 202).body;
    expect((await campaign.checked(team, id)).status).toBe('accepted');
  });

  test.each([
    ['Équipe', 'équipe'],
    ['ΟΔΟΣ', 'οδος'],
    ['Москва', 'МОСКВА'],
  ])('takes %s and %s for one team', async (first, second) => {
    await campaign.invitation('participant', first);
    const member = await campaign.join('participant', second);
    expect((await ok(member.get(campaign.path))).team).toBe(first);
  });
});
