import { MEMBERS, ORGANIZERS, type Row } from '../world.js';

const CAMPAIGN = '/api/campaigns/{campaign}';

export const rows: Row[] = [
  { route: `GET ${CAMPAIGN}/results`, allow: MEMBERS },
  {
    route: `GET ${CAMPAIGN}/results/runs/{run}`,
    allow: [...ORGANIZERS, 'participant'],
    hide: ['rival'],
    call: ({ ourRun }) => ({ params: { run: ourRun.id } }),
  },
  { route: `POST ${CAMPAIGN}/publications`, allow: ORGANIZERS, call: () => ({ body: {} }) },
  { route: `GET ${CAMPAIGN}/exports/workbook`, allow: MEMBERS },
];
