const COLUMNS = ['line', 'column', 'severity', 'code', 'message', 'text'] as const;

/** `text` is the offending line. The server and the UI both write this file. */
export type QuotedProblem = Record<(typeof COLUMNS)[number], string | number | null>;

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
