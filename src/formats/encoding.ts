import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { FILE_PROBLEMS } from './messages/file.js';
import { READING_PROBLEMS } from './messages/reading.js';
import type { Encoding } from './reading.js';
import { type Report, Unreadable } from './report.js';

const UTF8_BOM = '\xEF\xBB\xBF';
export const ZIP_SIGNATURE = 'PK\x03\x04';
export const OLD_OFFICE_SIGNATURE = '\xD0\xCF\x11\xE0';
const SIGNATURES: readonly (readonly [start: string, format: string])[] = [
  ['\xFF\xFE\0\0', 'UTF-32'],
  ['\0\0\xFE\xFF', 'UTF-32'],
  [ZIP_SIGNATURE, 'xlsx, zip'],
  ['\x1F\x8B', 'gzip'],
  [OLD_OFFICE_SIGNATURE, 'xls, doc'],
  ['%PDF-', 'PDF'],
];
/** UTF-8's accented Latin letters and punctuation: byte pairs that real Latin-1 text does not have. */
const UTF8_TRACE = /[\xC2\xC3\xC5][\x80-\xBF]|\xE2\x80[\x80-\xBF]/;
const UTF16_TRACE = /^(?:\xFF\xFE|\xFE\xFF|\0)?(?:[^\0]\0){4}/;

export function isUtf16(encoding: Encoding | undefined): boolean {
  return encoding === 'utf-16le' || encoding === 'utf-16be';
}

/** What a file's first bytes (one character each) and the user settle. Undefined leaves it to the lines. */
export function encodingOf(start: string, chosen: Encoding | undefined): Encoding | undefined {
  const format = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (format !== undefined) throw new Unreadable(FILE_PROBLEMS['unsupported-format'](format));
  const wide = utf16Of(start);
  if (chosen === undefined) return wide;
  const contradicted = wide ? !isUtf16(chosen) : start.startsWith(UTF8_BOM) && chosen !== 'utf-8';
  if (contradicted) throw new Unreadable(READING_PROBLEMS['wrong-encoding'](chosen), 1);
  return wide ?? chosen;
}

/** Without a BOM, UTF-16 shows by the zero in every other byte of a header's letters. */
function utf16Of(start: string): Encoding | undefined {
  if (start.startsWith('\xFF\xFE') || /^(?:[^\0]\0){3}/.test(start)) return 'utf-16le';
  if (start.startsWith('\xFE\xFF') || /^(?:\0[^\0]){3}/.test(start)) return 'utf-16be';
  const firstLine = start.slice(0, start.search(/[\r\n]|$/));
  const at = firstLine.search(/(?:[^\0]\0){4}/);
  return at < 0 ? undefined : at % 2 === 0 ? 'utf-16le' : 'utf-16be';
}

/** Decodes a file line by line. Unless it is settled, its first line beyond ASCII decides, and the others must agree. */
export class LineDecoder {
  private firstUtf8Line: number | null = null;
  private firstLegacyLine: number | null = null;

  constructor(
    private readonly settled: Encoding | undefined,
    private readonly report: Report,
  ) {}

  get encoding(): Encoding {
    return this.settled ?? (this.firstLegacyLine === null ? 'utf-8' : 'windows-1252');
  }

  /** `raw` has one character for each byte or, in UTF-16, for each pair of bytes. */
  decode(raw: string, line: number): string {
    if (isUtf16(this.settled)) return raw.startsWith('\uFEFF') ? raw.slice(1) : raw;
    if (raw.includes('\0') && UTF16_TRACE.test(raw)) {
      throw new Unreadable(FILE_PROBLEMS['mixed-encoding'](1, line, 'UTF-16'), line);
    }
    if (!/[\x80-\xFF]/.test(raw)) return raw;
    // A BOM may also start a later line, where files were joined.
    const hasBom = raw.startsWith(UTF8_BOM);
    const bytes = Buffer.from(hasBom ? raw.slice(UTF8_BOM.length) : raw, 'latin1');
    if (this.settled) return decodeAs(this.settled, bytes, line);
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

  /** Lines of single bytes that were appended to UTF-16 read as one last line of ideograms, with no end. */
  decodeLast(raw: string, line: number): string {
    if (isUtf16(this.settled) && raw.length >= 4) {
      const bytes = Buffer.from(raw, 'utf16le');
      const separated = bytes.includes('\t') || bytes.includes(',') || bytes.includes(';');
      if (!bytes.includes(0) && separated)
        throw new Unreadable(FILE_PROBLEMS['mixed-encoding'](line, 1, 'UTF-16'), line);
    }
    return this.decode(raw, line);
  }
}

function decodeAs(encoding: Encoding, bytes: Buffer, line: number): string {
  const text = iconv.decode(bytes, encoding);
  if (encoding === 'utf-8' ? isUtf8(bytes) : !text.includes('\uFFFD')) return text;
  throw new Unreadable(READING_PROBLEMS['wrong-encoding'](encoding), line);
}
