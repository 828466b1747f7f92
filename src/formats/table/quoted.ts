import { MAX_LINE_BYTES } from '../limits.js';
import type { Line } from '../lines.js';

export interface QuotedRow {
  line: number;
  lastLine: number;
  /** Null when a quotation mark is misplaced. */
  cells: string[] | null;
  /** The positions of the cells that were between quotation marks. */
  quoted: number[];
}

/** So that a file full of faults is not read again and again. */
const MAX_SECOND_READINGS = 100;

/** Splits one row of CSV, which may take several lines. */
class RowSplitter {
  readonly cells: string[] = [];
  readonly quoted: number[] = [];
  readonly lines: Line[] = [];
  private openCell: string | null = null;
  private length = 0;
  private unpaired = 0;

  constructor(private readonly separator: string) {}

  take(line: Line): 'done' | 'open' | 'broken' {
    const { text } = line;
    this.lines.push(line);
    if ((this.length += text.length + 1) > MAX_LINE_BYTES) return 'broken';
    for (let at = 0; at <= text.length; at += 1) {
      if (this.openCell === null) {
        const start = this.afterSpaces(text, at);
        if (text[start] !== '"') {
          const end = text.indexOf(this.separator, at);
          const cell = text.slice(at, end < 0 ? undefined : end);
          // One mark is text, as in 5" disk. Two in different cells may be a quotation that a separator cuts.
          if (cell.includes('"') && cell.split('"').length % 2 === 0 && ++this.unpaired > 1) return 'broken';
          this.cells.push(cell);
          at += cell.length;
          continue;
        }
        [this.openCell, at] = ['', start + 1];
      }
      let close = text.indexOf('"', at);
      while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      this.openCell += text.slice(at, close < 0 ? undefined : close).replaceAll('""', '"');
      if (close < 0) {
        this.openCell += '\n';
        return 'open';
      }
      this.quoted.push(this.cells.push(this.openCell) - 1);
      this.openCell = null;
      at = this.afterSpaces(text, close + 1);
      if (at < text.length && text[at] !== this.separator) return 'broken';
    }
    return 'done';
  }

  private afterSpaces(text: string, from: number): number {
    let at = from;
    if (this.separator !== '\t') while (text[at] === ' ' || text[at] === '\u00A0' || text[at] === '\t') at += 1;
    return at;
  }
}

/**
 * Splits rows whose cells may be quoted. After a misplaced mark it goes on from the row's second line, which CSV
 * libraries cannot do, so that one fault hides no other.
 */
export async function* splitQuoted(lines: AsyncIterable<Line>, separator: string): AsyncGenerator<QuotedRow> {
  let row = new RowSplitter(separator);
  let secondReadings = 0;

  /** Null is the end of the file. */
  function* feed(line: Line | null): Generator<QuotedRow> {
    const outcome = line ? row.take(line) : 'broken';
    if (outcome === 'open') return;
    const { cells, quoted, lines: taken } = row;
    row = new RowSplitter(separator);
    const first = taken[0]?.number;
    if (first === undefined) return;
    yield { line: first, lastLine: first + taken.length - 1, cells: outcome === 'done' ? cells : null, quoted };
    if (outcome === 'done' || taken.length === 1 || ++secondReadings > MAX_SECOND_READINGS) return;
    for (const again of taken.slice(1)) yield* feed(again);
    if (line === null) yield* feed(null);
  }

  for await (const line of lines) for (const found of feed(line)) yield found;
  yield* feed(null);
}
