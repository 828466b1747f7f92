import { formWith } from '../../../support/client.js';
import { JUDGES, ORGANIZERS, type Row } from '../world.js';

const NUGGETS = '/api/campaigns/{campaign}/tasks/{task}/nuggets';
const WRITERS = [...ORGANIZERS, ...JUDGES];

const ofLongAnswers: Row[] = [
  { route: `GET ${NUGGETS}`, allow: WRITERS },
  { route: `GET ${NUGGETS}/questions/{question}`, allow: WRITERS },
  { route: `GET ${NUGGETS}/questions/{question}/document`, allow: WRITERS, call: () => ({ query: '?id=D1' }) },
  { route: `PUT ${NUGGETS}/questions/{question}`, allow: WRITERS, call: () => ({ body: { base: [], nuggets: [] } }) },
  { route: `POST ${NUGGETS}/file`, allow: ORGANIZERS, call: () => ({ body: formWith('file.tsv', 'a\tb\n') }) },
  { route: `GET ${NUGGETS}/file`, allow: ORGANIZERS },
  { route: `GET ${NUGGETS}/findings`, allow: ORGANIZERS },
  { route: `GET ${NUGGETS}/drafts`, allow: ORGANIZERS },
  { route: `POST ${NUGGETS}/drafts`, allow: ORGANIZERS, call: () => ({ body: { endpoint: 'local', model: 'small' } }) },
  { route: `GET ${NUGGETS}/drafts/{question}`, allow: ORGANIZERS },
  {
    route: `PUT ${NUGGETS}/drafts/{question}`,
    allow: ORGANIZERS,
    call: () => ({ body: { model: 'small', drafts: [] } }),
  },
  { route: `POST ${NUGGETS}/drafts/{question}/discarded`, allow: ORGANIZERS, call: () => ({ body: { drafts: [] } }) },
];

/** Those who pass the check of roles learn that question answering has no nuggets. nuggets.test.ts goes further. */
export const rows: Row[] = ofLongAnswers.map((row) => ({ ...row, status: 409 }));
