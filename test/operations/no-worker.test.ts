import { randomUUID } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useServer } from '../support/server.js';

// Any export on the same server would show that a worker is there.
const server = useServer();

test('a job that no worker has taken for a minute says so', async () => {
  const { campaign } = await judgedCampaign(server);
  const job = randomUUID();
  await server.sql(`INSERT INTO jobs (id, name, payload) VALUES ($1, 'make-export', '{}')`, [job]);
  const ask = () => server.admin.get(`${campaign.path}/exports/workbook/preparation?job=${job}`);
  expect(await ok(ask())).toMatchObject({ ready: false, percent: 0 });
  await server.sql(`UPDATE jobs SET heartbeat_at = now() - interval '2 minutes' WHERE id = $1`, [job]);
  expect(await ask()).toMatchObject({ status: 503, body: { code: 'no-worker' } });
});
