import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { FILE_PROBLEMS } from './messages/file.js';
import { type Report, Unreadable } from './report.js';

const UTF8_BOM = '\xEF\xBB\xBF';
const SIGNATURES: readonly (readonly [start: string, format: string])[] = [
  ['\xFF\xFE', 'UTF-16'],
  ['\xFE\xFF', 'UTF-16'],
  ['PK\x03\x04', 'xlsx, zip'],
  ['\x1F\x8B', 'gzip'],
  ['\xD0\xCF\x11\xE0', 'xls, doc'],
  ['%PDF-', 'PDF'],
];
/** UTF-8's accented Latin letters and punctuation: byte pairs that real Latin-1 text does not have. */
const UTF8_TRACE = /[\xC2\xC3\xC5][\x80-\xBF]|\xE2\x80[\x80-\xBF]/;

/** Decodes a file line by line. Its first line beyond ASCII decides the encoding, and the others must agree. */
export class LineDecoder {
  private firstUtf8Line: number | null = null;
  private firstLegacyLine: number | null = null;

  constructor(private readonly report: Report) {}

  /** `raw` has one character for each byte. */
  decode(raw: string, line: number): string {
    if (line === 1) refuseOtherFormats(raw);
    if (!/[\x80-\xFF]/.test(raw)) return raw;
    // A BOM may also start a later line, where files were joined.
    const hasBom = raw.startsWith(UTF8_BOM);
    const bytes = Buffer.from(hasBom ? raw.slice(UTF8_BOM.length) : raw, 'latin1');
    const valid = isUtf8(bytes);
    const looksUtf8 = hasBom || UTF8_TRACE.test(raw);
    // Latin-1 can be valid UTF-8 by chance, as "É»" is.
    const byChance = this.firstLegacyLine !== null && !looksUtf8 && !/[\x80-\xFF]{3}/.test(raw);
    if (looksUtf8 || (valid && !byChance)) this.firstUtf8Line ??= line;
    if (!valid) this.firstLegacyLine ??= line;

    if (this.firstLegacyLine === null) return bytes.toString('utf8');
    if (this.firstUtf8Line !== null) {
      throw new Unreadable(FILE_PROBLEMS['mixed-encoding'](this.firstUtf8Line, this.firstLegacyLine), line);
    }
    const text = iconv.decode(bytes, 'windows-1252');
    if (text.includes('\uFFFD')) throw new Unreadable(FILE_PROBLEMS['unknown-encoding'](), line);
    if (line === this.firstLegacyLine) this.report(FILE_PROBLEMS['legacy-encoding'](), line);
    return text;
  }
}

function refuseOtherFormats(firstLine: string): void {
  const format = SIGNATURES.find(([start]) => firstLine.startsWith(start))?.[1];
  if (format !== undefined) throw new Unreadable(FILE_PROBLEMS['unsupported-format'](format));
  if (/^(?:[^\0]\0){3}|^(?:\0[^\0]){3}/.test(firstLine)) {
    throw new Unreadable(FILE_PROBLEMS['unsupported-format']('UTF-16'));
  }
}
