import { ORGANIZERS, type Row } from '../world.js';

const CAMPAIGN = '/api/campaigns/{campaign}';

export const rows: Row[] = [
  // The world has a task that is open, so it is neither archived nor deleted.
  { route: `PUT ${CAMPAIGN}/archive`, allow: ORGANIZERS, status: 409 },
  { route: `DELETE ${CAMPAIGN}/archive`, allow: ORGANIZERS },
  { route: `GET ${CAMPAIGN}/contents`, allow: ORGANIZERS },
  {
    route: `DELETE ${CAMPAIGN}`,
    allow: ORGANIZERS,
    status: 409,
    call: ({ campaign }) => ({ query: `?confirm=${campaign.id}` }),
  },
];
