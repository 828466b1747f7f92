import type { Language } from '../../evaluation/language.js';
import { plainCell, type ResultTable, type TableColumn } from '../../evaluation/result-table.js';
import { bodyOf, Columns, type WorksheetBody, widthFor } from './columns.js';
import type { ExportedTask, ExportedVote } from './report.js';
import { runLabel } from './series.js';
import type { JudgeNamer } from './statistics-sheets.js';
import { GROUND_NAMES, WORDS } from './wording.js';

const NUMBER_FORMATS: Record<TableColumn['format'], string | undefined> = {
  text: undefined,
  count: '0',
  score: '0.0000',
};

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
        : { width: 17, format: NUMBER_FORMATS[format] }),
    })),
    frozenColumns: 1,
    rows: cells,
  };
}

/** One row for each vote and each run that the reader may open. */
export function votesSheet(task: ExportedTask, language: Language, nameOf: JudgeNamer): WorksheetBody | null {
  const { votes = [] } = task;
  const make = new Columns<ExportedVote>(language);
  const runsWidth = widthFor(task.runs.map(({ name }) => name));
  const columns = [
    make.text('question', widthFor(task.questions.map(({ id }) => id)), ({ question }) => question),
    make.text('run', runsWidth, ({ run }) => runLabel(task, run)),
    ...(votes.some(({ against }) => against)
      ? [make.text('against', runsWidth, ({ against }) => against && runLabel(task, against))]
      : []),
    make.text('judge', 14, ({ judge }) => (judge === null ? GROUND_NAMES.adjudicator[language] : nameOf(judge))),
    make.text('vote', 110, ({ what }) => what[language]),
  ];
  return votes.length === 0 ? null : bodyOf(columns, votes, 1);
}
