import { formWith } from '../../../support/client.js';
import { JUDGES, ORGANIZERS, type Row, type World } from '../world.js';

const OFFLINE = '/api/campaigns/{campaign}/tasks/{task}/judging/offline';
const ofJudge = ({ clients }: World) => ({ user: clients.judge.user.id });
const notAWorkbook = () => formWith('labels.xlsx', 'text');

// Everything in this world is judged, so those allowed are told that there is nothing to export.
export const rows: Row[] = [
  { route: `GET ${OFFLINE}/judges`, allow: ORGANIZERS },
  { route: `POST ${OFFLINE}/workbook`, allow: JUDGES, status: 409, call: () => ({ body: {} }) },
  { route: `POST ${OFFLINE}/labels`, allow: JUDGES, status: 422, call: () => ({ body: notAWorkbook() }) },
  {
    route: `POST ${OFFLINE}/judges/{user}/workbook`,
    allow: ORGANIZERS,
    status: 409,
    call: (world) => ({ params: ofJudge(world), body: {} }),
  },
  {
    route: `POST ${OFFLINE}/judges/{user}/labels`,
    allow: ORGANIZERS,
    status: 422,
    call: (world) => ({ params: ofJudge(world), body: notAWorkbook() }),
  },
];
