import { formWith, ok } from '../../../support/client.js';
import { ORGANIZERS, type Row, type World } from '../world.js';

const MODELS = '/api/campaigns/{campaign}/tasks/{task}/judging/models';

const aTable = (model: string) =>
  formWith(
    'labels.tsv',
    `question\tdocument\tanswer\tjudge\trole\tlabel\nQ1\tD1\tla Loire\t${model}\tmodel\tcorrect\n`,
  );

const aModel =
  (name: string) =>
  async ({ server, campaign }: World) => {
    const path = `${campaign.path}/tasks/main/judging/models`;
    await ok(server.admin.post(`${path}/file`, aTable(name)));
    const models = await ok(server.admin.get(path));
    return { params: { model: models.find((one) => one.name === name).id } };
  };

export const rows: Row[] = [
  { route: `GET ${MODELS}`, allow: ORGANIZERS },
  { route: `POST ${MODELS}/file`, allow: ORGANIZERS, call: () => ({ body: aTable('kept') }) },
  { route: `GET ${MODELS}/{model}/file`, allow: ORGANIZERS, call: aModel('kept') },
  { route: `GET ${MODELS}/report`, allow: ORGANIZERS },
  {
    route: `GET ${MODELS}/{model}/confusion`,
    allow: ORGANIZERS,
    call: async (world) => ({ ...(await aModel('kept')(world)), query: '?unit=answer&verdict=correct&label=correct' }),
  },
  { route: `DELETE ${MODELS}/{model}`, allow: ORGANIZERS, call: aModel('removed') },
];
