import { isAscii } from 'node:buffer';
import { readLines, readSlices } from '../lines.js';
import { type ReportProblem, reportUnreadable } from '../report.js';
import type { Source } from '../source.js';
import { unpack } from '../unpack.js';

const [TAB, LF, CR, SPACE, MINUS, POINT, ZERO] = [9, 10, 13, 32, 45, 46, 48] as const;
const HASH = 35;
/** The second field of runs and of qrels, as nearly all files write it. */
const ITERATION = /^Q?0$/i;
const KEPT_FIELDS = 6;
const BLOCK_LENGTH = 1 << 16;
/** Up to this many digits, a whole number and its power of ten are exact, and their quotient is rounded once. */
const EXACT_DIGITS = 15;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(inity)?$/i;

/**
 * A cursor on lines of fields between spaces or tabs. It copies only the fields that are asked for. Runs have millions
 * of lines, and reading them with `split` takes twice as long, which makes scoring slower than trec_eval.
 */
export class SpacedFields {
  line = 0;
  count = 0;
  private block = '';
  private readonly starts = new Int32Array(KEPT_FIELDS);
  private readonly ends = new Int32Array(KEPT_FIELDS);

  text(field: number): string {
    return this.block.slice(this.starts[field], this.ends[field]);
  }

  /** NaN if it is not a number. */
  number(field: number): number {
    const { block } = this;
    const start = this.starts[field] ?? 0;
    const end = this.ends[field] ?? 0;
    const negative = block.charCodeAt(start) === MINUS;
    let whole = 0;
    let digits = 0;
    let scale = 0;
    for (let at = negative ? start + 1 : start; at < end; at++) {
      const code = block.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9 && digits < EXACT_DIGITS) {
        whole = whole * 10 + (code - ZERO);
        digits++;
        scale *= 10;
      } else if (code === POINT && scale === 0) scale = 1;
      else return anyNumber(this.text(field));
    }
    return digits === 0 ? NaN : (negative ? -whole : whole) / (scale || 1);
  }

  /**
   * A topic may start with `#`, as in trec_eval 9. Such a line is a comment only if the `#` stands alone, or if it is
   * neither a record nor the start of one.
   */
  isComment(isRecord: boolean): boolean {
    if (this.block.charCodeAt(this.starts[0] ?? 0) !== HASH) return false;
    const startsRecord = this.count > 1 && ITERATION.test(this.text(1));
    return /^#+$/.test(this.text(0)) || !(isRecord || startsRecord);
  }

  /** Calls `onLine` for each line of the block that is not blank. As in trec_eval 9, only ASCII spaces separate fields. */
  scan(block: string, onLine: (fields: SpacedFields) => void): void {
    const { starts, ends } = this;
    this.block = block;
    let count = 0;
    let start = 0;
    for (let at = 0; at < block.length; at++) {
      const code = block.charCodeAt(at);
      if (code !== SPACE && (code < TAB || code > CR)) continue;
      if (at > start) {
        if (count < KEPT_FIELDS) {
          starts[count] = start;
          ends[count] = at;
        }
        count++;
      }
      start = at + 1;
      if (code !== LF && (code !== CR || block.charCodeAt(start) === LF)) continue;
      this.line++;
      this.count = count;
      if (count > 0) onLine(this);
      count = 0;
    }
  }
}

function anyNumber(text: string): number {
  if (DECIMAL.test(text)) return Number(text);
  if (!INFINITE.test(text)) return NaN;
  return text.startsWith('-') ? -Infinity : Infinity;
}

/** Reads a file, packed or not. What cannot be read is reported, and ends the reading. */
export async function readSpacedFields(
  packed: Source,
  report: ReportProblem,
  onLine: (fields: SpacedFields) => void,
): Promise<void> {
  const fields = new SpacedFields();
  try {
    const source = await unpack(packed);
    if (await scanWhileAscii(source, fields, onLine)) return;
    const scanned = fields.line;
    for await (const { number, text } of readLines(source)) {
      if (number > scanned) fields.scan(`${text}\n`, onLine);
    }
  } catch (failure) {
    reportUnreadable(failure, report);
  }
}

/** The usual file needs no decoding. Says whether it reached the end. */
async function scanWhileAscii(
  source: Source,
  fields: SpacedFields,
  onLine: (fields: SpacedFields) => void,
): Promise<boolean> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const slice of readSlices(source)) {
    if (!isAscii(slice) || slice.includes(0) || rest.length > BLOCK_LENGTH) return false;
    const bytes = Buffer.concat([rest, slice]);
    const end = bytes.lastIndexOf(LF) + 1;
    fields.scan(bytes.toString('latin1', 0, end), onLine);
    rest = bytes.subarray(end);
  }
  fields.scan(`${rest.toString('latin1')}\n`, onLine);
  return true;
}
