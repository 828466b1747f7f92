import { createCipheriv } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { yesNoKey } from '../../../src/evaluation/keys.js';
import { readPeople } from '../../../src/formats/people.js';
import { readQuestions } from '../../../src/formats/questions.js';
import { bufferSource } from '../../../src/formats/source.js';
import { checkRun } from '../../../src/kinds/qa/check-run.js';
import { zip } from '../../support/campaign.js';
import { handmadeWorkbook } from '../../support/handmade-workbook.js';
import { xlsx } from '../../support/table-forms.js';
import { places, question, setup, tsv } from './helpers.js';

async function check(content: string | Buffer, hints = {}) {
  const context = { setup: setup(false), questions: [question('007', 'list')], documents: null };
  const { responses, problems } = await checkRun({ ...bufferSource('run', content), hints }, context);
  return { responses, problems, found: places(problems), answers: responses.map(({ answer }) => answer) };
}

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const HEADER = ['question', 'answer'];

describe('what is doubtful in a text file is reported on its line', () => {
  test.each([
    ['question,answer\n007,"a\n008,b\n007,c,d\n', ['2 invalid-quotes', '3 unknown-question', '4 too-many-cells']],
    ['question,answer\n007,"a" b\n008,b\n', ['2 invalid-quotes', '3 unknown-question']],
    ['question,rank,answer\n007,1,"a\n007,2,b"\n', ['2 rows-in-cell']],
    ['sep=;\nTitre\n\nquestion;answer\n008;a\n007;b\n', ['5 unknown-question']],
    [tsv('007|a', 'question|answer', '007|b'), ['1 rows-above-header']],
    [tsv('qid|id|answer', '007|1|a'), ['1 ambiguous-column']],
    [tsv('qid|answer|prediction', '007|reference|a'), ['1 ambiguous-column']],
    ['{"id": "007", "answer": "reference", "predicted_answer": "a"}\n', ['1 ambiguous-column']],
    [tsv('qid|predicted_answer', '007|a'), []],
    [tsv('qid|position|answer', '007|1|a', '007|1|b'), ['3 duplicate-rank']],
    [tsv('question|rank|answer', '007|1,000|a'), ['2 ambiguous-number']],
    [tsv('question|score|answer', '007|0,5|a', '007|0.5|b', '007|1.000|c'), ['4 ambiguous-number']],
    [Buffer.concat([utf16('\uFEFFquestion\tanswer\n007\ta\n'), Buffer.from('007\tLyon\r\n')]), ['3 wrong-encoding']],
    [Buffer.concat([Buffer.from('question\tanswer\n007\ta\n'), utf16('007\tb\n')]), ['3 unmarked-utf16']],
    [Buffer.from('\xD0\xCF\x11\xE0\xA1\xB1', 'latin1'), ['- unsupported-workbook']],
  ])('%#', async (content, expected) => expect((await check(content)).found).toEqual(expected));

  test('a chosen encoding that does not fit', async () => {
    const { found } = await check(Buffer.from(tsv('question|answer', '007|été'), 'latin1'), { encoding: 'utf-8' });
    expect(found).toEqual(['2 unknown-encoding']);
  });
});

test('Excel’s quoting of commas in TSV is undone, unless other commas are bare', async () => {
  const quoted = tsv('question|answer', '007|"Paris, Texas"');
  expect(await check(quoted)).toMatchObject({ answers: ['Paris, Texas'], found: ['2 quotes-removed'] });
  expect(await check(quoted + tsv('007|a, b'))).toMatchObject({ answers: ['"Paris, Texas"', 'a, b'], found: [] });
});

test('a French Excel’s booleans answer a yes/no question', async () => {
  const context = { setup: setup(false), questions: [question('1', 'yesno'), question('2', 'yesno')], documents: null };
  const { problems } = await checkRun(bufferSource('run', 'Question;Réponse\r\n1;VRAI\r\n2;FAUX\r\n'), context);
  expect(problems).toEqual([]);
  expect(['VRAI', 'FAUX'].map(yesNoKey)).toEqual(['yes', 'no']);
});

test('ranks from 0 are shifted, and a column’s decimal mark settles its numbers', async () => {
  const { responses, found } = await check(
    tsv('question|rank|score|answer', '007|1.0|1,250|b', '007|0|1\u202F200,5|a'),
  );
  expect(responses).toMatchObject([
    { rank: 2, score: 1.25 },
    { rank: 1, score: 1200.5 },
  ]);
  expect(found).toEqual(['3 ranks-from-zero']);
});

test('"question" is an id or a text, by what stands beside it', async () => {
  expect(await check(tsv('id|question|answer', '007|Who is it?|a'))).toMatchObject({ answers: ['a'], found: [] });
  for (const header of ['index|id|question|type', '|question|text|type']) {
    const { questions, problems } = await readQuestions(bufferSource('q', tsv(header, '0|Q\u00A01|Who?|FACTOID')));
    expect([questions, problems]).toEqual([[{ ...question('Q 1', 'factual'), text: 'Who?' }], []]);
  }
});

test('a list of people may have a title, and first names apart', () => {
  const { people } = readPeople('Juges 2004\n\nPrénom;Nom;Adresse;Mél\nJuge;Un;1 rue Haute;j@example.org', {
    role: 'judge',
  });
  expect(people).toEqual([
    { line: 4, name: 'Juge Un', email: 'j@example.org', role: 'judge', team: null, specialist: false },
  ]);
});

describe('a workbook', () => {
  test.each([false, true])('gives what its cells show (1904 system: %s)', async (date1904) => {
    const day = new Date('1989-07-14');
    const cells = [
      [day, '[$-40C]d mmmm yyyy', '14 juillet 1989'],
      [day, 'dd/mm/yyyy', '14/07/1989'],
      [0.125, '0.0%', '12.5%'],
      [1012, '0\\ \\k\\m', '1012 km'],
      [123456789012, 'General', '123456789012'],
      [{ formula: '0.1+0.2', result: 0.1 + 0.2 }, 'General', '0.3'],
      [{ formula: '1-1', result: 0 }, 'General', '0'],
      [{ richText: [{ text: 'La ' }, { text: 'Loire', font: { bold: true } }] }, 'General', 'La Loire'],
      [{ text: 'the site', hyperlink: 'https://example.org' }, 'General', 'the site'],
      [false, 'General', 'FALSE'],
    ] as const;
    const rows = cells.map(([value], at) => [at === 0 ? 7 : null, value, { formula: '""', result: '' }]);
    rows[0][2] = 1.234 as never;
    const book = await xlsx({ Run: [[...HEADER, 'score'], ...rows] }, (sheet, workbook) => {
      workbook.properties.date1904 = date1904;
      cells.forEach(([, numFmt], at) => (sheet.getCell(at + 2, 2).numFmt = numFmt));
      sheet.getCell('A2').numFmt = '000';
      sheet.getCell('C2').numFmt = '0%';
      sheet.mergeCells(2, 1, cells.length + 1, 1);
    });
    const { answers, found, responses } = await check(book);
    expect([found, answers]).toEqual([[], cells.map(([, , shown]) => shown)]);
    expect(responses[0].score).toBe(1.234);
  });

  test('has its doubtful cells reported by row', async () => {
    const rows = [
      ['Titre'],
      [],
      HEADER,
      [7, 'a'],
      ['007', { error: '#N/A' }],
      ['007', { formula: 'A1' }],
      ['007', new Date('2004-03-01')],
      ['007', 'b'],
    ];
    const { found, problems } = await check(await xlsx({ Run: rows }, (sheet) => (sheet.getRow(8).hidden = true)));
    expect(found).toEqual([
      '4 unknown-question',
      '5 cell-error',
      '6 formula-without-value',
      '7 regional-date',
      '8 hidden-rows',
    ]);
    expect(problems[0].message.en).toMatch(/"007": Excel/);
    expect(problems[3].message.en).toContain('2004-03-01');
  });

  test('is refused if it is another format, cut short, too large or without the sheet', async () => {
    const book = await xlsx({ Run: [HEADER, ['007', 'a']] });
    const ods = await zip({ mimetype: 'application/vnd.oasis.opendocument.spreadsheet', 'content.xml': '<x/>' });
    const vast = await handmadeWorkbook({
      rows: '',
      afterRows: '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>',
    });
    // Zeros alone would shrink so much that the archive would be refused first, as too dense.
    const cells = Buffer.alloc(64 * 2 ** 20 + 1);
    createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16))
      .update(Buffer.alloc(2 ** 21))
      .copy(cells);
    const huge = await zip({ '[Content_Types].xml': '', 'xl/workbook.xml': cells });
    expect((await check(ods)).found).toEqual(['- unsupported-workbook']);
    expect((await check(book.subarray(0, 2000))).found).toEqual(['- truncated-archive']);
    for (const large of [vast, huge]) expect((await check(large)).found).toEqual(['- workbook-too-large']);
    expect((await check(book, { sheet: 'Final' })).found).toEqual(['- unknown-sheet']);
  });
});
