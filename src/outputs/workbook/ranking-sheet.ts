import type { Language } from '../../evaluation/language.js';
import { bodyOf, type ColumnOf, Columns, type WorksheetBody, widthFor } from './columns.js';
import type { ExportedRun, ExportedTask } from './exported-results.js';
import {
  headerOf,
  intervalOf,
  isEstimated,
  officialSeries,
  type Ranked,
  rankRuns,
  scoreOf,
  seriesOf,
} from './series.js';
import { STANDING_NAMES, WORDS } from './wording.js';

/** Only those in which some run has something to say. */
function markColumns({ runs }: ExportedTask, language: Language): ColumnOf<Ranked>[] {
  const marks: [keyof typeof WORDS, (run: ExportedRun) => string | null | undefined][] = [
    ['pseudonym', (run) => run.pseudonym],
    ['standing', ({ standing = 'official' }) => (standing === 'official' ? null : STANDING_NAMES[standing][language])],
    ['reason', (run) => run.standingReason],
    ['uploadedByOrganizer', (run) => (run.uploadedByOrganizer ? (run.uploadReason ?? WORDS.yes[language]) : null)],
  ];
  return marks
    .filter(([, markOf]) => runs.some(markOf))
    .map(([word, markOf]) => {
      const width = Math.max(16, widthFor(runs.map((run) => markOf(run) ?? null)));
      return new Columns<Ranked>(language).text(word, width, ({ row }) => markOf(row) ?? null);
    });
}

export function isProvisional(run: ExportedRun): boolean {
  return run.scores.some((score) => score.provisional);
}

export function rankingSheet(task: ExportedTask, language: Language): WorksheetBody {
  const make = new Columns<Ranked>(language);
  const heading = [make.count('rank', ({ rank }) => rank), ...make.run(task, ({ row }) => row)];
  const scores = seriesOf(task, ['main', 'headline']).flatMap((series, index) => {
    const all = task.runs.map((run) => scoreOf(run, series));
    const own = make.bounds(headerOf(task, series, language), all, ({ row }) => scoreOf(row, series));
    if (index > 0 || !task.significance) return own;
    return [
      ...own,
      ...(isEstimated(task, series) ? [] : make.interval(({ row }) => intervalOf(task, row, series)?.interval)),
      make.text('groups', 12, ({ row }) => intervalOf(task, row, series)?.groups.join(' ') || null),
    ];
  });
  const shares = officialSeries(task)
    .filter((series) => task.runs.some((run) => (scoreOf(run, series)?.judgedShare ?? 1) < 1))
    .map((series) => ({
      ...make.figure('judged', ({ row }) => scoreOf(row, series)?.judgedShare ?? null, '0.0%'),
      header: headerOf(task, series, language, WORDS.judgedShare[language]),
    }));
  const provisional = task.runs.some(isProvisional) ? [make.yesNo('provisional', ({ row }) => isProvisional(row))] : [];
  const columns = [...heading, ...markColumns(task, language), ...scores, ...shares, ...provisional];
  return bodyOf(columns, rankRuns(task), heading.length);
}
