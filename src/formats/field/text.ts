import { MAX_WHOLE_FILE_LENGTH } from '../limits.js';
import { readLineBatches } from '../lines.js';
import { FIELD_PROBLEMS } from '../messages/field.js';
import { FILE_PROBLEMS } from '../messages/file.js';
import { Unreadable } from '../report.js';
import type { Source } from '../source.js';
import type { TableRecord } from '../table/shape.js';
import { isStorable } from '../values.js';

/** As in TREC's tools, only ASCII spaces separate words: a no-break space is part of its word. */
export const SPACES = /[ \t\v\f]+/;

/** The whole file, decoded, with LF line ends. Throws `Unreadable`. */
export async function readWhole(source: Source): Promise<string> {
  // Joined by batches, since a list of millions of short lines weighs far more than their text.
  const blocks: string[] = [];
  let length = 0;
  for await (const lines of readLineBatches(source)) {
    const texts = Array.from(lines, ({ number, text }) => {
      length += text.length + 1;
      if (length <= MAX_WHOLE_FILE_LENGTH) return text;
      throw new Unreadable(FIELD_PROBLEMS['question-file-too-large'](MAX_WHOLE_FILE_LENGTH / 2 ** 20), number);
    });
    if (texts.length > 0) blocks.push(texts.join('\n'));
  }
  return blocks.join('\n');
}

/** Gives the line of an offset. Offsets must come in order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return line;
  };
}

/** On one line: markup may break a line anywhere in a text. */
export function unwrapped(text: string): string {
  return text.replace(/[ \t\n]+/g, ' ').trim();
}

/** A field that is `undefined` is left out, and does not count as a column. Throws `Unreadable`. */
export function recordOf(line: number, values: Record<string, unknown>): TableRecord {
  const fields = Object.entries(values).filter(([, value]) => value !== undefined);
  if (fields.some(([, value]) => typeof value === 'string' && !isStorable(value))) {
    throw new Unreadable(FILE_PROBLEMS['invalid-character'](), line);
  }
  return { line, fields };
}

/** The words of the first lines of a file's head. A long head ends in the middle of a line, which is left out. */
export function sampleWords(head: string): string[][] {
  const lines = head.split('\n').filter((line) => line.trim() !== '');
  if (head.length > 16_000 && lines.length > 1) lines.pop();
  return lines.slice(0, 200).map((line) => line.trim().split(SPACES));
}

/** A line's first words, and the rest of it as it is written. */
export function splitWords(line: string, count: number): { words: string[]; rest: string } {
  const word = /\s*(\S[^ \t\v\f]*)/y;
  const words: string[] = [];
  let end = 0;
  for (let match; words.length < count && (match = word.exec(line)); end = word.lastIndex) words.push(match[1] ?? '');
  return { words, rest: line.slice(end).trim() };
}

/** Not the start of a row of CSV, of JSON, of markup or of a comment. `#12` is an id. */
export function couldBeId(word: string): boolean {
  return /^([^{["<#,;|]|#\d)[^,;|]*$/.test(word);
}
