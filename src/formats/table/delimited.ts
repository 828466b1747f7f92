import { Parser } from 'csv-parse';
import { MAX_LINE_BYTES } from '../limits.js';
import { type Line, readLines } from '../lines.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { Unreadable } from '../report.js';
import type { Source } from '../source.js';

/** A row of a grid, the header included, with the line where it starts. */
export interface GridRow {
  line: number;
  cells: string[];
}

/** Every character is text, except the tabs. */
export async function* splitPlain(lines: AsyncIterable<Line>): AsyncGenerator<GridRow> {
  for await (const { number, text } of lines) yield { line: number, cells: text.split('\t') };
}

/** Cells may be quoted, as in CSV. Throws `Unreadable` at the first misplaced quotation mark. */
export async function* splitQuoted(lines: AsyncIterable<Line>, delimiter: string): AsyncGenerator<GridRow> {
  const parsed: GridRow[] = [];
  let line = 1;
  const parser = new Parser({
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    // The parser builds an error, stack included, for each row of another width: blank lines would cost dearly.
    skip_empty_lines: true,
    trim: delimiter !== '\t',
    max_record_size: MAX_LINE_BYTES,
    // Collected here rather than read from the stream, which drops the rows that precede an error.
    on_record: (cells: string[], context): null => {
      parsed.push({ line: line + context.empty_lines, cells });
      line += cells.join('').split('\n').length;
      return null;
    },
  });
  parser.on('error', () => undefined);
  let failure: unknown;
  for await (const { text } of lines) {
    failure = await new Promise((done) => parser.write(`${text}\n`, done));
    yield* parsed.splice(0);
    if (failure) break;
  }
  failure ||= await new Promise((done) => parser.end(done));
  yield* parsed.splice(0);
  if (failure) throw new Unreadable(TABLE_PROBLEMS['invalid-quotes'](), line + parser.info.empty_lines);
}

/**
 * Scripts write TSV with bare quotation marks, while spreadsheets and data frames quote cells as in CSV. A file is
 * taken as quoted only if all of it reads well that way, and something in it shows that a program did the quoting.
 */
export async function isQuotedTsv(source: Source, header: string): Promise<boolean> {
  let width: number | null = null;
  let evidence = header.includes('"');
  const lines = readLines(source, () => undefined);
  try {
    for await (const { cells } of splitQuoted(lines, '\t')) {
      if (cells.every((cell) => cell.trim() === '')) continue;
      width ??= cells.length;
      // Two bare marks can pair up by chance, swallowing the cells or the rows between them.
      if (cells.some((cell) => cell.includes('\t') && (cell.includes('\n') || cells.length !== width))) return false;
      evidence ||= cells.some((cell) => /["\t\n]/.test(cell));
    }
  } catch (failure) {
    if (failure instanceof Unreadable) return false;
    throw failure;
  }
  return evidence;
}
