import { expect, test } from '@jest/globals';
import { runDrill } from '../drill/drill.js';
import { POSTGRES_BIN } from '../support/postgres-cluster.js';
import { testIf } from '../support/requirements.js';

testIf(POSTGRES_BIN, 'PostgreSQL’s server programs')(
  'two servers, two workers and their database, each killed under load, lose nothing',
  async () => {
    const report = await runDrill({ kills: 5, seed: 1, restoresOn: ['embedded'] });
    expect(report['requests sent again']).toBeGreaterThan(0);
    expect(report['uploads cut midway']).toBeGreaterThan(0);
  },
  500_000,
);

test('nor does the embedded database, which can then move to PostgreSQL', async () => {
  const report = await runDrill({
    embedded: true,
    kills: 2,
    seed: 1,
    restoresOn: [POSTGRES_BIN ? 'postgres' : 'embedded'],
  });
  expect(report['requests sent again']).toBeGreaterThan(0);
}, 500_000);
