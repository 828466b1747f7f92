import type { Row } from '../world.js';

const SECOND_LOOK = '/api/campaigns/{campaign}/tasks/{task}/adjudication/second-look';

// The task has no second look.
export const rows: Row[] = [
  { route: `GET ${SECOND_LOOK}`, allow: ['adjudicator'], status: 409 },
  {
    route: `GET ${SECOND_LOOK}/{item}`,
    allow: ['adjudicator'],
    status: 409,
    call: ({ item }) => ({ params: { item: item.id } }),
  },
];
