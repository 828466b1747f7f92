import { randomUUID } from 'node:crypto';
import { formWith } from '../../../support/client.js';
import { JUDGES, ORGANIZERS, type Row, type World } from '../world.js';

const TASK = '/api/campaigns/{campaign}/tasks/{task}';
const aLabel = ({ item }: World) => ({ body: { labels: [{ id: randomUUID(), item: item.id, label: 'correct' }] } });

const aTableOfNoLabels = () => ({ body: formWith('labels.tsv', 'a\tb\n') });

/** Where there are no labels to set aside, which the other rows need. */
const inOpenTask = async ({ campaign }: World) => ({
  params: { task: 'open', judge: (await campaign.progress()).judges[0].id },
  body: { reason: 'New guidelines' },
});

export const rows: Row[] = [
  { route: `GET ${TASK}/judging`, allow: JUDGES },
  { route: `POST ${TASK}/judging/claim`, allow: JUDGES, call: () => ({ body: {} }) },
  { route: `GET ${TASK}/judging/questions/{question}`, allow: JUDGES },
  { route: `POST ${TASK}/judging/labels`, allow: JUDGES, call: aLabel },
  {
    route: `POST ${TASK}/judging/questions/{question}/flag`,
    allow: JUDGES,
    call: () => ({ body: { message: 'Ambiguous' } }),
  },
  { route: `GET ${TASK}/judging/progress`, allow: ORGANIZERS },
  {
    route: `DELETE ${TASK}/judging/judges/{judge}/leases`,
    allow: ORGANIZERS,
    call: async ({ campaign }) => ({ params: { judge: (await campaign.progress()).judges[0].id } }),
  },
  { route: `POST ${TASK}/judging/questions/{question}/lease`, allow: JUDGES },
  { route: `POST ${TASK}/judging/file`, allow: ORGANIZERS, call: aTableOfNoLabels, status: 422 },
  { route: `DELETE ${TASK}/judging/questions/{question}/lease`, allow: JUDGES },
  { route: `PATCH ${TASK}/judging/controls`, allow: ORGANIZERS, call: () => ({ body: { depth: null, ended: false } }) },
  { route: `POST ${TASK}/judging/judges/{judge}/exclusion`, allow: ORGANIZERS, call: inOpenTask },
  { route: `DELETE ${TASK}/judging/judges/{judge}/exclusion`, allow: ORGANIZERS, call: inOpenTask },
  { route: `POST ${TASK}/judging/questions/{question}/reopening`, allow: ORGANIZERS, call: inOpenTask },
  { route: `GET ${TASK}/adjudication`, allow: ['adjudicator'] },
  { route: `GET ${TASK}/adjudication/questions/{question}`, allow: ['adjudicator'] },
  { route: `POST ${TASK}/adjudication/labels`, allow: ['adjudicator'], call: aLabel },
];
