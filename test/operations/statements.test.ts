import { expect } from '@jest/globals';
import pg from 'pg';
import { useDeployment } from '../support/deployment.js';
import { testIf } from '../support/requirements.js';
import { statementsInSource } from '../support/statements.js';

const deployment = useDeployment();

/** PostgreSQL checks a statement's tables, columns and types when it prepares it. Returns those that it refuses. */
async function refusedAmong(statements, database: pg.Client) {
  const refused = [];
  for (const { file, text } of statements) {
    await database
      .query(`DEALLOCATE ALL; PREPARE checked AS ${text}`)
      .catch((error) => refused.push(`${file}: ${error.message}`));
  }
  return refused;
}

// The embedded database takes no connection from outside.
testIf(process.env.TEST_DATABASE_URL, 'TEST_DATABASE_URL')('the SQL in the source fits the schema', async () => {
  const url = await deployment.newDatabase();
  await deployment.start(['serve'], { DATABASE_URL: url });
  const all = await statementsInSource();
  const fixed = all.filter(({ text }) => /^\s*\(?(SELECT|INSERT|UPDATE|DELETE|WITH)\b/.test(text ?? ''));
  expect(fixed.length / all.length).toBeGreaterThan(0.9);

  const database = new pg.Client(url);
  await database.connect();
  try {
    expect(await refusedAmong(fixed, database)).toEqual([]);
    await database.query('ALTER TABLE runs RENAME COLUMN standing TO renamed');
    expect(await refusedAmong(fixed, database)).not.toEqual([]);
  } finally {
    await database.end();
  }
});
