import { printable } from '../../formats/messages/catalog.js';

/** Aligns rows of cells in columns; the first row is the header. */
export function textTable(rows: readonly (readonly string[])[]): string {
  const shown = rows.map((row) => row.map((cell) => printable(cell).normalize('NFC')));
  const widths = (shown[0] ?? []).map((_, column) => Math.max(...shown.map((row) => row[column]?.length ?? 0)));
  const lines = shown.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

export function figure(value: number | null, decimals = 4): string {
  return value === null ? 'n/a' : value.toFixed(decimals);
}
