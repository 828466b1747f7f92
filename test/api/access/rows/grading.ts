import { ORGANIZERS, type Row } from '../world.js';

const GRADING = '/api/campaigns/{campaign}/tasks/{task}/grading';
const version = { model: 'small', prompt: 'one' };

export const rows: Row[] = [
  { route: `GET ${GRADING}`, allow: ORGANIZERS },
  // This server has no endpoint.
  {
    route: `POST ${GRADING}`,
    allow: ORGANIZERS,
    status: 422,
    call: () => ({ body: { endpoint: 'none', model: 'small' } }),
  },
  { route: `POST ${GRADING}/stop`, allow: ORGANIZERS, call: () => ({ body: {} }) },
  { route: `GET ${GRADING}/briefing`, allow: ORGANIZERS },
  { route: `GET ${GRADING}/prompts`, allow: ORGANIZERS, call: () => ({ query: '?model=small&prompt=one' }) },
  { route: `POST ${GRADING}/labels`, allow: ORGANIZERS, call: () => ({ body: { ...version, labels: [] } }) },
];
