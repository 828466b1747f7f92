import { csvFile, csvLine } from '../../evaluation/csv.js';
import { hasEstimates } from '../../evaluation/sampling/summary.js';
import type { RankedTask } from '../workbook/exported-results.js';
import { intervalOf, rankRuns } from '../workbook/series.js';

const HEADER = 'task,rank,team,run,standing,unit,measure,subset,value,upper,low,high,groups,questions,judged_share';
const ESTIMATE_FIELDS = ['estimate', 'low', 'high', 'questions'] as const;
const ESTIMATE_HEADER = ',estimate,estimate_low,estimate_high,sampled_questions';

/** Every score, one a line, for a program to read. */
export function scoresCsv(tasks: readonly RankedTask[]): string {
  const isSampled = tasks.some(hasEstimates);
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
          ...(isSampled ? ESTIMATE_FIELDS.map((field) => score.sampled?.[field] ?? null) : []),
        ]);
      }),
    ),
  );
  return csvFile([isSampled ? HEADER + ESTIMATE_HEADER : HEADER, ...lines]);
}
