import type { Reliability } from '../../evaluation/analysis/reliability.js';
import type { PackageResults } from '../../outputs/package/results-file.js';
import type { ExportedRun, ExportedTask } from '../../outputs/workbook/exported-results.js';
import { intervalOf, rankRuns } from '../../outputs/workbook/series.js';

export type TaskFigures = Omit<PackageResults, 'format'>;

/** The order of a sum must not show in the last digits. */
const rounded = (value: number): number => Number(value.toFixed(9));

export function figuresOf(
  report: ExportedTask,
  included: ReadonlySet<string>,
  { reusability, estimate }: Reliability,
): TaskFigures {
  const task = report.id;
  const ranked = rankRuns(report);
  const about = ({
    team,
    name,
    standing = 'official',
  }: ExportedRun): Omit<TaskFigures['runs'][number], 'rank' | 'included'> => ({
    task,
    team: team ?? '',
    run: name,
    standing,
  });
  return {
    runs: ranked.map(({ row, rank }) => ({ ...about(row), rank, included: included.has(row.id) })),
    scores: ranked.flatMap(({ row }) =>
      row.scores.map(({ judgedShare, ...score }) => ({
        ...about(row),
        ...score,
        judged_share: judgedShare,
        interval: score.subset === 'all' ? intervalOf(report, row, score)?.interval : undefined,
      })),
    ),
    agreement: report.layout.units.flatMap(({ unit }) =>
      (report.agreement ?? [])
        .filter((row) => row.unit === unit && !row.judges && row.items > 0)
        .map(({ measure, value, items }) => ({ task, unit, measure, value: value && rounded(value), items })),
    ),
    reusability: reusability.map(({ unit, measure, meanDrop, largestDrop, tau }) => ({
      task,
      unit,
      measure,
      mean_drop: rounded(meanDrop),
      largest_drop: rounded(largestDrop),
      tau,
    })),
    estimate_check: estimate.map(({ unit, measure, meanError, largestError, tau }) => ({
      task,
      unit,
      measure,
      mean_error: rounded(meanError),
      largest_error: rounded(largestError),
      tau,
    })),
  };
}
