import { MEMBERS, type Row } from '../world.js';

const CORPUS = '/api/campaigns/{campaign}/tasks/{task}/corpus';

export const rows: Row[] = [
  // "words" finds the marked document of the embargo test.
  { route: `GET ${CORPUS}/search`, allow: MEMBERS, call: () => ({ query: '?q=Loire+words' }) },
  { route: `GET ${CORPUS}/document`, allow: MEMBERS, call: () => ({ query: '?id=D1' }) },
];
