import { PASSWORD } from '../../../support/campaign.js';
import { Client, ok } from '../../../support/client.js';
import { type Actor, type Call, EVERYONE, type Row, SIGNED_IN, type World } from '../world.js';

/** A second login, for the calls that replace or end the one they come with. */
export async function spareLogin({ server, clients }: World, actor: Actor): Promise<Client> {
  if (actor === 'admin') return server.admin;
  const client = new Client(server.url);
  if (actor !== 'visitor')
    await ok(client.post('/api/session', { login: clients[actor].user.login, password: PASSWORD }));
  return client;
}

const deadToken = (): Call => ({ body: { token: 'unknown', account: { login: 'x', name: 'x', password: PASSWORD } } });

export const rows: Row[] = [
  { route: 'GET /api/health', allow: EVERYONE },
  { route: 'GET /api/openapi.json', allow: EVERYONE },
  { route: 'GET /api/session', allow: EVERYONE },
  {
    route: 'POST /api/session',
    allow: EVERYONE,
    call: async (world, actor) => ({
      as: await spareLogin(world, actor),
      body: { login: world.clients.judge.user.login, password: PASSWORD },
    }),
  },
  {
    route: 'DELETE /api/session',
    allow: SIGNED_IN,
    call: async (world, actor) => ({ as: await spareLogin(world, actor) }),
  },
  { route: 'POST /api/session/link', allow: EVERYONE, status: 404, call: deadToken },
  { route: 'POST /api/setup', allow: EVERYONE, status: 404, call: deadToken },
  {
    route: 'PUT /api/account/password',
    allow: SIGNED_IN,
    call: () => ({ body: { current: PASSWORD, password: PASSWORD } }),
  },
  { route: 'GET /api/account/tokens', allow: SIGNED_IN },
  { route: 'POST /api/account/tokens', allow: SIGNED_IN, call: () => ({ body: { name: 'script' } }) },
  {
    route: 'DELETE /api/account/tokens/{token}',
    allow: ['judge'],
    hide: SIGNED_IN,
    call: async ({ clients }) => ({
      params: { token: (await ok(clients.judge.post('/api/account/tokens', { name: 'script' }))).id },
    }),
  },
  {
    route: 'GET /api/jobs/{job}',
    allow: ['organizer', 'admin'],
    hide: SIGNED_IN,
    call: async ({ clients }) => ({
      params: { job: (await ok(clients.organizer.upload('/api/imports', 'campaign.zip', 'not a zip'))).job },
    }),
  },
];
