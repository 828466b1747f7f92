import { randomUUID } from 'node:crypto';
import { CORPUS } from '../../../support/campaign.js';
import { type Client, formWith, ok } from '../../../support/client.js';
import { type Actor, ORGANIZERS, type Row, SIGNED_IN, type World } from '../world.js';

const ANY_ORGANIZER: Actor[] = [...ORGANIZERS, 'outsider'];
const newUpload = () => ({ name: 'corpus.jsonl', size: Buffer.byteLength(CORPUS), fingerprint: randomUUID() });
const part = () => formWith('part', CORPUS, { offset: '0' });

/** A whole upload: the actor's own, if they may have one. */
export async function uploadOf({ clients }: World, actor: Actor): Promise<string> {
  const client: Client = clients[ANY_ORGANIZER.includes(actor) ? actor : 'organizer'];
  const { id } = await ok(client.post('/api/uploads', newUpload()));
  await ok(client.post(`/api/uploads/${id}/parts`, part()));
  return id;
}

const fromUpload = async (world: World, actor: Actor) => ({
  body: { upload: await uploadOf(world, actor), confirm: true },
});

export const rows: Row[] = [
  { route: 'POST /api/uploads', allow: ANY_ORGANIZER, call: () => ({ body: newUpload() }) },
  {
    route: 'POST /api/uploads/{upload}/parts',
    allow: ANY_ORGANIZER,
    call: async (world, actor) => ({ params: { upload: await uploadOf(world, actor) }, body: part() }),
  },
  {
    route: 'DELETE /api/uploads/{upload}',
    allow: ANY_ORGANIZER,
    call: async (world, actor) => ({ params: { upload: await uploadOf(world, actor) } }),
  },
  { route: 'POST /api/imports/from-upload', allow: ANY_ORGANIZER, call: fromUpload },
  { route: 'POST /api/campaigns/{campaign}/tasks/{task}/corpus/from-upload', allow: ORGANIZERS, call: fromUpload },
  {
    route: 'POST /api/jobs/{job}/cancel',
    allow: ['organizer', 'admin'],
    hide: SIGNED_IN,
    call: async ({ clients }) => ({
      params: { job: (await ok(clients.organizer.upload('/api/imports', 'campaign.zip', 'not a zip'))).job },
    }),
  },
];
