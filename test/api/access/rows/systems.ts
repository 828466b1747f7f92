import { randomUUID } from 'node:crypto';
import { ORGANIZERS, type Row } from '../world.js';

const SYSTEMS = '/api/campaigns/{campaign}/tasks/{task}/systems';
/** This server has no endpoint. */
const refused = { status: 422, call: () => ({ body: { system: 'closed-book', endpoint: 'none', model: 'small' } }) };

export const rows: Row[] = [
  { route: `GET ${SYSTEMS}`, allow: ORGANIZERS },
  { route: `POST ${SYSTEMS}`, allow: ORGANIZERS, ...refused },
  { route: `POST ${SYSTEMS}/estimate`, allow: ORGANIZERS, ...refused },
  {
    route: `POST ${SYSTEMS}/{systemRun}/stop`,
    allow: ORGANIZERS,
    call: () => ({ params: { systemRun: randomUUID() } }),
  },
];
