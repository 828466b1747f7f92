import type { Reliability } from '../../evaluation/analysis/reliability.js';
import type { PackageResults } from '../../outputs/package/results-file.js';
import type { RankedTask } from '../../outputs/workbook/exported-results.js';
import { intervalOf, rankRuns } from '../../outputs/workbook/series.js';

export type TaskFigures = Omit<PackageResults, 'format'>;

/** The order of a sum must not show in the last digits. */
const rounded = (value: number): number => Number(value.toFixed(9));

export function figuresOf(
  ranking: RankedTask,
  included: ReadonlySet<string>,
  { reusability, estimate }: Reliability,
): TaskFigures {
  const task = ranking.id;
  const ranked = rankRuns(ranking).map(({ row, rank }) => {
    const about = { task, team: row.team ?? '', run: row.name, standing: row.standing ?? 'official' };
    return { row, rank, about };
  });
  return {
    runs: ranked.map(({ row, rank, about }) => ({ ...about, rank, included: included.has(row.id) })),
    scores: ranked.flatMap(({ row, about }) =>
      row.scores.map(({ judgedShare, ...score }) => ({
        ...about,
        ...score,
        judged_share: judgedShare,
        interval: score.subset === 'all' ? intervalOf(ranking, row, score)?.interval : undefined,
      })),
    ),
    agreement: (ranking.layout.disputable ? (ranking.agreement ?? []) : [])
      .filter((row) => !row.judges && row.items > 0)
      .map(({ unit, measure, value, items }) => ({ task, unit, measure, value: value && rounded(value), items })),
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
