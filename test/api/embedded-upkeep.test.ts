import { expect, test } from '@jest/globals';
import { jsonLines, TestCampaign } from '../support/campaign.js';
import { onPostgres, useServer } from '../support/server.js';

const server = useServer();

test('a large import leaves the planner with its figures, and a small one does not pay for a vacuum', async () => {
  const counted = async () => (await server.sql(`SELECT reltuples FROM pg_class WHERE relname = 'documents'`))[0];
  const before = await counted();
  await TestCampaign.create(server);
  expect(await counted()).toEqual(before);

  // A PostgreSQL server has autovacuum for that.
  if (onPostgres) return;
  const documents = Array.from({ length: 2000 }, (_, at) => ({ id: `D${at}`, text: `Text ${at}. `.repeat(20) }));
  await TestCampaign.create(server, { files: { 'corpus.jsonl': jsonLines(...documents) } });
  expect(await counted()).toEqual({ reltuples: 2003 });
});
