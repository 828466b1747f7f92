import { ORGANIZERS, type Row } from '../world.js';

export const rows: Row[] = [
  {
    route: 'GET /api/campaigns/{campaign}/tasks/{task}/judging/confusion',
    allow: ORGANIZERS,
    call: () => ({ query: '?unit=answer&row=correct&column=correct' }),
  },
  { route: 'GET /api/campaigns/{campaign}/tasks/{task}/judging/precision', allow: ORGANIZERS },
];
