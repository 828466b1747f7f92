// A process that owns an embedded database and obeys its parent, so that tests can kill it.
import pg from 'pg';
import { startEmbeddedDatabase } from '../../dist/src/platform/database/embedded/embedded-database.js';

const database = await startEmbeddedDatabase(process.argv[2]).catch((error) => {
  console.error(`${error.constructor.name}: ${error.message}`);
  process.exit(2);
});
const pool = new pg.Pool(database.poolOptions);
// As TypeORM does: a lost connection alone does not end the process.
pool.on('connect', (connection) => connection.on('error', () => {}));
let client = await pool.connect();

const commands = {
  query: async (sql, values) => (await client.query(sql, values)).rows,
  async reconnect() {
    client.release(true);
    client = await pool.connect();
  },
  async close() {
    client.release();
    await pool.end();
    await database.close();
    process.disconnect();
  },
};

process.on('message', async ([command, ...parameters]) => {
  const reply = await commands[command](...parameters).then(
    (rows) => ({ rows }),
    (error) => ({ code: error.code ?? error.message }),
  );
  if (process.connected) process.send(reply);
});
process.send({});
