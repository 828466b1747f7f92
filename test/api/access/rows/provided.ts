import { formWith, ok } from '../../../support/client.js';
import { ORGANIZERS, type Row, TEAMS, type World } from '../world.js';

const PROVIDED = '/api/campaigns/{campaign}/tasks/{task}/provided-documents';
const RANKING = 'Q1 Q0 D1 1 1 engine\n';

async function provide({ server: { admin }, campaign }: World) {
  const path = `${campaign.task}/provided-documents`;
  if ((await ok(admin.get(path))).ranking) return;
  await admin.finished((await ok(admin.upload(`${path}/file`, 'engine.run', RANKING))).job);
}

export const rows: Row[] = [
  { route: `GET ${PROVIDED}`, allow: [...ORGANIZERS, ...TEAMS] },
  {
    route: `GET ${PROVIDED}/file`,
    allow: [...ORGANIZERS, ...TEAMS],
    call: async (world) => {
      await provide(world);
      return { query: '?format=jsonl' };
    },
  },
  { route: `POST ${PROVIDED}`, allow: ORGANIZERS },
  { route: `POST ${PROVIDED}/file`, allow: ORGANIZERS, call: () => ({ body: formWith('engine.run', RANKING) }) },
  { route: `DELETE ${PROVIDED}`, allow: ORGANIZERS },
];
