import { Readable } from 'node:stream';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ProblemList } from '../../../src/formats/report.js';
import { bufferSource, runNameOf, sha256Of, type Source } from '../../../src/formats/source.js';
import { readTable } from '../../../src/formats/table/table.js';
import { places, tsv } from './helpers.js';

async function read(content: string | Buffer | Source) {
  const source = typeof content === 'string' || Buffer.isBuffer(content) ? bufferSource('t', content) : content;
  const list = new ProblemList('t');
  const { rows } = await readTable(source, { columns: ['a', 'b'] }, list);
  const problems = list.sorted();
  return { rows: rows.map((row) => [row.line, row.text('a'), row.text('b')]), found: places(problems), problems };
}

describe('formats, told by content', () => {
  test.each([
    ['TSV', 'a\tb\n007\tété\n\n2\tx\n'],
    ['TSV with a BOM and CRLF', '\uFEFFa\tb\r\n007\tété\r\n\r\n2\tx'],
    ['TSV with CR', 'a\tb\r007\tété\r\r2\tx\r'],
    ['TSV with every cell quoted', '"a"\t"b"\n"007"\t"été"\n\n"2"\t"x"\n'],
    ['CSV in another order and case', 'B, A\n"été", 007\n,\nx,2\n'],
    ['CSV with semicolons', 'a;b\n007;été\n\n2;x\n'],
    ['JSON Lines', '\n{"a":"007","b":"été"}\n\n{"b":"x","a":2}\n'],
    ['a JSON array', '[\n{"a":"007",\n"b":"été"},\n{"a":2,"b":"x"}]\n'],
  ])('%s, whole or a byte at a time', async (_, text) => {
    const bytes = [...Buffer.from(text)].map((byte) => Buffer.of(byte));
    for (const content of [text, { name: 't', open: () => Readable.from(bytes) }]) {
      expect(await read(content)).toMatchObject({
        rows: [
          [2, '007', 'été'],
          [4, '2', 'x'],
        ],
        found: [],
      });
    }
  });

  test('JSON numbers keep their digits', async () => {
    const { rows } = await read('{"a": 12345678901234567891, "b": 1.50}\n{"a": "say \\"1\\" 2\\\\", "b": true}');
    expect(rows).toEqual([
      [1, '12345678901234567891', '1.50'],
      [2, 'say "1" 2\\', 'true'],
    ]);
  });

  test('a cell with line breaks moves the lines that follow', async () => {
    const { rows } = await read('a,b\r\n1,"x\r\n\r\ny"\r\n2,z\r\n');
    expect(rows).toEqual([
      [2, '1', 'x\n\ny'],
      [5, '2', 'z'],
    ]);
  });
});

describe('quotation marks in TSV', () => {
  test.each([
    [['"Le Cid" est une pièce', 'x']],
    [['"Hamlet"', 'x']],
    [['"Il dit', 'bonjour"']],
    [['"jamais refermé', 'un écran de 5" ou 6"']],
  ])('bare ones stay: %j', async (cells) => {
    const { rows, found } = await read(tsv('a|b', `1|${cells[0]}`, `2|${cells[1]}`));
    expect([rows, found]).toEqual([
      [
        [2, '1', cells[0]],
        [3, '2', cells[1]],
      ],
      [],
    ]);
  });

  test('bare ones do not join two cells', async () => {
    expect((await read(tsv('a|b', '"Le Cid|dit-il"'))).rows).toEqual([[2, '"Le Cid', 'dit-il"']]);
  });

  test('a spreadsheet’s quoting is undone', async () => {
    const { rows } = await read(tsv('a|b', '1|"""Le Cid"" est une pièce"', '2|"deux\nlignes"', '3|x'));
    expect(rows).toEqual([
      [2, '1', '"Le Cid" est une pièce'],
      [3, '2', 'deux\nlignes'],
      [5, '3', 'x'],
    ]);
  });
});

describe('bad input', () => {
  test.each([
    ['a,b\n1,x\n2,"y\n3,z\n', ['3 invalid-quotes']],
    ['a,b\n1,x,y\n2,x\n3,x,y\n', ['2 too-many-cells', '4 too-many-cells']],
    ['a,b,A\n1,2,3\n', ['1 duplicate-column']],
    ['a,b,c,\n1,2,3,4\n1,2,3,4\n', ['1 unknown-column', '2 unnamed-column']],
    ['a,b\n1,x\0y\n', ['2 invalid-character']],
    [
      '{"a":"\\u0000"}\n{"a":"\\ud800"}\n{"a":\n[1]\n{"a":[]}',
      ['1 invalid-character', '2 invalid-character', '3 invalid-json', '4 invalid-json', '5 not-text'],
    ],
    [`{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, ['1 nested-too-deep']],
    ['[{"a":1},\n{"a":2', ['2 invalid-json-array']],
    ['%PDF-1.7', ['- unsupported-format']],
  ])('is reported by line (%#)', async (content, expected) => {
    expect((await read(content)).found).toEqual(expected);
  });

  test('a flood of problems is counted, not listed', async () => {
    const { problems } = await read(`a,b\n${'1,2,3\n'.repeat(1007)}`);
    expect(problems).toHaveLength(1001);
    expect(problems.at(-1)?.message.en).toContain('not listed: 7.');
  });

  test('a failure of the storage is not blamed on the file', async () => {
    await expect(read({ name: 't', open: () => Promise.reject(new Error('connection lost')) })).rejects.toThrow('lost');
  });

  test('any bytes end in rows and problems that PostgreSQL can store', async () => {
    const pieces = ['a', 'b', '\t', ',', '\n', '\r', '"', '{', '}', '[', ']', ':', '1', '\0', '\xE9', '\xC3\xA9'];
    const start = fc.constantFrom('', 'a\tb\n', 'a,b\n', '{"a":"', '[{"a":', '{"');
    const rest = fc.array(fc.constantFrom(...pieces, '\\ud800', '\\u0000', '"}\n'), { maxLength: 12 });
    const property = fc.asyncProperty(start, rest, async (head, tail) => {
      JSON.stringify(await read(Buffer.from(head + tail.join(''), 'latin1')), (_, value: unknown) => {
        if (typeof value === 'string') expect(value.includes('\0') || /\p{Cs}/u.test(value)).toBe(false);
        return value;
      });
    });
    await fc.assert(property, { seed: 2004, numRuns: 1000 });
  });
});

test('a run is named after its file', () => {
  const names = ['runs/lutece-1.tsv', 'C:\\runs\\v1.2.csv', 're\u0301sultats-été.txt', 'run'];
  expect(names.map(runNameOf)).toEqual(['lutece-1', 'v1.2', 'résultats-été', 'run']);
});

test('SHA-256 gives the standard’s digest of "abc"', async () => {
  const digest = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
  expect(await sha256Of(bufferSource('t', 'abc'))).toBe(digest);
});
