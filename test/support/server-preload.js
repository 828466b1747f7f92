// Loaded into each test server. It lets a test run SQL behind the API's back, which the embedded database, with its
// single owner, allows no other way. It also ends the server with the process that started it.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import pg from 'pg';

const server = { pool: null };
const { connect } = pg.Pool.prototype;
pg.Pool.prototype.connect = function (...parameters) {
  server.pool ??= this;
  return connect.apply(this, parameters);
};

const listener = createServer(async (request, response) => {
  if (request.url !== `/${process.env.PALMARES_ADMIN_TOKEN}`) return void response.writeHead(404).end();
  const outcome = await server.pool.query(...deserialize(await buffer(request))).then(
    ({ rows }) => ({ rows }),
    ({ message }) => ({ message }),
  );
  response.end(serialize(outcome));
});
listener.listen(0, '127.0.0.1', () => console.log(`SQL port ${listener.address().port}`)).unref();

process.stdin
  .on('end', () => process.kill(process.pid, 'SIGKILL'))
  .resume()
  .unref();
