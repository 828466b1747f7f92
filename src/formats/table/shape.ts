import type { ReportProblem } from '../report.js';
import type { Source } from '../source.js';

/** One row, in any format of table. Each value is named by a column of the shape, or else as in the file. */
export interface TableRecord {
  line: number;
  fields: [name: string, value: unknown][];
  /** A header only declares its names. */
  isHeader?: true;
}

/** A format other than the plain tables. Its records come under the native column names. */
export interface Dialect {
  name: string;
  /** `head` is the file's first 64 kB, decoded, with LF line ends. */
  recognises(head: string): boolean;
  /** May throw `Unreadable`. */
  read(source: Source, report: ReportProblem): AsyncIterable<TableRecord>;
}

export interface TableShape {
  /** The first one that recognises the file reads it. */
  dialects?: readonly Dialect[];
  columns: readonly string[];
  /** The columns' other names, as a `vocabulary`. */
  synonyms?: ReadonlyMap<string, string>;
  /** The columns that take a workbook cell's number, rather than what it shows. */
  numbers?: readonly string[];
  /** Whether a sheet with these columns is such a table. */
  fits?(columns: readonly (string | null)[]): boolean;
  /** The columns that may hold a JSON array, which rows then give as JSON text. */
  lists?: readonly string[];
  /** Otherwise other columns are ignored, with a warning. */
  keepsOtherColumns?: boolean;
  /** The most characters in a cell, for the columns that have a limit of their own. */
  longest?: Readonly<Record<string, number>>;
  /** A record that names all of these as they are was written by Palmares, so none of its names is a synonym. */
  exportedColumns?: readonly string[];
  /** A run's tighter limits on size apply. */
  isRun?: boolean;
}
