import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { ZipFile } from 'yazl';
import { bufferSource } from '../../../src/formats/source.js';
import { unpack } from '../../../src/formats/unpack.js';
import { zip } from '../../support/campaign.js';
import { tar } from '../../support/corpus-forms.js';
import { read } from './corpus-helpers.js';

const LIMITS = { entries: 5, inflatedBytes: 100_000 };
const TWO = { 'a.txt': 'Un. '.repeat(200), 'b.txt': 'Deux.' };
const BIG = { 'a.txt': 'a'.repeat(200_000) };
const MANY = Object.fromEntries([...'abcdef'].map((name) => [name, name]));

const renamed = (bytes: Buffer, from: string, to: string) =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');
const nested = (times: number): Buffer => (times === 0 ? Buffer.from('x') : gzipSync(nested(times - 1)));
async function zipWith(
  change: (bytes: Buffer, header: number) => void,
  files: Record<string, string> = { 'a.txt': 'x' },
) {
  const bytes = await zip(files);
  change(bytes, bytes.indexOf('PK\x01\x02'));
  return bytes;
}

const REFUSED: [string, Buffer, string][] = [
  ['a zip entry that leads out', renamed(await zip({ 'xx/a': 'x' }), 'xx/a', '../a'), 'c unsafe-entry'],
  ['a tar entry that leads out', await tar({ 'a/../../a': 'x' }), 'c unsafe-entry'],
  ['an absolute path', await tar({ '/a': 'x' }), 'c unsafe-entry'],
  ['a path given twice', await tar({ a: 'x', './a': 'y' }), 'c duplicate-entry'],
  ['a zip of too many entries', await zip(MANY), 'c too-many-entries'],
  ['a tar of too many entries', await tar(MANY), 'c too-many-entries'],
  ['a zip that inflates too much', await zip(BIG), 'c archive-too-large'],
  ['a tar.gz that inflates too much', gzipSync(await tar(BIG)), 'c archive-too-large'],
  [
    'gzipped files that together inflate too much',
    await tar({ a: gzipSync('a'.repeat(60_000)), b: gzipSync('b'.repeat(60_000)), c: 'c' }),
    'c/b archive-too-large',
  ],
  [
    'a zip that understates its size',
    await zipWith((bytes, at) => bytes.writeUInt32LE(9, at + 24), BIG),
    'c/a.txt invalid-archive',
  ],
  [
    'a zip with a wrong checksum',
    await zipWith((bytes, at) => bytes.writeUInt32LE(9, at + 16)),
    'c/a.txt invalid-archive',
  ],
  ['an encrypted zip', await zipWith((bytes, at) => (bytes[at + 8] |= 1)), 'c encrypted-archive'],
  ['six layers', nested(6), 'c archive-too-deep'],
  ['a cut zip', (await zip(TWO)).subarray(0, 100), 'c truncated-archive'],
  ['a cut gzip', gzipSync(TWO['a.txt']).subarray(0, -9), 'c truncated-archive'],
  ['a cut tar.gz', gzipSync(await tar(TWO)).subarray(0, -30), 'c truncated-archive'],
  ['a tar cut in a file', (await tar(TWO)).subarray(0, 700), 'c truncated-archive'],
  ['a tar cut between files', (await tar(TWO)).subarray(0, 1536), 'c truncated-archive'],
  ['a damaged tar', renamed(await tar(TWO), 'b.txt', 'c.txt'), 'c invalid-archive'],
  ['bzip2', Buffer.from('BZh91AY&SY....'), 'c unsupported-archive'],
];

describe('a corpus archive', () => {
  test.each(REFUSED)('is refused: %s', async (_, bytes, expected) => {
    expect((await read(bytes, LIMITS)).places).toEqual([expected]);
  });

  test('that inflates a thousandfold is refused long before the size limit', async () => {
    const header = (await tar({ a: Buffer.alloc(80 << 20) })).subarray(0, 512);
    const bomb = Buffer.concat([gzipSync(header), ...Array(80).fill(gzipSync(Buffer.alloc(1 << 20)))]);
    expect((await read(bomb)).places).toEqual(['c archive-too-dense']);
  });

  test('leaves links and devices aside, with a word', async () => {
    const others = [
      { name: 'device', type: 'character-device' },
      { name: 'link', type: 'symlink', linkname: '../outside' },
    ];
    const zipped = new ZipFile();
    zipped.addBuffer(Buffer.from('x'), 'a');
    zipped.addBuffer(Buffer.from(''), 'device', { mode: 0o020644 });
    zipped.addBuffer(Buffer.from('../outside'), 'link', { mode: 0o120777 });
    zipped.end();
    for (const bytes of [await tar({ a: 'x' }, others), await buffer(zipped.outputStream)]) {
      expect(await read(bytes)).toMatchObject({
        documents: [{ id: 'a' }],
        places: ['c/device skipped-entry', 'c/link skipped-entry'],
      });
    }
  });

  test('is read when it is too large to hold in memory', async () => {
    const content = randomBytes(5 << 20).toString('hex');
    const inner = new ZipFile();
    inner.addBuffer(Buffer.from(content), 'été.txt', { compress: false });
    inner.end();
    const { documents, places } = await read(
      await tar({ 'vide.txt': '', 'où/inner.zip': await buffer(inner.outputStream) }),
    );
    expect([places, documents.map(({ id }) => id)]).toEqual([[], ['vide', 'où/été']]);
    expect(documents[1].text === content).toBe(true);
  });

  test('passes on a failure of the storage', async () => {
    for (const bytes of [await tar(BIG), gzipSync(randomBytes(100_000).toString('hex'))]) {
      async function* failing() {
        yield bytes.subarray(0, 70_000);
        await new Promise((resolve) => setTimeout(resolve, 20));
        throw new Error('connection lost');
      }
      await expect(read({ name: 'c.txt', open: () => Readable.from(failing()) })).rejects.toThrow('connection lost');
    }
  });
});

describe('unpack', () => {
  test('gives the only file of an archive, under the same name and hints', async () => {
    const files = { 'run/a.tsv': 'é', '__MACOSX/run/._a.tsv': '', 'run/.DS_Store': '' };
    for (const bytes of [gzipSync('é'), await zip(files), await tar(files), gzipSync(await tar(files))]) {
      const source = await unpack({ ...bufferSource('given', bytes), hints: {} });
      expect(source).toMatchObject({ name: 'given', hints: {} });
      expect([await text(await source.open()), await text(await source.open())]).toEqual(['é', 'é']);
    }
  });

  test('leaves the rest unchanged', async () => {
    for (const bytes of ['id\ttext', await zip(TWO), await zip({ '[Content_Types].xml': '' })]) {
      const source = bufferSource('given', bytes);
      expect(await unpack(source)).toBe(source);
    }
  });

  test('gives a source that says why it cannot be read', async () => {
    const source = await unpack(bufferSource('given', nested(6)));
    await expect(source.open()).rejects.toMatchObject({ finding: { code: 'archive-too-deep' } });
  });
});
