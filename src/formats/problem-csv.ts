import type { ShownProblem } from './problem.js';

export interface QuotedProblem extends ShownProblem {
  /** The offending line, or its start. */
  text: string | null;
}

const COLUMNS = ['line', 'column', 'severity', 'code', 'message', 'text'] as const;

/** A spreadsheet would run text that starts like a formula, so an apostrophe goes before it. */
function cell(value: string | number | null): string {
  if (typeof value !== 'string') return String(value ?? '');
  return `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

/** With a byte order mark, without which Excel garbles accents. */
export function problemsAsCsv(problems: readonly QuotedProblem[]): string {
  const lines = problems.map((problem) => COLUMNS.map((column) => cell(problem[column])).join(','));
  return `\uFEFF${[COLUMNS.join(','), ...lines].join('\r\n')}\r\n`;
}
