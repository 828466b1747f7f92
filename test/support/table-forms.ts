import { gzipSync } from 'node:zlib';
import ExcelJS from 'exceljs';
import iconv from 'iconv-lite';
import { zip } from './campaign.js';

type Cells = unknown[][];

export async function xlsx(sheets: Record<string, Cells>, edit = (_sheet, _workbook): unknown => undefined) {
  const workbook = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows);
  edit(workbook.worksheets[0], workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

/** With Excel's quoting. */
export function delimited(rows: Cells, separator = '\t', end = '\n', quoted = /["\n]/) {
  const cellOf = (cell: string) =>
    quoted.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => row.map(String).map(cellOf).join(separator) + end).join('');
}

/** One table in each form that people bring. `french` is the same table with French headers and words. */
export async function formsOf(table: Cells, french: Cells): Promise<Record<string, string | Buffer>> {
  const [header, ...rows] = table;
  const clean = delimited(table);
  const objects = rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
  const indexed = (name: string) => [[name, ...header], ...rows.map((row, at) => [at, ...row])];
  const titled = [['Campagne 2004'], [], ...table];
  return {
    'clean.tsv': clean,
    'comma.txt': delimited(table, ','),
    'semicolon.csv': delimited(table, ';', '\r\n'),
    'sep.csv': `sep=|\r\n${delimited(table, '|', '\r\n')}`,
    'bom-cr.tsv': `\uFEFF${delimited(table, '\t', '\r')}`,
    'all-quoted.tsv': delimited(table, '\t', '\n', /^/),
    'excel-quoted.tsv': delimited(table, '\t', '\r\n', /[",\n]/),
    'utf16-bom.txt': iconv.encode(delimited(table, '\t', '\r\n'), 'utf-16le', { addBOM: true }),
    'utf16-be.txt': iconv.encode(clean, 'utf-16be', { addBOM: true }),
    'french-excel.csv': `\uFEFF${delimited(french, ';', '\r\n')}`,
    'decomposed.tsv': delimited(french).normalize('NFD'),
    'no-break.tsv': delimited(french.map((row) => row.map((cell) => `${cell}\u00A0`))),
    'reordered.tsv': delimited(
      [header.map((name) => String(name).toUpperCase()), ...rows].map((row) => row.toReversed()),
    ),
    'titled.csv': delimited(titled, ';'),
    'gaps.csv': delimited(
      table.flatMap((row) => [
        ['', ...row, ''],
        ['', ''],
      ]),
      ',',
    ),
    'pandas.csv': delimited(indexed(''), ','),
    'pandas-twice.csv': delimited(indexed('Unnamed: 0'), ','),
    'lines.jsonl': objects.map((object) => `${JSON.stringify(object)}\n`).join(''),
    'pretty.json': JSON.stringify(objects, null, 2),
    'keyed.json': JSON.stringify({ rows: objects }, null, 2),
    'keyed-line.json': JSON.stringify({ rows: objects }),
    'jq.json': objects.map((object) => `${JSON.stringify(object, null, 2)}\n`).join(''),
    'gzipped.tsv.gz': gzipSync(clean),
    'zipped.zip': await zip({ 'table.tsv': clean }),
    'book.dat': await xlsx({ Sheet1: table }),
    'sheets.xlsx': await xlsx({ Notes: [['À lire']], Données: [['Campagne 2004'], [], ...french] }),
  };
}
