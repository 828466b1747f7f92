import { encodingOf, isUtf16, LineDecoder } from './encoding.js';
import { MAX_LINE_BYTES } from './limits.js';
import { FILE_PROBLEMS } from './messages/file.js';
import { READING_PROBLEMS } from './messages/reading.js';
import { type Report, Unreadable } from './report.js';
import type { Source } from './source.js';

export interface Line {
  /** As an editor counts: from 1, blank lines included. */
  number: number;
  text: string;
}

const PATH_FAILURES = new Set(['ENOENT', 'EISDIR', 'EACCES', 'EPERM', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']);
const SLICE_BYTES = 1 << 16;
const START_BYTES = 256;

/** Streams a file as decoded lines, ended by LF, CRLF or CR. Throws `Unreadable`. */
export async function* readLines(source: Source, report: Report): AsyncGenerator<Line> {
  let decoder: LineDecoder | undefined;
  let number = 1;
  let pending = '';
  let afterCarriageReturn = false;
  let endsInHalfCharacter = false;
  try {
    for await (const bytes of readSlices(source)) {
      decoder ??= new LineDecoder(encodingOf(bytes.toString('latin1', 0, START_BYTES), source.hints?.encoding), report);
      const wide = isUtf16(decoder.encoding);
      endsInHalfCharacter = wide && bytes.length % 2 === 1;
      const slice = wide ? utf16Text(bytes, decoder.encoding === 'utf-16be') : bytes.toString('latin1');
      const lineEnd = slice.includes('\r') ? /\r\n|\r|\n/ : '\n';
      const pieces = slice.slice(afterCarriageReturn && slice.startsWith('\n') ? 1 : 0).split(lineEnd);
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
    const text = decoder?.decodeLast(pending, number) ?? '';
    if (endsInHalfCharacter) throw new Unreadable(READING_PROBLEMS['wrong-encoding']('UTF-16'), number);
    if (pending !== '') yield { number, text };
  } finally {
    if (decoder) source.onEncoding?.(decoder.encoding);
  }
}

function utf16Text(bytes: Buffer, bigEndian: boolean): string {
  const pairs = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return (bigEndian ? Buffer.from(pairs).swap16() : pairs).toString('utf16le');
}

/** The file's bytes, in slices of a bounded size. All but the last have an even length, of 256 or more. */
export async function* readSlices(source: Source): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  try {
    for await (const chunk of (await source.open()) as AsyncIterable<Uint8Array>) {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
      rest = rest.length === 0 ? bytes : Buffer.concat([rest, bytes]);
      while (rest.length >= START_BYTES) {
        const length = Math.min(SLICE_BYTES, rest.length - (rest.length % 2));
        yield rest.subarray(0, length);
        rest = rest.subarray(length);
      }
    }
  } catch (failure) {
    const { code = '' } = failure as NodeJS.ErrnoException;
    throw PATH_FAILURES.has(code) ? new Unreadable(FILE_PROBLEMS['unreadable-file'](code)) : failure;
  }
  if (rest.length > 0) yield rest;
}
