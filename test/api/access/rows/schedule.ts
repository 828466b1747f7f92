import { inSeconds } from '../../../support/campaign.js';
import { ok } from '../../../support/client.js';
import { ORGANIZERS, type Row, type World } from '../world.js';

const TASK = '/api/campaigns/{campaign}/tasks/{task}';
const params = { task: 'open' };
const dates = { corpus: null, questions: '2020-01-01 09:00', deadline: '2100-01-01 09:00', confirm: true };
const extension = { team: 'ours', deadline: '2101-01-01 09:00', reason: 'A power cut', confirm: true };

const setDeadline = ({ server, openTask }: World) => ok(server.admin.put(`${openTask.task}/schedule`, dates));

export const rows: Row[] = [
  { route: `GET ${TASK}/schedule`, allow: ORGANIZERS },
  { route: `PUT ${TASK}/schedule`, allow: ORGANIZERS, call: () => ({ params, body: dates }) },
  {
    route: `POST ${TASK}/extensions`,
    allow: ORGANIZERS,
    async call(world) {
      await setDeadline(world);
      return { params, body: extension };
    },
  },
  {
    route: `DELETE ${TASK}/extensions`,
    allow: ORGANIZERS,
    async call(world) {
      await setDeadline(world);
      await ok(world.server.admin.post(`${world.openTask.task}/extensions`, extension));
      return { params, query: '?team=ours' };
    },
  },
  // On the closed task, whose other rows a suspension leaves alone; the next row ends it.
  {
    route: `PUT ${TASK}/suspension`,
    allow: ORGANIZERS,
    call: () => ({ body: { reason: 'Repairs', until: inSeconds(60) } }),
  },
  { route: `DELETE ${TASK}/suspension`, allow: ORGANIZERS },
];
