import { LOIRE, run } from '../../../support/campaign.js';
import { formWith, ok } from '../../../support/client.js';
import { type Actor, ORGANIZERS, type Row, TEAMS, type World } from '../world.js';

const TASK = '/api/campaigns/{campaign}/tasks/{task}';
const RUN = `${TASK}/runs/{run}`;
const both = [...ORGANIZERS, ...TEAMS];
const ownRun = {
  allow: [...ORGANIZERS, 'participant'] as Actor[],
  hide: ['rival'] as Actor[],
  call: (world: World) => ({ params: { run: world.ourRun.id } }),
};
const reason = { reason: 'Made by hand' };

async function spareRun({ openTask, clients }: World) {
  return { task: 'open', run: (await openTask.submit(clients.participant, 'spare.tsv', run(LOIRE))).id };
}

export const rows: Row[] = [
  { route: `GET ${TASK}/run-columns`, allow: both },
  { route: `GET ${TASK}/sample-run/file`, allow: both },
  { route: `POST ${TASK}/run-check`, allow: both, call: () => ({ body: formWith('run.tsv', run(LOIRE)) }) },
  { route: `GET ${RUN}/receipt/file`, ...ownRun },
  { route: `GET ${RUN}/problems/file`, ...ownRun },
  {
    route: `PATCH ${RUN}`,
    allow: ['participant'],
    hide: ['rival'],
    call: async (world) => ({ params: await spareRun(world), body: { method: 'automatic' } }),
  },
  {
    route: `PUT ${RUN}/disqualification`,
    allow: ORGANIZERS,
    call: async (world) => ({ params: await spareRun(world), body: reason }),
  },
  {
    route: `DELETE ${RUN}/disqualification`,
    allow: ORGANIZERS,
    async call(world) {
      const params = await spareRun(world);
      await ok(world.server.admin.put(`${world.openTask.task}/runs/${params.run}/disqualification`, reason));
      return { params };
    },
  },
  { route: `GET ${TASK}/licence`, allow: both },
  { route: `GET ${TASK}/licence/acceptances`, allow: ORGANIZERS },
  {
    route: `POST ${TASK}/licence/acceptances`,
    allow: TEAMS,
    call: async ({ server, campaign }) => ({
      body: { sha256: (await ok(server.admin.get(`${campaign.task}/licence`))).sha256 },
    }),
  },
];
