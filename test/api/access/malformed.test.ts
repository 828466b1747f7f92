import { once } from 'node:events';
import { request } from 'node:http';
import { beforeAll, expect, test } from '@jest/globals';
import { seeded } from '../../../bench/lib/random.js';
import { Spoiler } from '../../fuzz/requests.js';
import { type Client, eventually, ok } from '../../support/client.js';
import { useServer } from '../../support/server.js';
import { ROWS } from './table.js';
import { buildWorld, type World } from './world.js';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);
const server = useServer({ env: { PALMARES_MAX_RUN_MB: '1', PALMARES_MAX_ARCHIVE_MB: '1' } });
let world: World, document;
beforeAll(async () => {
  world = await buildWorld(server);
  document = await ok(server.admin.get('/api/openapi.json'));
});

/** `fetch` would mend the address, and refuse some headers. */
async function statusOf({ token, cookie, csrfToken }: Client, method: string, { path, headers, body }) {
  const credentials = token ? { authorization: `Bearer ${token}` } : { cookie, 'x-csrf-token': csrfToken };
  const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
  const sent = request(server.url, { method, path, agent: false, headers: { ...credentials, ...length, ...headers } });
  // A refusal can come before the whole request has left.
  const [response] = await once(sent.on('error', () => undefined).end(body), 'response').catch(() => [null]);
  await response?.toArray().catch(() => undefined);
  return response?.statusCode ?? 'closed';
}

async function formIn(body: unknown) {
  if (!(body instanceof FormData)) return undefined;
  const { file, ...fields } = Object.fromEntries(body);
  return { fields, file: { name: (file as File).name, text: await (file as File).text() } };
}

// matrix.test.ts holds the table to one row for each route of the OpenAPI document.
test('no malformed or oversized request, on any route, gets a 500', async () => {
  const faults = [];
  const statuses = new Set();
  const spoiler = new Spoiler(seeded(SEED), document.components.schemas, 1);
  // All are prepared first, since a spoilt request that succeeds can spoil what a later row needs.
  const calls = [];
  for (const row of ROWS) {
    const actor = row.allow.at(-1) ?? 'admin';
    calls.push({ row, actor, call: (await row.call?.(world, actor)) ?? {} });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { row, actor, call } of calls.toSorted(
      (a, b) => Number(a.row.route.startsWith('DELETE')) - Number(b.row.route.startsWith('DELETE')),
    )) {
      const [method, template] = row.route.split(' ');
      const values = { campaign: world.campaign.id, task: 'main', question: 'Q1', ...call.params };
      const sound = { values, query: call.query ?? '', body: call.body, form: await formIn(call.body) };
      for (const spoilt of spoiler.requestsFor(template, document.paths[template][method.toLowerCase()], sound)) {
        const status = await statusOf(call.as ?? world.clients[actor], method, spoilt);
        statuses.add(status);
        if (status >= 500 || (status === 'closed' && !spoilt.how.includes('oversized'))) {
          faults.push(
            `${status} for ${method} ${spoilt.path.slice(0, 200)}, ${spoilt.how}: ${String(spoilt.body).slice(0, 400)}`,
          );
        }
      }
    }
  }
  expect(faults).toEqual([]);
  // Some got past the validation, and some did not.
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 202, 204, 400, 404, 409, 413, 422, 431]));
  await eventually(
    () => ok(server.admin.get('/api/jobs')),
    ({ counts }) => counts.queued + counts.running === 0,
  );
}, 3_000_000);
