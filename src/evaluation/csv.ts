export type CsvCell = string | number | null;

export const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** A spreadsheet would run text that starts like a formula, so an apostrophe goes before it. */
function cell(value: CsvCell): string {
  if (typeof value !== 'string') return String(value ?? '');
  return quoted(value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'"));
}

export const csvLine = (cells: readonly CsvCell[]): string => cells.map(cell).join(',');

/** With a byte order mark, without which Excel garbles accents. */
export const csvFile = (lines: readonly string[]): string => `\uFEFF${lines.join('\r\n')}\r\n`;
