import { ok } from '../../../support/client.js';
import { JUDGES, ORGANIZERS, type Row, type World } from '../world.js';

const TASK = '/api/campaigns/{campaign}/tasks/{task}';
const ADJUDICATOR = ['adjudicator'] as const;
const aCheck = () => ({ params: { check: '0'.repeat(32) } });
const LESSON = { label: 'correct', explanation: 'The document says so.' };
const WRITTEN = { ...LESSON, question: 'What is the capital of Peru?', answer: 'Lima' };

const examples = async ({ server, campaign }: World) =>
  (await ok(server.admin.get(`${campaign.task}/judging/examples`))).examples;

async function anExample(world: World) {
  await ok(world.server.admin.post(`${world.campaign.task}/judging/examples/written`, WRITTEN));
  return { example: (await examples(world)).at(-1).id };
}

async function anUnpickedItem(world: World) {
  const { server, campaign, item } = world;
  for (const { id } of await examples(world)) await ok(server.admin.delete(`${campaign.task}/judging/examples/${id}`));
  const { items } = await ok(server.admin.get(`${campaign.task}/judging/examples/candidates/Q1`));
  return { body: { ...LESSON, item: item.id, label: items.find(({ id }) => id === item.id).verdict } };
}

export const rows: Row[] = [
  { route: `GET ${TASK}/adjudication/questions`, allow: ADJUDICATOR },
  { route: `GET ${TASK}/adjudication/inconsistencies`, allow: ADJUDICATOR },
  { route: `GET ${TASK}/adjudication/sample`, allow: ADJUDICATOR },
  { route: `PUT ${TASK}/adjudication/checks/{check}`, allow: ADJUDICATOR, call: aCheck },
  { route: `DELETE ${TASK}/adjudication/checks/{check}`, allow: ADJUDICATOR, call: aCheck },
  { route: `GET ${TASK}/judging/practice`, allow: JUDGES },
  {
    route: `POST ${TASK}/judging/practice/{example}`,
    allow: JUDGES,
    call: async (world) => ({ params: await anExample(world), body: { label: 'correct' } }),
  },
  { route: `GET ${TASK}/judging/examples`, allow: ORGANIZERS },
  { route: `GET ${TASK}/judging/examples/candidates/{question}`, allow: ORGANIZERS },
  { route: `POST ${TASK}/judging/examples/written`, allow: ORGANIZERS, call: () => ({ body: WRITTEN }) },
  { route: `POST ${TASK}/judging/examples/picked`, allow: ORGANIZERS, call: anUnpickedItem },
  {
    route: `DELETE ${TASK}/judging/examples/{example}`,
    allow: ORGANIZERS,
    call: async (world) => ({ params: await anExample(world) }),
  },
];
