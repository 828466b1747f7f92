import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import type { Encoding } from '../../../src/evaluation/encodings.js';
import { readQuestions } from '../../../src/formats/questions.js';
import { bufferSource } from '../../../src/formats/source.js';
import { zip } from '../../support/campaign.js';
import { read as readCorpus, sourceOf } from './corpus-helpers.js';
import { places } from './helpers.js';

/** One byte for each character. */
const bytes = (text: string) => Buffer.from(text, 'latin1');
const table = (...texts: string[]) => `id\ttype\ttext\n${texts.map((text, at) => `${at}\tlist\t${text}\n`).join('')}`;

async function read(content: Buffer | string, encoding?: Encoding) {
  const { questions, problems } = await readQuestions({ ...bufferSource('q', content), hints: { encoding } });
  const errors = problems.filter(({ severity }) => severity === 'error');
  return errors.length > 0 ? places(errors) : questions.map(({ text }) => text);
}

describe('a table', () => {
  test.each([
    ['windows-1252', 'l\x92\x9Cuf \xE0 5 \x80', 'l’œuf à 5 €'],
    ['iso-8859-15', '\xBDuf \xE0 5 \xA4', 'œuf à 5 €'],
    ['macintosh', '\xCFuf \x88 5 \xDB', 'œuf à 5 €'],
  ] as const)('in %s is refused with its line, and read once that is chosen', async (encoding, written, text) => {
    const file = bytes(table('x', written));
    expect(await read(file)).toEqual(['3 unknown-encoding']);
    expect(await read(file, encoding)).toEqual(['x', text]);
    expect(await read(gzipSync(file), encoding)).toEqual(['x', text]);
    expect(await read(await zip({ 'q.tsv': file }), encoding)).toEqual(['x', text]);
  });

  test('is read as chosen, although its bytes are valid UTF-8 by chance', async () => {
    expect(await read(bytes(table('CAF\xC9\xBB')), 'windows-1252')).toEqual(['CAFÉ»']);
  });

  test('in UTF-16 needs a BOM or a choice', async () => {
    const file = Buffer.from(table('été 😀'), 'utf16le');
    expect(await read(file)).toEqual(['1 unmarked-utf16']);
    expect(await read(file, 'utf-16le')).toEqual(['été 😀']);
    expect(await read(Buffer.from(file).swap16(), 'utf-16be')).toEqual(['été 😀']);
  });

  test('is read as its BOM says, whatever is chosen', async () => {
    expect(await read(`\uFEFF${table('été')}`, 'windows-1252')).toEqual(['été']);
    expect(await read(Buffer.from(`\uFEFF${table('été')}`, 'utf16le'), 'utf-8')).toEqual(['été']);
  });

  test('may hold the replacement character', async () => {
    expect(await read(table('caf\uFFFD'))).toEqual(['caf\uFFFD']);
  });

  test.each([
    [table('\xC3\xA9t\xC3\xA9', '\xE9t\xE9'), undefined, '3 unknown-encoding'],
    [table('\xE9t\xE9', '\xC3\xA9t\xC3\xA9'), 'windows-1252', '3 mixed-encoding'],
    [table('\xC3\xA9 \xE9'), 'windows-1252', '2 mixed-encoding'],
    [table('\x8Dx'), 'windows-1252', '2 wrong-encoding'],
    ['Campagne 2004\nNum\xE9ro;Type;Question\n1;liste;x\n', undefined, '2 unknown-encoding'],
  ] as const)('that does not fit gets one problem, with its line (%#)', async (written, encoding, problem) => {
    expect(await read(bytes(written), encoding)).toEqual([problem]);
  });
});

test('questions in XML are read as they declare', async () => {
  const xml = `<?xml version="1.0" encoding="ISO-8859-15"?>
    <dataset><question id="1"><string lang="en">5 \xA4?</string></question></dataset>`;
  expect(await read(bytes(xml))).toEqual(['5 €?']);
});

describe('a corpus', () => {
  const doc = (id: string, text: string) => `<DOC><DOCNO>${id}</DOCNO><TEXT>${text}</TEXT></DOC>\n`;
  const declaring = (name: string) => `<?xml version="1.0" encoding="${name}"?>\n`;
  async function texts(content: Parameters<typeof sourceOf>[0], encoding?: Encoding) {
    const { documents, places: found } = await readCorpus({ ...sourceOf(content), hints: { encoding } });
    return found.length > 0 ? found : documents.map(({ text }) => text);
  }

  test('gives its encoding to the files that declare none, in a folder or an archive', async () => {
    const files = {
      'a.sgml': bytes(doc('A', 'c\x9Cur')),
      'b.xml': bytes(declaring('Shift_JIS') + doc('B', '\x93\xFA\x96\x7B')),
      'c.xml': bytes(declaring('ISO-8859-1') + doc('C', '5 \x80')),
    };
    for (const content of [files, await zip(files)]) {
      expect(await texts(content)).toEqual(['c/a.sgml:1 unknown-encoding']);
      expect(await texts(content, 'windows-1252')).toEqual(['cœur', '日本', '5 €']);
    }
  });

  test('that kept its declaration when it was converted is refused, until UTF-8 is chosen', async () => {
    const converted = declaring('ISO-8859-15') + doc('A', 'été');
    expect(await texts(converted)).toEqual(['c:2 mixed-encoding']);
    expect(await texts(converted, 'utf-8')).toEqual(['été']);
  });
});
