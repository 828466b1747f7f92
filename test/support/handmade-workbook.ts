import { text } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { zip } from './campaign.js';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** From each kind of part to its path. The ids are r1, r2... */
function relationships(targets: Record<string, string>) {
  const lines = Object.entries(targets).map(
    ([kind, target], at) => `<Relationship Id="r${at + 1}" Type="${RELATIONS}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${lines.join('')}</Relationships>`;
}

interface Handmade {
  rows: string;
  afterRows?: string;
  sharedText?: string;
  sheetFile?: string;
  hasChartSheet?: boolean;
  /** .NET programs write `<x:row>`. */
  isPrefixed?: boolean;
}

/** A workbook in forms that exceljs does not write. Style 1 is a day, and style 2 a duration. */
export function handmadeWorkbook(given: Handmade) {
  const { rows, afterRows = '', sharedText = '', sheetFile = 'sheet1.xml', hasChartSheet, isPrefixed } = given;
  const part = (root: string, content: string) => {
    const xml = `<${root} xmlns="${MAIN}" xmlns:r="${RELATIONS}">${content}</${root}>`;
    return isPrefixed ? xml.replace(/<(\/?)/g, '<$1x:').replace('xmlns=', 'xmlns:x=') : xml;
  };
  const chart = hasChartSheet ? '<sheet name="Chart" sheetId="2" r:id="r4"/>' : '';
  return zip({
    '[Content_Types].xml': '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: `/xl/worksheets/${sheetFile}`,
      sharedStrings: 'sharedStrings.xml',
      styles: 'styles.xml',
      ...(hasChartSheet && { chartsheet: 'chartsheets/sheet1.xml' }),
    }),
    'xl/workbook.xml': part('workbook', `<sheets>${chart}<sheet name="Data" sheetId="1" r:id="r1"/></sheets>`),
    'xl/sharedStrings.xml': part('sst', `<si><t>${sharedText}</t></si>`),
    'xl/styles.xml': part(
      'styleSheet',
      '<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>' +
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="46"/></cellXfs>',
    ),
    [`xl/worksheets/${sheetFile}`]: part('worksheet', `<sheetData>${rows}</sheetData>${afterRows}`),
    ...(hasChartSheet && { 'xl/chartsheets/sheet1.xml': part('chartsheet', '') }),
  });
}

/** Adds a note and a table to every sheet, under the paths that openpyxl gives them. */
export async function withNoteAndTable(workbook: Buffer) {
  const archive = await yauzl.fromBufferPromise(workbook);
  const files: Record<string, string> = {};
  for await (const entry of archive.eachEntry()) {
    if (!entry.fileName.endsWith('/')) files[entry.fileName] = await text(await archive.openReadStreamPromise(entry));
  }
  for (const path of Object.keys(files).filter((one) => /^xl\/worksheets\/sheet/.test(one))) {
    const additions = '<legacyDrawing r:id="r2"/><tableParts count="1"><tablePart r:id="r3"/></tableParts>';
    files[path] = files[path].replace('</worksheet>', `${additions}</worksheet>`);
    files[`${path.replace('worksheets/', 'worksheets/_rels/')}.rels`] = relationships({
      comments: '/xl/comments/comment1.xml',
      vmlDrawing: '/xl/drawings/commentsDrawing1.vml',
      table: '/xl/tables/table1.xml',
    });
  }
  files['xl/comments/comment1.xml'] =
    `<comments xmlns="${MAIN}"><authors><author>judge-1</author></authors>` +
    '<commentList><comment ref="A2" authorId="0"><text><t>To check</t></text></comment></commentList></comments>';
  files['xl/drawings/commentsDrawing1.vml'] = '<xml/>';
  files['xl/tables/table1.xml'] = `<table xmlns="${MAIN}" id="1" name="T" displayName="T" ref="A1:B3"/>`;
  return zip(files);
}
