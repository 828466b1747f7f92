import { expect } from '@jest/globals';
import { ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { sql } from '../support/postgres-cluster.js';
import { command } from '../support/program.js';
import { testIf } from '../support/requirements.js';

const deployment = useDeployment();

/** Written into a restored backup, which keeps the schema of version 0.1.0 until a server starts. */
const OLD_PUBLICATION = `
  INSERT INTO publications SELECT campaign_id, 2, published_by, now(), 'Gallia and lutece-1 wrote on 15 January.'
    FROM publications;
  INSERT INTO published_tasks
    SELECT task_id, 2, campaign_id, audience, anonymous, stage, appeals_until,
      jsonb_set(ranking, '{withdrawn}', '[{"id": "GF1", "reason": "Reported by Gallia"}]'), null, null, verdicts
    FROM published_tasks;
  INSERT INTO audit_entries (campaign_id, user_id, kind, what)
    SELECT campaign_id, published_by, 'change', '{"en": "Renamed the team \\"Gallia\\" to \\"Celtica\\".", "fr": ""}'
    FROM publications WHERE number = 2;
  UPDATE tasks SET takes_later_runs = true WHERE id IN (SELECT task_id FROM published_tasks)`;

// The embedded database cannot be written to without a server.
testIf(process.env.TEST_DATABASE_URL, 'TEST_DATABASE_URL')(
  'an anonymous publication of 0.1.0 keeps its blanks',
  async () => {
    const data = deployment.newFolder();
    const env = { DATABASE_URL: await deployment.newDatabase() };
    await command(['restore', 'test/compatibility/fixtures/0.1.0/backup.jsonl.gz', '--data', data], env);
    await sql(env.DATABASE_URL, OLD_PUBLICATION);
    const { admin } = await deployment.start(['serve'], env, data);
    const texts = async () => {
      const { publication, tasks } = await ok(admin.get('/api/public/equer-demo/results'));
      return [publication.note, tasks[0].withdrawn[0].reason];
    };
    const expected = ['[…] and […] wrote on 15 January.', 'Reported by […]'];
    expect(await texts()).toEqual(expected);

    const [{ id }] = await sql(env.DATABASE_URL, 'SELECT id FROM teams WHERE NOT baseline LIMIT 1');
    await ok(admin.patch(`/api/campaigns/equer-demo/teams/${id}`, { name: 'January' }));
    expect(await texts()).toEqual(expected);
    // Its results are preliminary.
    expect((await ok(admin.get('/api/campaigns/equer-demo'))).tasks[0].laterRuns.open).toBe(false);
  },
);
