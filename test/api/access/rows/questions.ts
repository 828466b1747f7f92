import { randomUUID } from 'node:crypto';
import { ok } from '../../../support/client.js';
import { ORGANIZERS, type Row, TEAMS, type World } from '../world.js';

const CAMPAIGN = '/api/campaigns/{campaign}';
const TASK = `${CAMPAIGN}/tasks/{task}`;
const READERS = [...ORGANIZERS, ...TEAMS];
const NEWS = { title: 'News', body: 'The server will restart.' };

// Withdrawn from the start, so that no score moves.
const spareQuestion = () => ({ id: randomUUID(), text: 'A spare one?', type: 'factual', withdrawn: 'A spare' });

async function closeReports({ server, campaign }: World) {
  const reports = await ok(server.admin.get(`${campaign.task}/question-reports`));
  for (const { id } of reports.filter(({ closed }) => !closed)) {
    await ok(server.admin.patch(`${campaign.task}/question-reports/${id}`, { closed: true }));
  }
}

export const rows: Row[] = [
  { route: `GET ${TASK}/question-counts`, allow: ORGANIZERS },
  { route: `POST ${TASK}/questions`, allow: ORGANIZERS, call: () => ({ body: { ...spareQuestion(), confirm: true } }) },
  {
    route: `PATCH ${TASK}/questions/{question}`,
    allow: ORGANIZERS,
    call: () => ({ body: { tags: { checked: 'yes' }, confirm: true } }),
  },
  {
    route: `DELETE ${TASK}/questions/{question}`,
    allow: ORGANIZERS,
    // A task that has runs keeps its questions.
    status: 409,
    call: () => ({ params: { question: 'Q4' } }),
  },
  { route: `GET ${TASK}/question-reports`, allow: READERS },
  {
    route: `POST ${TASK}/question-reports`,
    allow: TEAMS,
    call: async (world) => {
      await closeReports(world);
      return { body: { question: 'Q1', message: 'It is ambiguous.' } };
    },
  },
  {
    route: `PATCH ${TASK}/question-reports/{report}`,
    allow: ORGANIZERS,
    call: async (world) => {
      await closeReports(world);
      const report = { question: 'Q2', message: 'It is ambiguous.' };
      const { id } = await ok(world.clients.participant.post(`${world.campaign.task}/question-reports`, report));
      return { params: { report: id }, body: { reply: 'It stays as it is.', closed: true } };
    },
  },
  { route: `GET ${CAMPAIGN}/announcements`, allow: READERS },
  { route: `POST ${CAMPAIGN}/announcements`, allow: ORGANIZERS, call: () => ({ body: NEWS }) },
  { route: `POST ${CAMPAIGN}/announcements/read`, allow: READERS, call: () => ({ body: { ids: [] } }) },
  {
    route: `DELETE ${CAMPAIGN}/announcements/{announcement}`,
    allow: ORGANIZERS,
    call: async ({ server, campaign }) => ({
      params: { announcement: (await ok(server.admin.post(`${campaign.path}/announcements`, NEWS))).id },
    }),
  },
  { route: `GET ${CAMPAIGN}/overview`, allow: ORGANIZERS },
  { route: `GET ${CAMPAIGN}/audit-log`, allow: ORGANIZERS },
];
