import { expect, test } from '@jest/globals';
import { Budget } from '../../../src/formats/archive/budget.js';
import { bufferArchive } from '../../../src/formats/archive/bytes.js';
import { openZip } from '../../../src/formats/archive/zip-reader.js';
import { testWithAll } from '../../support/only-with-all.js';

/** Empty files, and an end record that says `declared` with no ZIP64 record, as macOS writes it. */
function zipOfEmptyFiles(count: number, declared: number) {
  const contents: Buffer[] = [];
  const list: Buffer[] = [];
  let offset = 0;
  for (let at = 0; at < count; at++) {
    const name = Buffer.from(`${at}.txt`);
    const stored = Buffer.alloc(30);
    stored.write('PK\x03\x04');
    stored.writeUInt16LE(name.length, 26);
    contents.push(stored, name);
    const listed = Buffer.alloc(46);
    listed.write('PK\x01\x02');
    listed.writeUInt16LE(name.length, 28);
    listed.writeUInt32LE(offset, 42);
    list.push(listed, name);
    offset += stored.length + name.length;
  }
  const directory = Buffer.concat(list);
  const end = Buffer.alloc(22);
  end.write('PK\x05\x06');
  end.writeUInt16LE(declared, 8);
  end.writeUInt16LE(declared, 10);
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(offset, 16);
  return bufferArchive(Buffer.concat([...contents, directory, end]));
}

async function expectReadWhole(count: number, declared: number) {
  const { paths } = await openZip(zipOfEmptyFiles(count, declared), new Budget());
  expect(paths.length).toBe(count);
}

test.each([0, 3])('a zip of 3 files that declares %i is read whole', (declared) => expectReadWhole(3, declared));

testWithAll('a zip of 65,540 files that declares 4 is read whole', () => expectReadWhole(65_540, 4));

test('the files that a zip does not declare count against the limit', async () => {
  const opening = openZip(zipOfEmptyFiles(10, 2), new Budget({ entries: 9, inflatedBytes: 1000 }));
  await expect(opening).rejects.toMatchObject({ finding: { code: 'too-many-entries' } });
});
