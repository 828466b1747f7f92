import { randomUUID } from 'node:crypto';
import { CORPUS } from '../../../support/campaign.js';
import { formWith, ok } from '../../../support/client.js';
import { type Actor, ORGANIZERS, type Row, type World } from '../world.js';
import { uploadOf } from './uploads.js';

const CORPUS_PATH = '/api/campaigns/{campaign}/tasks/{task}/corpus';

const tasks = new WeakMap<World, string>();

/** The world's one task with an external corpus, closed so that every member sees it. */
async function external(world: World) {
  if (!tasks.has(world)) {
    const { server, campaign } = world;
    const id = randomUUID();
    await ok(server.admin.post(`${campaign.path}/tasks`, { id, title: 'External' }));
    await ok(server.admin.put(`${campaign.path}/tasks/${id}/corpus/external`, { name: 'The Web' }));
    await ok(server.admin.post(`${campaign.path}/tasks/${id}/close`));
    tasks.set(world, id);
  }
  return { task: tasks.get(world) };
}

function row(route: string, body?: (world: World, actor: Actor) => unknown): Row {
  return {
    route: route.replace(' ', ` ${CORPUS_PATH}/`),
    allow: ORGANIZERS,
    call: async (world, actor) => ({ params: await external(world), body: await body?.(world, actor) }),
  };
}

export const rows: Row[] = [
  row('PUT external', () => ({ name: 'The whole Web' })),
  row('GET needed'),
  row('GET needed/file'),
  row('POST cited/file', () => formWith('corpus.jsonl', CORPUS)),
  row('POST cited/from-upload', async (world, actor) => ({ upload: await uploadOf(world, actor) })),
  row('POST missing', () => ({ ids: [] })),
  row('DELETE missing'),
];
