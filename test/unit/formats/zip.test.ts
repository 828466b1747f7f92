import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { readCampaignFile } from '../../../src/formats/campaign-file.js';
import { bufferSource } from '../../../src/formats/source.js';
import { writeZip, zipFolder } from '../../../src/formats/zip.js';
import { places } from './helpers.js';

const YAML = 'format: 1\nid: c\ntasks: [{ id: t, questions: données/q.tsv }]\n';
const CENTRAL_HEADER = 'PK\x01\x02';

const zip = (files: Record<string, string>) =>
  buffer(writeZip(Object.entries(files).map(([path, content]) => ({ path, source: bufferSource(path, content) }))));

function open(bytes: Buffer) {
  const read = (start: number, end: number) => Readable.from([bytes.subarray(start, end)]);
  return zipFolder({ size: bytes.length, read }, { entries: 5, inflatedBytes: 100_000 });
}

async function refusal(bytes: Buffer) {
  const { folder, problems } = await open(bytes);
  expect(folder).toBeNull();
  return places(problems);
}

test('a folder compressed again on a Mac reads like the original', async () => {
  const original = await open(await zip({ 'campaign.yaml': YAML, 'données/q.tsv': 'é' }));
  const { folder } = await open(
    await zip({
      '__MACOSX/demo/._campaign.yaml': '',
      '.DS_Store': '',
      'demo/campaign.yaml': YAML,
      'demo/donne\u0301es/q.tsv': 'é',
      'beside.txt': '',
    }),
  );
  const read = await readCampaignFile(folder!);
  expect(read.campaign?.id).toBe('c');
  expect(read).toEqual(await readCampaignFile(original.folder!));
  const source = await folder!.file('données/q.tsv');
  expect([await text(await source!.open()), await text(await source!.open())]).toEqual(['é', 'é']);
  expect(await folder!.file('../beside.txt')).toBeNull();
});

test('an entry that leads out is refused', async () => {
  const bytes = await zip({ 'campaign.yaml': YAML, 'xx/outside.txt': '' });
  const renamed = Buffer.from(bytes.toString('latin1').replaceAll('xx/outside', '../outside'), 'latin1');
  expect(await refusal(renamed)).toEqual(['- unsafe-entry']);
});

test('the limit counts inflated bytes, whatever the archive declares', async () => {
  const bytes = await zip({ 'campaign.yaml': YAML, big: 'a'.repeat(1_000_000) });
  expect(await refusal(bytes)).toEqual(['- archive-too-large']);
  bytes.writeUInt32LE(10, bytes.lastIndexOf(CENTRAL_HEADER) + 24);
  expect(await refusal(bytes)).toEqual(['- invalid-archive']);
});

test('a damaged archive is refused', async () => {
  const bytes = await zip({ 'campaign.yaml': YAML });
  const header = bytes.lastIndexOf(CENTRAL_HEADER);
  const checksum = 16;
  const compressedSize = 20;
  const offset = 42;
  const damaged = [checksum, compressedSize, offset].map((field) => {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(99_999, header + field);
    return copy;
  });
  for (const one of [...damaged, Buffer.from(YAML), Buffer.alloc(0)]) {
    expect(await refusal(one)).toEqual(['- invalid-archive']);
  }
  expect(await refusal(bytes.subarray(0, -10))).toEqual(['- truncated-archive']);
});

test.each([
  [['readme.txt'], '- no-campaign-file'],
  [['a/campaign.yaml', 'b/campaign.yaml'], '- several-campaigns'],
  [['campaign.yaml', '1', '2', '3', '4', '5'], '- too-many-entries'],
])('an archive of %j is refused', async (paths, expected) => {
  expect(await refusal(await zip(Object.fromEntries(paths.map((path) => [path, '']))))).toEqual([expected]);
});

test('a failure of the storage is passed on, in reading and in writing', async () => {
  const failing = () =>
    new Readable({
      read() {
        this.destroy(new Error('connection lost'));
      },
    });
  await expect(zipFolder({ size: 1000, read: failing })).rejects.toThrow('connection lost');
  await expect(buffer(writeZip([{ path: 'a', source: { name: 'a', open: failing } }]))).rejects.toThrow(
    'connection lost',
  );
});
