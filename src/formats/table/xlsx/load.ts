import { buffer } from 'node:stream/consumers';
import ExcelJS from 'exceljs';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { WORKBOOK_LIMITS } from '../../limits.js';
import { readSlices } from '../../lines.js';
import { READING_PROBLEMS } from '../../messages/reading.js';
import { Unreadable } from '../../report.js';
import type { Source } from '../../source.js';

export interface LoadedWorkbook {
  sheets: ExcelJS.Worksheet[];
  /** The file's own number formats by id. A cell's `numFmt` is such an id, or that of a built-in format. */
  formats: ReadonlyMap<string, string>;
  date1904: boolean;
}

const WORKBOOK = 'xl/workbook.xml';
const STYLES = 'xl/styles.xml';
const NEEDED =
  /^xl\/(workbook\.xml|_rels\/workbook\.xml\.rels|sharedStrings\.xml|styles\.xml|worksheets\/sheet\d+\.xml)$/;
const IGNORED_NODES = 'cols dataValidations conditionalFormatting hyperlinks drawing picture tableParts extLst';
const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };

function tooLarge(): Unreadable {
  const { inflatedBytes, merges } = WORKBOOK_LIMITS;
  return new Unreadable(READING_PROBLEMS['workbook-too-large'](inflatedBytes / 2 ** 20, merges));
}

/** Gives exceljs only the parts that hold cells, once they are known to be within the limits. Throws `Unreadable`. */
export async function loadWorkbook(source: Source): Promise<LoadedWorkbook> {
  const slices: Buffer[] = [];
  let size = 0;
  for await (const slice of readSlices(source)) {
    if ((size += slice.length) > WORKBOOK_LIMITS.inflatedBytes) throw tooLarge();
    slices.push(slice);
  }
  try {
    const parts = await partsOf(Buffer.concat(slices));
    checkMerges(parts.values());
    const zip = new yazl.ZipFile();
    for (const [name, xml] of parts) zip.addBuffer(Buffer.from(mend(name, xml)), name, { compress: false });
    zip.end();
    const workbook = new ExcelJS.Workbook();
    const bytes = (await buffer(zip.outputStream)) as unknown as ExcelJS.Buffer;
    await workbook.xlsx.load(bytes, { ignoreNodes: IGNORED_NODES.split(' ') });
    if (workbook.worksheets.length === 0) throw new Error('no sheet');
    return {
      sheets: workbook.worksheets,
      formats: formatsOf(parts.get(STYLES) ?? ''),
      date1904: /date1904="(1|true)"/.test(parts.get(WORKBOOK) ?? ''),
    };
  } catch (failure) {
    throw failure instanceof Unreadable ? failure : new Unreadable(READING_PROBLEMS['invalid-workbook']());
  }
}

/** An entry's stream fails at the first byte past its declared size. */
async function partsOf(bytes: Buffer): Promise<Map<string, string>> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const parts = new Map<string, string>();
  let left = WORKBOOK_LIMITS.inflatedBytes;
  for await (const entry of zip.eachEntry()) {
    const format = entry.fileName === 'content.xml' ? 'ods' : entry.fileName === 'xl/workbook.bin' ? 'xlsb' : null;
    if (format) throw new Unreadable(READING_PROBLEMS['unsupported-workbook'](format));
    if (!NEEDED.test(entry.fileName)) continue;
    if ((left -= entry.uncompressedSize) < 0) throw tooLarge();
    const xml = (await buffer(await zip.openReadStreamPromise(entry))).toString();
    // exceljs makes room for every row and sheet up to the highest number.
    if (/<row [^<>]{0,200}\br="\d{8}|sheetId="\d{8}/.test(xml)) throw new Error('out of range');
    // It also knows elements only without the prefix that .NET programs give them.
    parts.set(entry.fileName, xml.replace(/<(\/?)x:/g, '<$1'));
  }
  return parts;
}

/** exceljs makes every cell of a merged range, and compares each range with all the others. */
function checkMerges(parts: Iterable<string>): void {
  const columnOf = (letters: string): number => [...letters].reduce((sum, one) => sum * 26 + one.charCodeAt(0) - 64, 0);
  let [count, area] = [0, 0];
  for (const xml of parts) {
    for (const [tag] of xml.matchAll(/<mergeCell\s[^<>]*/g)) {
      const range = /^<mergeCell ref="([A-Z]+)(\d+)(?::([A-Z]+)(\d+))?"/.exec(tag);
      if (!range) throw new Error('not a range');
      const [, left = '', top, right = left, bottom = top] = range;
      area += (Math.abs(columnOf(right) - columnOf(left)) + 1) * (Math.abs(Number(bottom) - Number(top)) + 1);
      if (++count > WORKBOOK_LIMITS.merges || !(area <= WORKBOOK_LIMITS.mergedCells)) throw tooLarge();
    }
  }
}

function without(xml: string, element: string): string {
  const [start, end] = [xml.indexOf(`<${element}`), xml.lastIndexOf(`</${element}>`)];
  return start < 0 || end < start ? xml : xml.slice(0, start) + xml.slice(end + element.length + 3);
}

/** Works around what exceljs would misread. */
function mend(name: string, xml: string): string {
  // It lists every cell of a named range.
  if (name === WORKBOOK) return without(xml, 'definedNames');
  if (name === STYLES) return stylesWithIds(xml);
  if (!name.startsWith('xl/worksheets/')) return xml;
  return (
    xml
      // A formula that gives "" would pass for one that was never calculated.
      .replace(/(t="str"[^<>]{0,99}><f\b[^<>]*(?:\/>|>[^<]*<\/f>))<v(?: ?\/>|><\/v>)/g, '$1<v> </v>')
      // Of a date written as 2004-07-14, only the year would be left.
      .replace(/(<c [^<>]{0,99})t="d"([^<>]{0,99}><v>[^<]{0,40}?)(?:T00:00:00[.0]*Z?)?</g, '$1t="str"$2<')
  );
}

/** exceljs drops a format's escapes, then takes `0\ \k\m` for a date. It gets each format's id in place of its code. */
function stylesWithIds(xml: string): string {
  const cellStyles = xml.slice(xml.indexOf('<cellXfs'), xml.indexOf('</cellXfs>'));
  const ids = [...cellStyles.matchAll(/<xf\b[^<>]*/g)].map(([tag]) =>
    Number(/numFmtId="(\d{1,5})"/.exec(tag)?.[1] ?? 0),
  );
  const formats = [...new Set(ids)].map((id) => `<numFmt numFmtId="${id + 1000}" formatCode="${id}"/>`);
  const styles = ids.map((id) => `<xf numFmtId="${id + 1000}"/>`);
  const unused = '<fonts></fonts><fills></fills><borders></borders>';
  return `<styleSheet><numFmts>${formats.join('')}</numFmts>${unused}<cellXfs>${styles.join('')}</cellXfs></styleSheet>`;
}

function formatsOf(styles: string): Map<string, string> {
  const formats = new Map<string, string>();
  for (const [tag] of without(styles, 'dxfs').matchAll(/<numFmt [^<]*/g)) {
    const [id, code] = [/numFmtId="(\d+)"/.exec(tag)?.[1], /formatCode="([^"]{0,999})"/.exec(tag)?.[1]];
    const plain = code?.replace(/&(?:#(x?[\da-f]+)|(\w+));/gi, (entity, point?: string, name?: string) =>
      point ? String.fromCodePoint(Number(`0${point}`)) : (ENTITIES[name ?? ''] ?? entity),
    );
    if (id && plain) formats.set(id, plain);
  }
  return formats;
}
