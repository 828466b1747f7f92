import { formWith } from '../../../support/client.js';
import { ORGANIZERS, type Row, SIGNED_IN, TEAMS } from '../world.js';

const TASK = '/api/campaigns/{campaign}/tasks/{task}';
const aFile = () => ({ body: formWith('file.tsv', 'a\tb\n') });

/** Those who pass the check of roles learn that question answering has no such thing. kinds.test.ts goes further. */
const ofOtherKinds: Row[] = [
  { route: `POST ${TASK}/images`, allow: ORGANIZERS, call: aFile },
  { route: `POST ${TASK}/concept-file`, allow: ORGANIZERS, call: aFile },
  { route: `POST ${TASK}/evidence-conditions`, allow: ORGANIZERS, call: () => ({ body: { depths: [] } }) },
];

export const rows: Row[] = [
  { route: 'GET /api/kinds', allow: SIGNED_IN },
  { route: `GET ${TASK}/images`, allow: [...ORGANIZERS, ...TEAMS] },
  { route: `GET ${TASK}/images/file`, allow: [...ORGANIZERS, ...TEAMS], status: 404 },
  { route: `GET ${TASK}/images/questions`, allow: [...ORGANIZERS, ...TEAMS] },
  {
    route: `GET ${TASK}/images/one`,
    allow: [...ORGANIZERS, ...TEAMS],
    status: 404,
    call: () => ({ query: '?path=garden.svg' }),
  },
  ...ofOtherKinds.map((row) => ({ ...row, status: 409 })),
];
