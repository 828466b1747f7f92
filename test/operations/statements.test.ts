import { expect } from '@jest/globals';
import pg from 'pg';
import { useDeployment } from '../support/deployment.js';
import { testIf } from '../support/requirements.js';
import { statementsInSource } from '../support/statements.js';

const deployment = useDeployment();

/** PostgreSQL prepares only queries and changes of rows. */
const CANNOT_BE_PREPARED = /^\s*(SET|ANALYZE|VACUUM|CHECKPOINT|CLOSE|DROP INDEX)\b/;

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
  // sql-rules.test.ts names the few files whose statements have no fixed text.
  const fixed = (await statementsInSource()).filter(({ text }) => text !== null && !CANNOT_BE_PREPARED.test(text));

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
