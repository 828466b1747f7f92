import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { OversizedResponses1790000000012 } from '../../migrations/12-oversized-responses.js';
import { CORPUS, jsonLines, LOIRE, run, TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { onPostgres, useSharedServer } from '../support/server.js';

const server = useSharedServer();

test('a corpus whose long documents follow short ones is read a few at a time, and downloads whole', async () => {
  const long = Array.from({ length: 9 }, (_, at) => ({ id: `L${at}`, text: `${at} ${'word '.repeat(220_000)}end` }));
  const campaign = await TestCampaign.create(server, { files: { 'corpus.jsonl': CORPUS + jsonLines(...long) } });
  const { bytes } = await server.admin.get(`${campaign.task}/corpus/file`);
  expect(bytes.toString().endsWith(jsonLines(...long))).toBe(true);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  expect(await ok(server.admin.get(`${campaign.task}/corpus/checksum`))).toEqual({ size: bytes.length, sha256 });

  const [{ download }] = await server.sql(`SELECT download FROM corpora WHERE download ->> 'sha256' = $1`, [sha256]);
  expect(download.pages.map(([, after]) => after)).toEqual(['', 'L3', 'L7']);
});

if (onPostgres) {
  test('the upgrade cuts an oversized response and its item, and keeps its file', async () => {
    const campaign = await TestCampaign.create(server);
    const team = await campaign.join('participant', 'north');
    const { id } = await campaign.submit(team, 'old.tsv', run(LOIRE));
    const ofRun = 'SELECT item_id FROM pool_entries WHERE run_id = $1';
    const trace = `jsonb_build_object('trace', repeat('é', 2000000), 'evidence', '["D1"]')`;
    await server.sql(`UPDATE responses SET answer = repeat('!', 2000000), extras = ${trace} WHERE run_id = $1`, [id]);
    await server.sql(
      `UPDATE items SET content = content || jsonb_build_object('answer', repeat('!', 2000000)) WHERE content ->> 'unit' = 'answer' AND id IN (${ofRun})`,
      [id],
    );

    await server.sql(new OversizedResponses1790000000012()['sql']);

    const [{ answer, passage, extras }] = await server.sql('SELECT * FROM responses WHERE run_id = $1', [id]);
    expect([answer.length, passage, extras.trace.length, extras.evidence]).toEqual([100_000, LOIRE[4], 1e6, '["D1"]']);
    const items = await server.sql(
      `SELECT length(content ->> 'answer') FROM items WHERE content ->> 'unit' = 'answer' AND id IN (${ofRun})`,
      [id],
    );
    expect(items).toEqual([{ length: 100_000 }]);
    expect((await team.get(`${campaign.task}/runs/${id}/file`)).bytes.toString()).toBe(run(LOIRE));
  });
}
