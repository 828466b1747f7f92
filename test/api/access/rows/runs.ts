import { LOIRE, run } from '../../../support/campaign.js';
import { formWith } from '../../../support/client.js';
import { type Actor, ORGANIZERS, type Row, TEAMS, type World } from '../world.js';

const RUNS = '/api/campaigns/{campaign}/tasks/{task}/runs';
const ownRun = { allow: [...ORGANIZERS, 'participant'] as Actor[], hide: ['rival'] as Actor[] };
const ourRun = (world: World) => ({ params: { run: world.ourRun.id } });

export const rows: Row[] = [
  { route: `GET ${RUNS}`, allow: [...ORGANIZERS, ...TEAMS] },
  {
    route: `POST ${RUNS}`,
    allow: [...ORGANIZERS, ...TEAMS],
    call: (_, actor) => ({
      params: { task: 'open' },
      body: formWith('run.tsv', run(LOIRE), ORGANIZERS.includes(actor) ? { team: 'ours' } : {}),
    }),
  },
  { route: `GET ${RUNS}/{run}`, ...ownRun, call: ourRun },
  { route: `GET ${RUNS}/{run}/file`, ...ownRun, call: ourRun },
  {
    route: `DELETE ${RUNS}/{run}`,
    ...ownRun,
    call: async ({ openTask, clients }) => ({
      params: { task: 'open', run: (await openTask.submit(clients.participant, 'spare.tsv', run(LOIRE))).id },
    }),
  },
];
