import type { Language } from '../../evaluation/language.js';
import { measureNamed } from '../../evaluation/measures/index.js';
import type { RunReport, TaskReport } from './report.js';
import {
  boundColumns,
  headerOf,
  isOpen,
  rankingSeries,
  rankRuns,
  SCORE_STYLE,
  scoreOf,
  widthFor,
  type ColumnOf,
  type Series,
} from './score-columns.js';
import { STANDING_NAMES, TYPE_NAMES, WORDS } from './wording.js';
import type { Sheet } from './write-sheets.js';

type Ranked = { row: RunReport; rank: number | null };

/** Only those in which some run has something to say. */
function markColumns({ runs }: TaskReport, language: Language): ColumnOf<Ranked>[] {
  const marks: [keyof typeof WORDS, (run: RunReport) => string | null | undefined][] = [
    ['pseudonym', (run) => run.pseudonym],
    ['standing', ({ standing = 'official' }) => (standing === 'official' ? null : STANDING_NAMES[standing][language])],
    ['reason', (run) => run.standingReason],
    ['uploadedByOrganizer', (run) => (run.uploadedByOrganizer ? (run.uploadReason ?? WORDS.yes[language]) : null)],
  ];
  return marks
    .filter(([, markOf]) => runs.some(markOf))
    .map(([word, markOf]) => ({
      header: WORDS[word][language],
      width: Math.max(16, widthFor(runs.map((run) => markOf(run) ?? null))),
      wrap: true,
      cell: ({ row }) => markOf(row) ?? null,
    }));
}

function judgedShareColumns(task: TaskReport, series: readonly Series[], language: Language): ColumnOf<Ranked>[] {
  return series
    .filter(
      ({ measure, subset }) =>
        subset === 'all' && measureNamed(measure)?.main && measureNamed(measure)?.name === measure,
    )
    .filter((one) => task.runs.some((run) => (scoreOf(run, one)?.judgedShare ?? 1) < 1))
    .map((one) => ({
      header: headerOf(one, language, WORDS.judgedShare[language]),
      width: SCORE_STYLE.width,
      format: '0.0%',
      cell: ({ row }) => scoreOf(row, one)?.judgedShare ?? WORDS.notAvailable[language],
    }));
}

export function isProvisional(run: RunReport): boolean {
  return run.scores.some((score) => score.provisional);
}

export function rankingSheet(name: string, task: TaskReport, language: Language): Sheet {
  const series = rankingSeries(task);
  const columns: ColumnOf<Ranked>[] = [
    { header: WORDS.rank[language], width: 8, format: '0', cell: ({ rank }) => rank },
    { header: WORDS.team[language], width: widthFor(task.runs.map((run) => run.team)), cell: ({ row }) => row.team },
    { header: WORDS.run[language], width: widthFor(task.runs.map((run) => run.name)), cell: ({ row }) => row.name },
    ...markColumns(task, language),
    ...series.flatMap((one) => {
      const open = task.runs.flatMap((run) => scoreOf(run, one) ?? []).some(isOpen);
      return boundColumns<Ranked>(one, open, language, ({ row }) => scoreOf(row, one));
    }),
  ];
  const { alwaysYes } = task;
  if (typeof alwaysYes === 'number') {
    const yesNo = series.find(({ subset }) => subset === 'yesno');
    const beside = yesNo ? columns.findIndex(({ header }) => header === headerOf(yesNo, language)) : columns.length;
    const header = `${WORDS.alwaysYes[language]} (${TYPE_NAMES.yesno[language]})`;
    columns.splice(beside, 0, { ...SCORE_STYLE, header, cell: () => alwaysYes });
  }
  columns.push(...judgedShareColumns(task, series, language));
  if (task.runs.some(isProvisional)) {
    const cell = ({ row }: Ranked): string => WORDS[isProvisional(row) ? 'yes' : 'no'][language];
    columns.push({ header: WORDS.provisional[language], width: 15, cell });
  }

  const ranked = rankRuns(task);
  return { name, columns, frozenColumns: 3, rows: ranked.map((run) => columns.map((column) => column.cell(run))) };
}
