import { ORGANIZERS, type Row } from '../world.js';

const ENDPOINTS = '/api/campaigns/{campaign}/tasks/{task}/endpoints';
const body = { endpoint: 'http://127.0.0.1:8080/v1', model: 'small', sent: ['questions'] };

export const rows: Row[] = [
  { route: `GET ${ENDPOINTS}`, allow: ORGANIZERS },
  { route: `POST ${ENDPOINTS}/sendings`, allow: ORGANIZERS, call: () => ({ body }) },
];
