import type { Language } from '../../evaluation/language.js';
import { plainCell, type ResultTable } from '../../evaluation/result-table.js';
import { type WorksheetBody, widthFor } from './columns.js';
import type { ExportedTask } from './exported-results.js';
import { runLabel } from './series.js';
import { WORDS } from './wording.js';

/** A table of the task's own kind. A tree shows by its indents. */
export function tableSheet(
  task: ExportedTask,
  { columns, rows, depths }: ResultTable,
  language: Language,
): WorksheetBody {
  const plain = (cell: ResultTable['rows'][number][number]): string | number =>
    plainCell(cell, language, (run) => runLabel(task, run)) ?? WORDS.notAvailable[language];
  const cells = rows.map((row, line) =>
    row.map((cell, at) => (at === 0 && depths ? `${'   '.repeat(depths[line] ?? 0)}${plain(cell)}` : plain(cell))),
  );
  return {
    columns: columns.map(({ title, format }, at) => ({
      header: String(plain(title)),
      ...(format === 'text'
        ? { width: widthFor(cells.map((row) => String(row[at]))), wrap: true }
        : { width: 17, format: format === 'count' ? '0' : '0.0000' }),
    })),
    frozenColumns: 1,
    rows: cells,
  };
}
