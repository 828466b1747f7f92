import { PASSWORD } from '../../../support/campaign.js';
import { ok } from '../../../support/client.js';
import { EVERYONE, type Row, SIGNED_IN } from '../world.js';
import { spareLogin } from './accounts.js';

export const rows: Row[] = [
  { route: 'GET /api/health/live', allow: EVERYONE },
  { route: 'GET /api/metrics', allow: ['admin'] },
  { route: 'GET /api/backup', allow: ['admin'] },
  { route: 'POST /api/administrator-recovery', allow: [], call: () => ({ body: {} }) },
  { route: 'POST /api/administrator-revocation', allow: [], call: () => ({ body: { login: 'organizer' } }) },
  { route: 'GET /api/jobs', allow: ['admin'] },
  {
    route: 'POST /api/jobs/{job}/retry',
    allow: ['admin'],
    status: 409,
    call: async ({ server }) => ({ params: { job: (await ok(server.admin.get('/api/jobs?state=done'))).jobs[0].id } }),
  },
  { route: 'GET /api/session/provider', allow: EVERYONE },
  { route: 'POST /api/session/provider', allow: EVERYONE, status: 409, call: () => ({ body: {} }) },
  { route: 'GET /api/session/provider/callback', allow: EVERYONE },
  {
    route: 'POST /api/account/provider',
    allow: SIGNED_IN,
    status: 409,
    call: () => ({ body: { password: PASSWORD } }),
  },
  { route: 'GET /api/account/logins', allow: SIGNED_IN },
  { route: 'DELETE /api/account/logins', allow: SIGNED_IN },
  {
    route: 'DELETE /api/account/logins/{login}',
    allow: ['judge'],
    hide: SIGNED_IN,
    call: async (world) => {
      const logins = await ok((await spareLogin(world, 'judge')).get('/api/account/logins'));
      return { params: { login: logins.find(({ current }) => current).id } };
    },
  },
  // Without `confirm`, nobody is erased. The administrator's token is no account.
  {
    route: 'POST /api/account/erasure',
    allow: SIGNED_IN.filter((actor) => actor !== 'admin'),
    hide: ['admin'],
    status: 409,
    call: () => ({ body: { password: PASSWORD } }),
  },
  {
    route: 'POST /api/accounts/{account}/erasure',
    allow: ['admin'],
    status: 409,
    call: ({ clients }) => ({ params: { account: clients.judge.user.id }, body: {} }),
  },
];
