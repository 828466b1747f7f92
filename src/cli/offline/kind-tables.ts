import { plainCell, type ResultTable, type TableCell } from '../../evaluation/result-table.js';
import { cliLanguage, say } from '../output.js';
import { figure, textTable } from './text-table.js';

/** Offline, a run's id is its name. */
const plain = (cell: TableCell): string | number | null => plainCell(cell, cliLanguage(), String);

export function jsonTables(tables: readonly ResultTable[]): object[] {
  return tables.map(({ id, title, columns, rows, depths }) => ({
    id,
    title: say(title),
    columns: columns.map((column) => plain(column.title)),
    rows: rows.map((row) => row.map(plain)),
    depths,
  }));
}

export function textOfTables(tables: readonly ResultTable[]): string {
  const texts = tables.map(({ title, note, columns, rows, depths }) => {
    const body = rows.map((row, line) =>
      row.map(plain).map((cell, at) => {
        const text = typeof cell === 'string' || columns[at]?.format === 'count' ? String(cell) : figure(cell);
        return at === 0 ? '  '.repeat(depths?.[line] ?? 0) + text : text;
      }),
    );
    return `\n${say(title)}\n${say(note)}\n${textTable([columns.map((column) => String(plain(column.title))), ...body])}`;
  });
  return texts.join('');
}
