import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { corpusFormatOf } from '../../../src/formats/corpus.js';
import { fileSource } from '../../../src/formats/disk.js';
import { bufferSource, sha256Of } from '../../../src/formats/source.js';
import { zip } from '../../support/campaign.js';
import { ALL_FORMS, expectedOf } from '../../support/corpus-forms.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { read, sourceOf } from './corpus-helpers.js';
import { folderWith, jsonLines } from './helpers.js';

const doc = (id: string, text = 'x') => `<DOC>\n<DOCNO>${id}</DOCNO>\n<TEXT>${text}</TEXT>\n</DOC>\n`;

test.each(ALL_FORMS.map((form) => [form.name, form] as const))('%s gives the clean documents', async (_, form) => {
  const source = sourceOf(form.content);
  const { documents, problems } = await read(source);
  expect(problems.map(({ code }) => code)).toEqual(form.warnings ?? []);
  expect(documents).toMatchObject(expectedOf(form));
  expect(await corpusFormatOf(source)).toBe(form.format);
});

describe('SGML', () => {
  test.each([
    ['AT&T, R&D &amp; co&hyph;op&blank;&eacute;t&#233; &amp;lt;', 'AT&T, R&D & co-op été &lt;'],
    ['if a<b and c>d, write to <desk@example.org>', 'if a<b and c>d, write to <desk@example.org>'],
    ['<P>One.<P>Two.', 'One.\nTwo.'],
    ['<s>One.</s><s>Two</s> H<sub>2</sub>O l’<NAME>Isère</NAME>, <F P=105>x</F>', 'One. Two H2O l’Isère, x'],
    ['a<!-- PJG 0012 --> b <![CDATA[<DOC> &amp;]]> <!-- c', 'a b <DOC> &amp; <!-- c'],
  ])('the text %j', async (written, text) => {
    expect(await read(doc('A', written))).toMatchObject({ documents: [{ text }], problems: [] });
  });

  test('keeps leads in the text, and other elements beside it', async () => {
    const { documents } = await read(
      `<DOC id="APW1" type="story"><BODY><HEADLINE>Un</HEADLINE><TEXT>Deux</TEXT></BODY></DOC>
       <DOC><DOCNO>LM1</DOCNO><DOCID>7</DOCID><DATE>19940101</DATE><TITLE>Un</TITLE><LEAD1>Deux</LEAD1><TEXT>Trois</TEXT></DOC>`,
    );
    expect(documents).toEqual([
      { id: 'APW1', title: 'Un', text: 'Deux', extra: { type: 'story' }, line: 1 },
      { id: 'LM1', title: 'Un', text: 'Deux\nTrois', extra: { docid: '7', date: '19940101' }, line: 2 },
    ]);
  });

  test.each([
    [doc('A', '&UR; &UR;') + doc('B', '&UR;'), ['c:1 entity-kept']],
    [doc('A') + '<DOC><TEXT>x</TEXT></DOC>', ['c:5 document-without-id']],
    [doc('A') + doc('B').replace('<DOC>', ''), ['c:6 document-not-opened']],
    [doc('A').replace('</DOC>', '') + doc('B').replace('<DOC>', ''), ['c:1 document-not-opened']],
    [doc('A') + doc('B').slice(0, -12), ['c:5 document-cut-short']],
    [doc('A') + '<!--\n' + doc('B'), ['c:5 document-cut-short']],
    [doc('A') + doc('A'), ['c:5 duplicate-id']],
    [doc('A', 'a\0b'), ['c:1 invalid-character']],
    [`<?xml version="1.0" encoding="klingon"?>${doc('A')}`, ['c:1 unknown-declared-encoding']],
    ['<topics><top><num>1</num></top></topics>', ['c unknown-corpus-format']],
    ['[{"id": "A", "text": "x"},\n{"id": "B", "te', ['c:2 invalid-json-array']],
    ['{"data": [{"paragraphs": [{"context": "x"}, {}]}]}', ['c:1 missing-value']],
  ])('reports %j', async (content, expected) => {
    expect((await read(content)).places).toEqual(expected);
  });
});

describe('XML entities', () => {
  test('made of others are not expanded', async () => {
    const laughs = Array.from({ length: 9 }, (_, n) => `<!ENTITY l${n + 1} "${`&l${n};`.repeat(10)}">`).join('\n');
    const { documents, problems } = await read(
      `<!DOCTYPE c [<!ENTITY l0 "lol">${laughs}]><c>${doc('A', '&l0; &l9;')}</c>`,
    );
    expect(documents).toMatchObject([{ text: 'lol &l9;' }]);
    expect(problems).toMatchObject([{ code: 'entity-kept', message: { en: expect.stringContaining('&l9;') } }]);
  });

  test('are fetched neither from a server nor from a file', async () => {
    let connections = 0;
    const listener = createServer((_, response) => response.end('fetched')).on('connection', () => connections++);
    await new Promise<void>((resolve) => listener.listen(0, '127.0.0.1', resolve));
    try {
      const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`;
      const file = pathToFileURL(join(folderWith({ 'local.txt': 'local' }), 'local.txt'));
      const { documents } = await read(
        `<!DOCTYPE c SYSTEM "${url}" [<!ENTITY web SYSTEM "${url}"><!ENTITY file SYSTEM "${file}">
         <!ENTITY % more SYSTEM "${url}">%more;]><c>${doc('A', '&web; &file;')}</c>`,
      );
      expect(documents).toMatchObject([{ text: '&web; &file;' }]);
      await (await fetch(url)).text();
      expect(connections).toBe(1);
    } finally {
      listener.close().closeAllConnections();
    }
  });
});

test('a page is read as a reader sees it, in its declared encoding', async () => {
  const html = `<html><head><meta charset="iso-8859-15"><script src="a.js"/></head><h1>Un</h1><div>d<b>eu</b>x<br>trois
    quatre</div><ul><li>5 \xA4<li>six</ul><table><tr><td>a</td><td>b</td></table><!-- non -->`;
  expect(await read(bufferSource('site/page.html', Buffer.from(html, 'latin1')))).toMatchObject({
    documents: [{ id: 'page', title: null, text: 'Un\ndeux\ntrois quatre\n5 €\nsix\na b' }],
    problems: [],
  });
});

describe('a folder', () => {
  test('names each text by its path, and reports what is not text', async () => {
    const root = folderWith({
      '1994/e\u0301te\u0301.txt': '[1] Un.',
      'LA0101.0001': '<< Deux >>',
      'README.md': 'Trois',
      'scan.txt': '%PDF-1.4',
      'z.bin': Buffer.from([1, 0, 200, 7]),
      'z.docx': await zip({ '[Content_Types].xml': '<Types/>', 'word/document.xml': '<w:p/>' }),
    });
    symlinkSync(join(folderWith({ 'outside.txt': 'x' }), 'outside.txt'), join(root, 'link.txt'));
    symlinkSync(root, join(root, 'loop'));
    const { documents, places } = await read(fileSource(root, 'c'));
    expect(documents.map(({ id }) => id)).toEqual(['1994/été', 'LA0101.0001', 'README']);
    expect(places).toEqual([
      'c/link.txt skipped-entry',
      'c/loop skipped-entry',
      ...['scan.txt', 'z.bin', 'z.docx'].map((name) => `c/${name} not-a-text-file`),
    ]);
  });

  test('of collections says what it did with the other files', async () => {
    const { documents, places } = await read({
      a: doc('A'),
      'a.dtd': '<!ELEMENT DOC ANY>',
      'notes.txt': 'x',
      README: 'x',
    });
    expect(documents.map(({ id }) => id)).toEqual(['A', 'notes']);
    expect(places).toEqual(['c/README file-left-aside', 'c/a.dtd file-left-aside', 'c file-as-document']);
  });

  test('gives both places of a repeated id', async () => {
    const { problems } = await read({
      'a.sgml': doc('A') + doc('B'),
      'b.jsonl': `\n${jsonLines({ id: 'B', text: '' })}`,
    });
    expect(problems).toMatchObject([{ file: 'c/b.jsonl', line: 2, code: 'duplicate-document' }]);
    expect(problems[0].message.en).toContain('c/a.sgml, line 5');
  });

  test('has a checksum that follows names and contents, and not clutter', async () => {
    const folders = [{ a: 'x' }, { a: 'x', '.hidden': '' }, { a: 'y' }, { b: 'x' }];
    const [first, ...others] = await Promise.all(folders.map((files) => sha256Of(sourceOf(files))));
    expect(others.map((sum) => sum === first)).toEqual([true, false, false]);
  });
});

test.each(['Q1 tag D1 Loire\n', 'question\trank\nQ1\t1\n', '{"Q1": "Loire"}', ''])('%j is no corpus', async (text) => {
  expect(await corpusFormatOf(bufferSource('run.txt', text))).toBeNull();
});

describeWithData('cranfield')('Cranfield', () => {
  test('has 1,400 documents, two of them empty', async () => {
    const { documents, problems } = await read(fileSource(sharedData('cranfield/cran.all.1400.xml')));
    expect([documents.length, problems]).toEqual([1400, []]);
    expect(documents.filter(({ text }) => text === '').map(({ id }) => id)).toEqual(['471', '995']);
    expect(documents[0]).toMatchObject({
      title: 'experimental investigation of the aerodynamics of a wing in a slipstream .',
      extra: { author: 'brenckman,m.' },
    });
  });
});

describeWithData('piaf')('PIAF', () => {
  test('has 761 paragraphs', async () => {
    const path = sharedData('piaf/piaf-v1.0.json');
    const { documents, problems } = await read(fileSource(path));
    expect([documents.length, problems]).toEqual([761, []]);
    const { title, paragraphs } = JSON.parse(readFileSync(path, 'utf8')).data[11];
    expect(documents.find(({ id }) => id === '12-3')).toMatchObject({ title, text: paragraphs[2].context });
  });
});
