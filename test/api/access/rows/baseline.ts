import { ORGANIZERS, type Row } from '../world.js';

export const rows: Row[] = [
  {
    route: 'POST /api/campaigns/{campaign}/tasks/{task}/baseline',
    allow: ORGANIZERS,
    call: () => ({ params: { task: 'open' } }),
  },
];
