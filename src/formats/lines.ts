import { LineDecoder } from './encoding.js';
import { MAX_LINE_BYTES } from './limits.js';
import { FILE_PROBLEMS } from './messages/file.js';
import { type Report, Unreadable } from './report.js';
import type { Source } from './source.js';

export interface Line {
  /** As an editor counts: from 1, blank lines included. */
  number: number;
  text: string;
}

const PATH_FAILURES = new Set(['ENOENT', 'EISDIR', 'EACCES', 'EPERM', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']);
const SLICE_BYTES = 1 << 16;

/** Streams a file as decoded lines, ended by LF, CRLF or CR. Throws `Unreadable`. */
export async function* readLines(source: Source, report: Report): AsyncGenerator<Line> {
  const decoder = new LineDecoder(report);
  let number = 1;
  let pending = '';
  let afterCarriageReturn = false;
  for await (const slice of readSlices(source)) {
    const pieces = slice.slice(afterCarriageReturn && slice.startsWith('\n') ? 1 : 0).split(/\r\n|\r|\n/);
    afterCarriageReturn = slice.endsWith('\r');
    const unfinished = pieces.pop() ?? '';
    for (const piece of pieces) {
      yield { number, text: decoder.decode(pending + piece, number) };
      number += 1;
      pending = '';
    }
    pending += unfinished;
    if (pending.length > MAX_LINE_BYTES) {
      throw new Unreadable(FILE_PROBLEMS['line-too-long'](MAX_LINE_BYTES / 2 ** 20), number);
    }
  }
  if (pending !== '') yield { number, text: decoder.decode(pending, number) };
}

/** The file's bytes, one character each, in slices of a bounded size. */
async function* readSlices(source: Source): AsyncGenerator<string> {
  try {
    for await (const chunk of (await source.open()) as AsyncIterable<Uint8Array>) {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
      for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
        yield bytes.toString('latin1', start, start + SLICE_BYTES);
      }
    }
  } catch (failure) {
    const { code = '' } = failure as NodeJS.ErrnoException;
    throw PATH_FAILURES.has(code) ? new Unreadable(FILE_PROBLEMS['unreadable-file'](code)) : failure;
  }
}
