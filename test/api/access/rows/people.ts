import { randomUUID } from 'node:crypto';
import { PASSWORD } from '../../../support/campaign.js';
import { Client, formWith, ok } from '../../../support/client.js';
import { EVERYONE, ORGANIZERS, type Row, SIGNED_IN, TEAMS, type World } from '../world.js';
import { spareLogin } from './accounts.js';

const CAMPAIGN = '/api/campaigns/{campaign}';
const LIST = { list: 'judge-9 <judge-9@example.org>', role: 'judge' };
const newAccount = () => ({ login: randomUUID(), name: 'applicant', password: PASSWORD });

async function openRegistration({ server, campaign }: World) {
  await ok(server.admin.put(`${campaign.path}/registration`, { open: true }));
}

/** One request serves until it is decided, since requests are throttled. */
async function pendingRequest(world: World, team: string) {
  const { server, campaign } = world;
  const pending = async () =>
    (await ok(server.admin.get(`${campaign.path}/registration`))).requests.find((one) => one.team === team);
  if (!(await pending())) {
    await openRegistration(world);
    await ok(new Client(server.url).post(`/api/registrations/${campaign.id}`, { team, account: newAccount() }));
  }
  return { params: { request: (await pending()).id }, body: { confirm: true } };
}

async function teamInvitation(world: World) {
  const { server, campaign } = world;
  const { id } = await ok(
    server.admin.post(`${campaign.path}/invitations`, {
      name: randomUUID(),
      role: 'participant',
      team: await ownTeam(world),
    }),
  );
  return { params: { invitation: id } };
}

const ownTeam = async ({ clients, campaign }: World) => (await ok(clients.participant.get(campaign.path))).team;

export const rows: Row[] = [
  {
    route: 'PATCH /api/account',
    allow: SIGNED_IN,
    call: ({ clients }, actor) => ({ body: { name: clients[actor].user?.name ?? 'administrator' } }),
  },
  { route: 'GET /api/accounts', allow: ['admin'] },
  {
    route: 'POST /api/accounts/{account}/reset-link',
    allow: ['admin'],
    call: ({ clients }) => ({ params: { account: clients.judge.user.id } }),
  },
  { route: 'GET /api/password-reset', allow: EVERYONE },
  // This server has no SMTP.
  {
    route: 'POST /api/password-reset/request',
    allow: EVERYONE,
    status: 409,
    call: () => ({ body: { login: 'a@example.org' } }),
  },
  {
    route: 'POST /api/password-reset/complete',
    allow: EVERYONE,
    status: 404,
    call: () => ({ body: { token: 'unknown', password: PASSWORD } }),
  },
  {
    route: `PATCH ${CAMPAIGN}/people/{member}`,
    allow: ORGANIZERS,
    call: ({ clients }) => ({ params: { member: clients.judge.user.id }, body: { specialist: false } }),
  },
  {
    route: `DELETE ${CAMPAIGN}/people/{member}`,
    allow: ORGANIZERS,
    call: async ({ campaign }) => ({ params: { member: (await campaign.join('judge')).user.id } }),
  },
  { route: `GET ${CAMPAIGN}/teams`, allow: ORGANIZERS },
  {
    route: `PATCH ${CAMPAIGN}/teams/{team}`,
    allow: ORGANIZERS,
    async call({ server, campaign }) {
      const [{ id, name }] = await ok(server.admin.get(`${campaign.path}/teams`));
      return { params: { team: id }, body: { name } };
    },
  },
  {
    route: `DELETE ${CAMPAIGN}/teams/{team}`,
    allow: ORGANIZERS,
    async call({ server, campaign }) {
      const team = randomUUID();
      const { id } = await ok(
        server.admin.post(`${campaign.path}/invitations`, { name: team, role: 'participant', team }),
      );
      await ok(server.admin.delete(`${campaign.path}/invitations/${id}`));
      const teams = await ok(server.admin.get(`${campaign.path}/teams`));
      return { params: { team: teams.find(({ name }) => name === team).id } };
    },
  },
  {
    route: `POST ${CAMPAIGN}/invitations/list/from-file`,
    allow: ORGANIZERS,
    call: () => ({ body: formWith('people.csv', LIST.list) }),
  },
  { route: `POST ${CAMPAIGN}/invitations/list/preview`, allow: ORGANIZERS, call: () => ({ body: LIST }) },
  { route: `POST ${CAMPAIGN}/invitations/list`, allow: ORGANIZERS, call: () => ({ body: { ...LIST, confirm: true } }) },
  { route: `POST ${CAMPAIGN}/invitations/{invitation}/resend`, allow: ORGANIZERS, call: teamInvitation },
  { route: `GET ${CAMPAIGN}/team`, allow: TEAMS },
  { route: `POST ${CAMPAIGN}/team/invitations`, allow: TEAMS, call: () => ({ body: { name: randomUUID() } }) },
  {
    route: `POST ${CAMPAIGN}/team/invitations/{invitation}/resend`,
    allow: ['participant'],
    hide: ['rival'],
    call: teamInvitation,
  },
  {
    route: `DELETE ${CAMPAIGN}/team/invitations/{invitation}`,
    allow: ['participant'],
    hide: ['rival'],
    call: teamInvitation,
  },
  {
    route: `DELETE ${CAMPAIGN}/team/members/{member}`,
    allow: ['participant'],
    hide: ['rival'],
    call: async (world) => ({
      params: { member: (await world.campaign.join('participant', await ownTeam(world))).user.id },
    }),
  },
  { route: `GET ${CAMPAIGN}/registration`, allow: ORGANIZERS },
  { route: `PUT ${CAMPAIGN}/registration`, allow: ORGANIZERS, call: () => ({ body: { open: true } }) },
  {
    route: `POST ${CAMPAIGN}/registration/requests/{request}/approve`,
    allow: ORGANIZERS,
    call: (world) => pendingRequest(world, 'newcomers'),
  },
  {
    route: `POST ${CAMPAIGN}/registration/requests/{request}/decline`,
    allow: ORGANIZERS,
    call: (world) => pendingRequest(world, 'newcomers'),
  },
  { route: 'GET /api/registrations', allow: SIGNED_IN },
  {
    route: 'GET /api/registrations/{campaign}',
    allow: EVERYONE,
    call: (world) => openRegistration(world).then(() => ({})),
  },
  {
    route: 'POST /api/registrations/{campaign}',
    allow: EVERYONE,
    async call(world, actor) {
      await openRegistration(world);
      return { as: await spareLogin(world, actor), body: { team: 'applicants', account: newAccount() } };
    },
  },
];
