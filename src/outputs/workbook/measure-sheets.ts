import { sum } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { isLenient, type Score } from '../../evaluation/scores.js';
import { isTagSubset } from '../../evaluation/subsets.js';
import { bodyOf, Columns, type WorksheetBody, widthFor } from './columns.js';
import type { ExportedRun, ExportedTask } from './exported-results.js';
import { coveringMeasures, headerOf, intervalOf, rankRuns, scoreOf, seriesOf, subsetName } from './series.js';
import { WORDS } from './wording.js';

/** One row for each run in each type of question, then in each value of a tag. */
export function breakdownSheet(task: ExportedTask, language: Language): WorksheetBody | null {
  const series = seriesOf(task, ['main', 'headline']).filter(({ measure }) => !isLenient(measure));
  const runs = rankRuns(task).map(({ row }) => row);
  const shown = runs
    .flatMap(({ scores }) => scores)
    .filter(({ measure }) => series.some((one) => one.measure === measure));
  const subsets = [...new Set(shown.map(({ subset }) => subset))]
    .filter((subset) => subset !== 'all')
    .sort((a, b) => Number(isTagSubset(a)) - Number(isTagSubset(b)));
  if (subsets.length === 0) return null;

  const rows = subsets.flatMap((subset) => runs.map((run) => ({ subset, run })));
  const make = new Columns<(typeof rows)[number]>(language);
  const width = widthFor(subsets.map((subset) => subsetName(subset, language)));
  const heading = [
    make.text('subset', Math.max(16, width), ({ subset }) => subsetName(subset, language)),
    ...make.run(task, ({ run }) => run),
  ];
  const covering = coveringMeasures(task);
  const sizeOf = ({ run, subset }: (typeof rows)[number]): number =>
    sum(run.scores, (one) =>
      one.subset === subset && one.unit === series[0]?.unit && covering.includes(one.measure) ? one.questions : 0,
    );
  const scores = series.flatMap((one) => {
    const boundsOf = ({ run, subset }: (typeof rows)[number]): Score | undefined => scoreOf(run, one, subset);
    return make.bounds(headerOf(task, one, language), rows.map(boundsOf), boundsOf);
  });
  const columns = [...heading, make.count('questions', sizeOf), ...scores];
  const { reference } = task.layout;
  if (reference) {
    const { title, value } = reference;
    columns.push(make.headed(title[language], ({ subset }) => (subset === reference.subset ? value : undefined)));
  }
  return bodyOf(columns, rows, heading.length);
}

/** Every measure over all the questions, with its interval where it has one. */
export function measuresSheet(task: ExportedTask, language: Language): WorksheetBody | null {
  const runs = rankRuns(task);
  const rows = seriesOf(task).flatMap((series) =>
    runs.flatMap(({ row: run }) => {
      const score = scoreOf(run, series);
      return score ? { run, score } : [];
    }),
  );
  const make = new Columns<{ run: ExportedRun; score: Score }>(language);
  const heading = [make.series(task, ({ score }) => score), ...make.run(task, ({ run }) => run)];
  const all = rows.map(({ score }) => score);
  const columns = [
    ...heading,
    ...make.bounds(WORDS.score[language], all, ({ score }) => score),
    ...make.interval(({ run, score }) => intervalOf(task, run, score)?.interval),
    make.text('groups', 12, ({ run, score }) => intervalOf(task, run, score)?.groups.join(' ') || null),
    make.count('questions', ({ score }) => score.questions),
    make.figure('judged', ({ score }) => score.judgedShare ?? undefined, '0.0%'),
  ];
  return rows.length === 0 ? null : bodyOf(columns, rows, heading.length);
}
