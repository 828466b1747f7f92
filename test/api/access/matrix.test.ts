import { readdirSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { ok } from '../../support/client.js';
import { useServer } from '../../support/server.js';
import { type Actor, ACTORS, buildWorld, type Row, type World } from './world.js';

const rows: Row[] = [];
for (const file of readdirSync(new URL('rows', import.meta.url))) rows.push(...(await import(`./rows/${file}`)).rows);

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

async function call(row: Row, actor: Actor) {
  const { params, query = '', body, as = world.clients[actor] } = (await row.call?.(world, actor)) ?? {};
  const values = { campaign: world.campaign.id, task: 'main', question: 'Q1', ...params };
  const [method, template] = row.route.split(' ');
  const path = template.replace(/\{(\w+)\}/g, (_, name) => {
    if (!values[name]) throw new Error(`${row.route} needs a value for ${name}`);
    return values[name];
  });
  const { status } = await as.request(method, path + query, body);
  return status < 300 ? 'success' : status;
}

test('every route has exactly one row', async () => {
  const { paths } = await ok(world.clients.visitor.get('/api/openapi.json'));
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(rows.map(({ route }) => route).sort()).toEqual(routes.sort());
});

test.each(rows)('$route', async (row) => {
  const outcomes = {};
  for (const actor of ACTORS) outcomes[actor] = await call(row, actor);
  expect(outcomes).toEqual(Object.fromEntries(ACTORS.map((actor) => [actor, expectedOf(row, actor)])));
});
