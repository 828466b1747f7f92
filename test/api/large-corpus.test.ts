import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { jsonLines, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { eventually, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const CHUNK = 256 * 1024;
/** In the order and the form of a download, so that it must come back byte for byte. */
const CORPUS = Buffer.from(
  jsonLines(
    ...Array.from({ length: 1200 }, (_, n) => ({
      id: `D${1000 + n}`,
      ...(n % 2 === 0 && { title: 'NULL' }),
      text: n === 7 ? '' : `l’été\t"${n}" \\N {a,b}\n\\.\r😀 ${'mot '.repeat(n === 600 ? 200_000 : 500)}`,
      ...(n % 3 === 0 && { year: n }),
    })),
  ),
);
const SHA256 = createHash('sha256').update(CORPUS).digest('hex');

const open = (fingerprint: string, size = CORPUS.length, client = server.admin) =>
  client.post('/api/uploads', { name: 'corpus.jsonl', size, fingerprint });
const send = (id: string, start: number, end?: number, bytes = CORPUS, client = server.admin) =>
  client.upload(`/api/uploads/${id}/parts`, 'part', bytes.subarray(start, end), { offset: String(start) });
const store = ({ task }: TestCampaign, upload: string) =>
  server.admin.post(`${task}/corpus/from-upload`, { upload, confirm: true });
const countOf = async ({ task }: TestCampaign) => (await ok(server.admin.get(`${task}/corpus/preview`))).documentCount;

/** Runs a command through a relay that counts the bytes going one way, and drops the connection once. */
async function onPoorLine(args: string[], way: 'up' | 'down', dropAfter: number) {
  const line = { bytes: 0, dropped: false };
  const { hostname, port } = new URL(server.admin.url);
  const relay = createServer((near) => {
    const far = connect(Number(port), hostname);
    const drop = () => [near, far].forEach((socket) => socket.destroy());
    near.on('error', drop).pipe(far).on('error', drop).pipe(near);
    (way === 'up' ? near : far).on('data', ({ length }) => {
      if ((line.bytes += length) < dropAfter || line.dropped) return;
      line.dropped = true;
      drop();
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const env = { ...server.admin.env, PALMARES_URL: `http://127.0.0.1:${(relay.address() as AddressInfo).port}` };
  const result = await palmares(args, { env });
  relay.close();
  return { ...result, ...line };
}

let campaign: TestCampaign;
beforeAll(async () => {
  campaign = await TestCampaign.create(server);
});

test('an upload takes only parts that fit, and only from its owner', async () => {
  const { id } = await ok(open('parts'));
  expect((await send(id, CHUNK, 2 * CHUNK)).body.code).toBe('wrong-offset');
  expect((await send(id, 0, 1000)).body.code).toBe('wrong-part-size');
  expect((await ok(send(id, 0, 2 * CHUNK))).received).toBe(2 * CHUNK);
  expect((await ok(send(id, 0, CHUNK))).received).toBe(2 * CHUNK);
  expect(await ok(open('parts'))).toMatchObject({ id, received: 2 * CHUNK });
  expect((await ok(open('changed'))).received).toBe(0);
  expect((await store(campaign, id)).body.code).toBe('upload-incomplete');
  expect((await open('huge', 2 ** 40)).status).toBe(413);
  expect((await send((await ok(open('short', CHUNK))).id, 0, 2 * CHUNK)).body.code).toBe('wrong-part-size');

  const other = await campaign.join('organizer');
  expect((await ok(open('parts', CORPUS.length, other))).received).toBe(0);
  expect((await send(id, 0, CHUNK, CORPUS, other)).status).toBe(404);
  expect((await store(campaign, (await ok(open('theirs', 0, other))).id)).status).toBe(404);
  await ok(server.admin.delete(`/api/uploads/${id}`));
  expect((await ok(open('parts'))).received).toBe(0);
});

test('an import cancelled while it stores changes nothing', async () => {
  const many = Buffer.from(Array.from({ length: 300_000 }, (_, n) => `{"id":"${n}","text":"a"}\n`).join(''));
  const { id } = await ok(open('many', many.length));
  await ok(send(id, 0, undefined, many));
  const { job } = await ok(store(campaign, id));
  expect((await ok(store(campaign, id))).job).toBe(job);
  expect((await server.admin.delete(`/api/uploads/${id}`)).body.code).toBe('upload-in-use');
  await eventually(
    () => ok(server.admin.get(`/api/jobs/${job}`)),
    ({ state }) => state !== 'queued',
  );
  await ok(server.admin.post(`/api/jobs/${job}/cancel`));
  expect(await server.admin.finished(job)).toMatchObject({ state: 'failed', failure: { code: 'cancelled' } });
  expect(await countOf(campaign)).toBe(3);
});

test('corpus upload resumes an earlier attempt, and outlives a lost connection', async () => {
  const file = join(server.folder, campaign.id, 'corpus.jsonl');
  await mkdir(join(server.folder, campaign.id));
  await writeFile(file, CORPUS);
  await ok(send((await ok(open(SHA256))).id, 0, 8 * CHUNK));
  const args = ['corpus', 'upload', file, '--campaign', campaign.id, '--task', 'main'];
  const unconfirmed = await onPoorLine(args, 'up', 100_000);
  expect(unconfirmed).toMatchObject({ code: 1, dropped: true, stderr: expect.stringContaining('--yes') });
  expect(unconfirmed.bytes).toBeLessThan(CORPUS.length - 4 * CHUNK);
  const confirmed = await onPoorLine([...args, '--yes'], 'up', Infinity);
  expect(confirmed).toMatchObject({ code: 0, stdout: 'Corpus imported from corpus.jsonl (documents: 1200)\n' });
  expect(confirmed.bytes).toBeLessThan(CHUNK);
});

test('the download has a length, a checksum and ranges', async () => {
  const team = await campaign.join('participant', 'one');
  const get = (headers = {}) => team.request('GET', `${campaign.task}/corpus/file`, undefined, headers);
  expect(await ok(team.get(`${campaign.task}/corpus/checksum`))).toEqual({ size: CORPUS.length, sha256: SHA256 });
  const whole = await get({ range: 'bytes=5-', 'if-range': '"another"' });
  expect([whole.status, whole.bytes.equals(CORPUS)]).toEqual([200, true]);
  expect(whole.headers.get('content-length')).toBe(String(CORPUS.length));
  const page = CORPUS.indexOf('{"id":"D1500"');
  for (const [start, last] of [
    [0, 0],
    [page - 1, page],
    [page, CORPUS.length - 1],
  ]) {
    const part = await get({ range: `bytes=${start}-${last}`, 'if-range': whole.headers.get('etag') });
    expect([part.status, part.bytes.equals(CORPUS.subarray(start, last + 1))]).toEqual([206, true]);
    expect(part.headers.get('content-range')).toBe(`bytes ${start}-${last}/${CORPUS.length}`);
  }
  expect((await get({ range: `bytes=${CORPUS.length}-` })).status).toBe(416);
});

test('download refuses a damaged file, and resumes after a lost connection', async () => {
  const out = join(server.folder, campaign.id, 'out');
  const args = ['download', campaign.id, '--task', 'main', '--out', out];
  await mkdir(out);
  await writeFile(join(out, `main-corpus.jsonl.${SHA256.slice(0, 12)}.part`), 'damaged');
  expect(await palmares(args, server.admin)).toMatchObject({ code: 1, stderr: expect.stringContaining('SHA-256') });
  expect(await readdir(out)).toEqual(['main-questions.jsonl']);
  const resumed = await onPoorLine(args, 'down', 2_500_000);
  expect(resumed).toMatchObject({ code: 0, dropped: true });
  expect(resumed.bytes).toBeLessThan(CORPUS.length + 2_000_000);
  expect((await readFile(join(out, 'main-corpus.jsonl'))).equals(CORPUS)).toBe(true);
});

test('corpus upload takes a folder', async () => {
  const folder = join(server.folder, campaign.id, 'texts');
  await mkdir(join(folder, 'in'), { recursive: true });
  await writeFile(join(folder, 'in', 'a.txt'), 'Un');
  await palmares(['corpus', 'upload', folder, '--campaign', campaign.id, '--task', 'main', '--yes'], server.admin);
  const { documents } = await ok(server.admin.get(`${campaign.task}/corpus/preview`));
  expect(documents).toEqual([{ id: 'in/a', title: null, text: 'Un' }]);
});
