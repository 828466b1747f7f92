import { type CsvCell, csvFile, csvLine } from './csv.js';

const COLUMNS = ['line', 'column', 'severity', 'code', 'message', 'text'] as const;

/** `text` is the offending line. The server and the UI both write this file. */
export type QuotedProblem = Record<(typeof COLUMNS)[number], CsvCell>;

export function problemsAsCsv(problems: readonly QuotedProblem[]): string {
  return csvFile([COLUMNS.join(','), ...problems.map((problem) => csvLine(COLUMNS.map((column) => problem[column])))]);
}
