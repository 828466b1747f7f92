import type { Language } from '../../evaluation/language.js';
import { rankBy } from '../../evaluation/ranking.js';
import { figureOf } from '../../evaluation/scores.js';
import { bodyOf, Columns, type WorksheetBody } from './columns.js';
import type { ExportedResults } from './exported-results.js';
import { figureHeaderOf, intervalOf, meritIn, officialSeries, rankRuns, runLabel, scoreOf } from './series.js';

/** Who leads each task on each main measure, and who cannot be told from the leader. */
export function summarySheet({ tasks }: ExportedResults, language: Language): WorksheetBody {
  const rows = tasks.flatMap((task) => {
    const official = rankRuns(task).flatMap(({ row }) => ((row.standing ?? 'official') === 'official' ? row : []));
    return officialSeries(task).flatMap((series) => {
      const ranked = rankBy(official, meritIn(task, series)).filter(({ rank }) => rank !== null);
      const best = ranked[0]?.row;
      if (!best) return [];
      const { interval, groups = [] } = intervalOf(task, best, series) ?? {};
      const close = ranked
        .slice(1)
        .filter(({ row }) => intervalOf(task, row, series)?.groups.some((one) => groups.includes(one)));
      return { task, series, best, score: scoreOf(best, series), interval, close, runs: ranked.length };
    });
  });
  const make = new Columns<(typeof rows)[number]>(language);
  const columns = [
    make.text('task', 28, ({ task }) => task.title ?? task.id),
    make.text('measure', 24, ({ task, series }) => figureHeaderOf(task, series, language)),
    make.count('questions', ({ score }) => score?.questions ?? null),
    make.count('rankedRuns', ({ runs }) => runs),
    make.text('bestRun', 28, ({ best }) => (best.team === null ? best.name : `${best.name} (${best.team})`)),
    make.figure('score', ({ score }) => figureOf(score)),
    ...make.interval(({ interval }) => interval),
    make.text('closeRuns', 44, ({ task, close }) => close.map(({ row }) => runLabel(task, row.id)).join(', ') || null),
    make.figure('judged', ({ score }) => score?.judgedShare ?? undefined, '0.0%'),
  ];
  return bodyOf(columns, rows, 2);
}
