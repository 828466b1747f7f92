import type { Language } from '../../evaluation/language.js';
import { isRange } from '../../evaluation/ranking.js';
import { ESTIMATE } from '../../evaluation/sampling/summary.js';
import type { Score } from '../../evaluation/scores.js';
import type { ExportedRun, ExportedTask } from './exported-results.js';
import { headerOf, type Series } from './series.js';
import { WORDS } from './wording.js';
import type { Cell, Column, WorksheetContent } from './sheet-content.js';

export type Bounds = Pick<Score, 'value' | 'upper' | 'sampled'>;
type Word = keyof typeof WORDS;

/** A column that knows how to fill itself from a row. */
export interface ColumnOf<Row> extends Column {
  cell(row: Row): Cell;
}

/** A sheet before it has its name. */
export type WorksheetBody = Omit<WorksheetContent, 'name'>;

const SCORE_STYLE = { width: 16, format: '0.0000' } as const;

export function bodyOf<Row>(
  columns: readonly ColumnOf<Row>[],
  rows: Iterable<Row> | AsyncIterable<Row>,
  frozenColumns: number,
): WorksheetBody {
  async function* cells(): AsyncGenerator<Cell[]> {
    for await (const row of rows) yield columns.map((column) => column.cell(row));
  }
  return { columns, frozenColumns, rows: cells() };
}

/** Wide enough for the texts, within reason. */
export function widthFor(texts: readonly (string | null)[]): number {
  const longest = texts.reduce((length, text) => Math.max(length, text?.length ?? 0), 0);
  return Math.min(40, Math.max(14, Math.ceil(longest / 0.9) + 3));
}

/** Makes the columns of one sheet. */
export class Columns<Row> {
  constructor(private readonly language: Language) {}

  text(word: Word, width: number, cell: (row: Row) => string | null): ColumnOf<Row> {
    return { header: WORDS[word][this.language], width, wrap: true, cell };
  }

  count(word: Word, cell: (row: Row) => number | null): ColumnOf<Row> {
    return { header: WORDS[word][this.language], width: word === 'rank' ? 10 : 15, format: '0', cell };
  }

  /** Null is "n/a", and undefined an empty cell. */
  figure(word: Word, value: (row: Row) => number | null | undefined, format?: string): ColumnOf<Row> {
    return { ...this.headed(WORDS[word][this.language], value), ...(format && { format }) };
  }

  headed(header: string, value: (row: Row) => number | null | undefined): ColumnOf<Row> {
    const cell = (row: Row): Cell => {
      const figure = value(row);
      return figure === null ? WORDS.notAvailable[this.language] : (figure ?? null);
    };
    return { ...SCORE_STYLE, header, cell };
  }

  yesNo(word: Word, test: (row: Row) => boolean): ColumnOf<Row> {
    return this.text(word, 15, (row) => WORDS[test(row) ? 'yes' : 'no'][this.language]);
  }

  /** The team's column is left out where runs have no team. */
  run({ runs }: ExportedTask, runOf: (row: Row) => Pick<ExportedRun, 'name' | 'team'>): ColumnOf<Row>[] {
    const team = this.text('team', widthFor(runs.map((run) => run.team)), (row) => runOf(row).team);
    const name = this.text('run', widthFor(runs.map((run) => run.name)), (row) => runOf(row).name);
    return runs.some((run) => run.team !== null) ? [team, name] : [name];
  }

  series(task: ExportedTask, seriesOf: (row: Row) => Series): ColumnOf<Row> {
    return this.text('measure', 32, (row) => headerOf(task, seriesOf(row), this.language));
  }

  /** A score's column, followed by its upper bound's if one of `all` is a range. An estimate comes before them. */
  bounds(header: string, all: readonly (Bounds | undefined)[], of: (row: Row) => Bounds | undefined): ColumnOf<Row>[] {
    const hasRange = all.some((bounds) => bounds && isRange(bounds));
    const estimate = all.some((bounds) => bounds?.sampled) ? this.estimate(header, of) : [];
    return [...estimate, ...this.range(header, hasRange, of)];
  }

  private estimate(header: string, of: (row: Row) => Bounds | undefined): ColumnOf<Row>[] {
    const named = `${header}, ${ESTIMATE[this.language]}`;
    const bounds = (['low', 'high'] as const).map((end) =>
      this.headed(`${named}, ${WORDS[end][this.language]}`, (row) => of(row)?.sampled?.[end]),
    );
    return [this.headed(named, (row) => of(row)?.sampled?.estimate), ...bounds];
  }

  range(header: string, withUpper: boolean, of: (row: Row) => Bounds | undefined): ColumnOf<Row>[] {
    const value = this.headed(header, (row) => of(row)?.value);
    const upper = this.headed(`${header}, ${WORDS.upperBound[this.language]}`, (row) => of(row)?.upper);
    return withUpper ? [value, upper] : [value];
  }

  interval(of: (row: Row) => readonly number[] | null | undefined): ColumnOf<Row>[] {
    return [this.figure('low', (row) => of(row)?.[0]), this.figure('high', (row) => of(row)?.[1])];
  }
}
