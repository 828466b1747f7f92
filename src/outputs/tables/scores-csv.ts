import { csvFile, csvLine } from '../../evaluation/csv.js';
import type { RankedTask } from '../workbook/exported-results.js';
import { intervalOf, rankRuns } from '../workbook/series.js';

const HEADER = 'task,rank,team,run,standing,unit,measure,subset,value,upper,low,high,groups,questions,judged_share';

/** Every score, one a line, for a program to read. */
export function scoresCsv(tasks: readonly RankedTask[]): string {
  const lines = tasks.flatMap((task) =>
    rankRuns(task).flatMap(({ row: run, rank }) =>
      run.scores.map((score) => {
        const { unit, measure, subset, value, upper, questions, judgedShare } = score;
        const { interval, groups = [] } = (subset === 'all' && intervalOf(task, run, score)) || {};
        return csvLine([
          task.id,
          rank,
          run.team,
          run.name,
          run.standing ?? 'official',
          unit,
          measure,
          subset,
          value,
          upper,
          ...(interval ?? [null, null]),
          groups.join(' ') || null,
          questions,
          judgedShare,
        ]);
      }),
    ),
  );
  return csvFile([HEADER, ...lines]);
}
