import { randomUUID } from 'node:crypto';
import { CORPUS, QUESTIONS } from '../../../support/campaign.js';
import { formWith, ok } from '../../../support/client.js';
import { ORGANIZERS, type Row, type World } from '../world.js';

const CAMPAIGN = '/api/campaigns/{campaign}';
const TASK = `${CAMPAIGN}/tasks/{task}`;

/** A task with no run, closed so that every member sees it. */
async function spareTask({ server, campaign }: World) {
  const task = randomUUID();
  await ok(server.admin.post(`${campaign.path}/tasks`, { id: task, title: 'Spare' }));
  await ok(server.admin.post(`${campaign.path}/tasks/${task}/close`));
  return { task };
}

export const rows: Row[] = [
  {
    route: 'POST /api/campaigns',
    allow: [...ORGANIZERS, 'outsider'],
    call: () => ({
      body: { id: randomUUID(), title: 'New', language: 'en', timezone: 'UTC', start: { from: 'equer' } },
    }),
  },
  { route: `PATCH ${CAMPAIGN}`, allow: ORGANIZERS, call: () => ({ body: { description: 'Changed' } }) },
  { route: `GET ${CAMPAIGN}/folder`, allow: ORGANIZERS },
  { route: `POST ${CAMPAIGN}/tasks`, allow: ORGANIZERS, call: () => ({ body: { id: randomUUID(), title: 'Draft' } }) },
  { route: `GET ${TASK}/settings`, allow: ORGANIZERS },
  { route: `PATCH ${TASK}`, allow: ORGANIZERS, call: () => ({ body: { guidelines: 'Changed' } }) },
  { route: `DELETE ${TASK}`, allow: ORGANIZERS, call: async (world) => ({ params: await spareTask(world) }) },
  { route: `GET ${TASK}/corpus/preview`, allow: ORGANIZERS },
  {
    route: `POST ${TASK}/corpus/file`,
    allow: ORGANIZERS,
    call: () => ({ body: formWith('corpus.jsonl', CORPUS, { confirm: 'true' }) }),
  },
  { route: `PUT ${TASK}/corpus`, allow: ORGANIZERS, call: () => ({ body: { task: 'open', confirm: true } }) },
  { route: `DELETE ${TASK}/corpus`, allow: ORGANIZERS, call: async (world) => ({ params: await spareTask(world) }) },
  {
    route: `POST ${TASK}/question-file/preview`,
    allow: ORGANIZERS,
    call: async (world) => ({ params: await spareTask(world), body: formWith('questions.tsv', QUESTIONS) }),
  },
  {
    route: `POST ${TASK}/question-file`,
    allow: ORGANIZERS,
    call: async (world) => ({
      params: await spareTask(world),
      body: formWith('questions.tsv', QUESTIONS),
    }),
  },
];
