import { beforeAll, expect, test } from '@jest/globals';
import { ok } from '../../support/client.js';
import { useServer } from '../../support/server.js';
import { addressOf, preparer, ROWS } from './table.js';
import { type Actor, ACTORS, buildWorld, type Call, type Row, type World } from './world.js';

const server = useServer();
let world: World;
beforeAll(async () => {
  world = await buildWorld(server);
});

function expectedOf({ route, allow, hide, status }: Row, actor: Actor) {
  if (allow.includes(actor)) return status ?? 'success';
  if (actor === 'visitor') return 401;
  return hide?.includes(actor) || (actor === 'outsider' && route.includes('{campaign}')) ? 404 : 403;
}

async function call(row: Row, actor: Actor, prepared: Call) {
  const { method, path } = addressOf(row, world, prepared);
  const { status } = await (prepared.as ?? world.clients[actor]).request(method, path, prepared.body);
  return status < 400 ? 'success' : status;
}

test('every route has exactly one row', async () => {
  const { paths } = await ok(world.clients.visitor.get('/api/openapi.json'));
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(ROWS.map(({ route }) => route).sort()).toEqual(routes.sort());
});

test.each(ROWS)('$route', async (row) => {
  const outcomes = {};
  const prepare = preparer(row, world);
  for (const actor of ACTORS) outcomes[actor] = await call(row, actor, await prepare(actor));
  expect(outcomes).toEqual(Object.fromEntries(ACTORS.map((actor) => [actor, expectedOf(row, actor)])));
});
