import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { inSeconds, zip } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

test('an image is shown to those who may read its question, and cannot run a script', async () => {
  const schedule = { questions: inSeconds(3600) };
  const campaign = await importExample(server, 'steps-demo', { runs: undefined, schedule });
  const { admin } = server;
  const team = await campaign.join('participant', 'ours');
  const image = (client: Client, path: string) =>
    client.get(`${campaign.task}/images/one?${new URLSearchParams({ path })}`);
  const listed = (client: Client) => client.get(`${campaign.task}/images/questions`);
  const pathsFor = async (client: Client) => new Set((await ok(listed(client))).images.map(({ path }) => path));

  expect([(await listed(team)).body.code, (await image(team, 'garden.svg')).body.code]).toEqual(['embargo', 'embargo']);
  for (const { question, path } of (await ok(listed(admin))).images) {
    if (path === 'banner.svg') await ok(admin.patch(`${campaign.task}/questions/${question}`, { withdrawn: 'Later' }));
  }
  await ok(admin.post(`${campaign.task}/open`, {}));
  expect(await pathsFor(team)).toEqual(new Set(['garden.svg']));
  expect(await pathsFor(admin)).toEqual(new Set(['garden.svg', 'banner.svg']));
  expect([(await image(team, 'banner.svg')).status, (await image(admin, 'banner.svg')).status]).toEqual([404, 200]);

  const { bytes, headers } = await image(team, 'garden.svg');
  expect(bytes).toEqual(readFileSync('campaigns/steps-demo/images/garden.svg'));
  expect(headers.get('content-type')).toBe('image/svg+xml');
  expect(headers.get('content-disposition')).toMatch(/^attachment/);
  expect(headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/);
  expect(headers.get('cache-control')).toBe('no-store');

  const { version } = await ok(listed(team));
  const files = { 'old/set/garden.svg': 'deep', 'set/garden.svg': 'near', 'my-garden.svg': 'other', 'Été.PNG': 'png' };
  await ok(admin.upload(`${campaign.task}/images`, 'images.zip', await zip(files)));
  expect((await ok(listed(team))).version).not.toBe(version);
  expect((await image(team, 'garden.svg')).text).toBe('near');
  expect((await image(admin, 'Été.PNG'.normalize('NFD'))).headers.get('content-type')).toBe('image/png');
  for (const path of ['banner.svg', '../garden.svg', 'set', '']) expect((await image(admin, path)).status).toBe(404);
});
