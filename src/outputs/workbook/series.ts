import { groupBy } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { QUESTION_TYPES, type Unit } from '../../evaluation/model.js';
import { rankBy, STANDINGS } from '../../evaluation/ranking.js';
import { isLenient, MEASURE_ROLES, type MeasureInfo, repeatsStrictScore, type Score } from '../../evaluation/scores.js';
import type { RunInterval } from '../../evaluation/statistics/significance.js';
import type { ExportedRun, ExportedTask } from './report.js';
import { SUBSET_NAMES, TYPE_NAMES, UNIT_NAMES } from './wording.js';

/** What a column of scores is about. */
export interface Series {
  unit: Unit;
  measure: string;
}

type ScoredRun = Pick<ExportedRun, 'scores' | 'standing'>;
type Measured = Pick<ExportedTask, 'measures' | 'judging'>;

export const hasLabels = ({ judging = 'labels' }: Pick<ExportedTask, 'judging'>): boolean => judging === 'labels';

/** Those that give each question one score: MRR and NIAP share the questions, where another kind's main measures each cover all. */
export function coveringMeasures(task: Measured): string[] {
  const main = task.measures.flatMap(({ name, role }) => (role === 'main' && !isLenient(name) ? name : []));
  return hasLabels(task) ? main : main.slice(0, 1);
}

interface ScoredTask<Run> extends Measured {
  units: readonly Unit[];
  runs: readonly Run[];
}

export interface Ranked<Run = ExportedRun> {
  row: Run;
  rank: number | null;
}

export const isOf = (series: Series, other: Series): boolean =>
  series.unit === other.unit && series.measure === other.measure;

export function titleOf({ measures }: Measured, measure: string, language: Language): string {
  return measures.find(({ name }) => name === measure)?.title[language] ?? measure;
}

/** "MRR (answers)", "MRR, lenient (answers)", "MRR (passages), upper bound". */
export function headerOf(task: Measured, { unit, measure }: Series, language: Language, qualifier?: string): string {
  const ofUnit = hasLabels(task) ? ` (${UNIT_NAMES[unit][language]})` : '';
  return `${titleOf(task, measure, language)}${ofUnit}${qualifier ? `, ${qualifier}` : ''}`;
}

export function subsetName(subset: string, language: Language): string {
  const type = QUESTION_TYPES.find((one) => one === subset);
  return (type ? TYPE_NAMES[type] : SUBSET_NAMES.get(subset))?.[language] ?? subset;
}

export function scoreOf({ scores }: ScoredRun, series: Series, subset = 'all'): Score | undefined {
  return scores.find((score) => isOf(score, series) && score.subset === subset);
}

export function intervalOf({ significance }: ExportedTask, run: ExportedRun, series: Series): RunInterval | undefined {
  return significance?.tables.find((table) => isOf(table, series))?.runs.find(({ id }) => id === run.id);
}

/** Those of these roles in which some run has a score, strict ones first. The first main one ranks the runs. */
export function seriesOf(task: ScoredTask<ScoredRun>, roles: readonly MeasureInfo['role'][] = MEASURE_ROLES): Series[] {
  const scored = groupBy(
    task.runs.flatMap(({ scores }) => scores).filter((score) => score.value !== null && !repeatsStrictScore(score)),
    ({ unit, measure }) => `${unit} ${measure}`,
  );
  return [false, true].flatMap((lenient) =>
    roles.flatMap((role) =>
      task.units.flatMap((unit) =>
        task.measures
          .filter(
            (info) => info.role === role && isLenient(info.name) === lenient && scored.has(`${unit} ${info.name}`),
          )
          .map(({ name }) => ({ unit, measure: name })),
      ),
    ),
  );
}

export function officialSeries(task: ScoredTask<ScoredRun>): Series[] {
  return seriesOf(task, ['main']).filter(({ measure }) => !isLenient(measure));
}

/** The official runs by the first main measure, then the others, without a rank. */
export function rankRuns<Run extends ScoredRun>(task: ScoredTask<Run>): Ranked<Run>[] {
  const [lead] = officialSeries(task);
  return STANDINGS.flatMap((standing) =>
    rankBy(
      task.runs.filter((run) => (run.standing ?? 'official') === standing),
      (run) => (lead && scoreOf(run, lead)?.value) ?? null,
    ).map(({ row, rank }) => ({ row, rank: standing === 'official' ? rank : null })),
  );
}

/** A run's name, with its team's if another run has the same. */
export function runLabel({ runs }: { runs: readonly Pick<ExportedRun, 'id' | 'name' | 'team'>[] }, id: string): string {
  const run = runs.find((one) => one.id === id);
  const isShared = runs.some((other) => other !== run && other.name === run?.name);
  return isShared ? `${run?.name} (${run?.team})` : (run?.name ?? id);
}
