import { Budget } from './archive/budget.js';
import { ARCHIVE_LIMITS, MAX_RUN_BYTES, MAX_RUN_LINES } from './limits.js';
import { readSlices } from './lines.js';
import type { Finding } from './messages/catalog.js';
import { SIZE_PROBLEMS } from './messages/size.js';
import { Unreadable } from './report.js';
import type { Source } from './source.js';
import { unpack } from './unpack.js';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** A tar.gz counts its content twice, once for each layer. */
const UNPACKING_LIMITS = { ...ARCHIVE_LIMITS, inflatedBytes: 3 * MAX_RUN_BYTES };

export const RUN_TOO_LARGE = SIZE_PROBLEMS['run-too-large'](MAX_RUN_BYTES / 2 ** 20);

function countOf(byte: number, bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) count += 1;
  return count;
}

/** Measures a run without decoding it, which is hundreds of times faster than reading it. */
export async function excessOfRun(source: Source): Promise<Finding | null> {
  const budget = new Budget(UNPACKING_LIMITS);
  let size = 0;
  let lineFeeds = 0;
  let carriageReturns = 0;
  try {
    for await (const bytes of readSlices(await unpack(source, budget))) {
      size += bytes.length;
      if (size > MAX_RUN_BYTES) return RUN_TOO_LARGE;
      lineFeeds += countOf(LINE_FEED, bytes);
      carriageReturns += countOf(CARRIAGE_RETURN, bytes);
      if (Math.max(lineFeeds, carriageReturns) > MAX_RUN_LINES) return SIZE_PROBLEMS['run-too-long'](MAX_RUN_LINES);
    }
  } catch (failure) {
    if (!(failure instanceof Unreadable)) throw failure;
  }
  // Any other fault is left to the reader, which reports what comes before it too.
  return budget.exhausted ? RUN_TOO_LARGE : null;
}
