import { countEach } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { QUESTION_TYPES, type ScoreUnit } from '../../evaluation/model.js';
import { rankBy, STANDINGS } from '../../evaluation/ranking.js';
import { hasTypes, hasUnits, repeatsStrictScore } from '../../evaluation/result-layout.js';
import { ESTIMATE, notesOnSample } from '../../evaluation/sampling/summary.js';
import { figureOf, isLenient, MEASURE_ROLES, type MeasureInfo, merit, type Score } from '../../evaluation/scores.js';
import type { RunInterval } from '../../evaluation/statistics/significance.js';
import type { ExportedRun, ExportedTask, RankedTask } from './exported-results.js';
import { SUBSET_NAMES, TYPE_NAMES, UNIT_NAMES } from './wording.js';

/** What a column of scores is about. */
export interface Series {
  unit: ScoreUnit;
  measure: string;
}

type ScoredRun = Pick<ExportedRun, 'scores' | 'standing'>;
type Measured = Pick<ExportedTask, 'measures' | 'layout'>;

/** The main measures that together give each question one score. */
export function coveringMeasures(task: Measured): string[] {
  const own = task.measures.filter(
    ({ name, role, promoted, external }) => role === 'main' && !promoted && !external && !isLenient(name),
  );
  const main = own.map(({ name }) => name);
  return hasTypes(task.layout) ? main : main.slice(0, 1);
}

interface ScoredTask<Run> extends Pick<ExportedTask, 'measures'> {
  units: readonly ScoreUnit[];
  runs: readonly Run[];
}

export interface Ranked<Run = ExportedRun> {
  row: Run;
  rank: number | null;
}

export const isOf = (series: Series, other: Series): boolean =>
  series.unit === other.unit && series.measure === other.measure;

/** "MRR (answers)", "MRR, lenient (answers)", "MRR (passages), upper bound". */
export function headerOf(task: Measured, { unit, measure }: Series, language: Language, qualifier?: string): string {
  const ofUnit = hasUnits(task.layout) ? ` (${UNIT_NAMES[unit][language]})` : '';
  const title = task.measures.find(({ name }) => name === measure)?.title[language] ?? measure;
  return `${title}${ofUnit}${qualifier ? `, ${qualifier}` : ''}`;
}

export function subsetName(subset: string, language: Language): string {
  const type = QUESTION_TYPES.find((one) => one === subset);
  return (type ? TYPE_NAMES[type] : SUBSET_NAMES.get(subset))?.[language] ?? subset;
}

export function scoreOf({ scores }: ScoredRun, series: Series, subset = 'all'): Score | undefined {
  return scores.find((score) => isOf(score, series) && score.subset === subset);
}

export function isEstimated({ runs }: { runs: readonly ScoredRun[] }, series: Series): boolean {
  return runs.some((run) => scoreOf(run, series)?.sampled);
}

/** As `headerOf`, for a figure that is an estimate wherever there is one. */
export function figureHeaderOf(task: RankedTask, series: Series, language: Language): string {
  return headerOf(task, series, language, isEstimated(task, series) ? ESTIMATE[language] : undefined);
}

/** The method of a task that is judged on a sample, and why some measures have no estimate. */
export function sampleNotesOf(task: Measured & Pick<RankedTask, 'sample'>, language: Language): string[] {
  return task.sample ? notesOnSample(task.sample, (series) => headerOf(task, series, language), language) : [];
}

export function intervalOf({ significance }: RankedTask, run: ExportedRun, series: Series): RunInterval | undefined {
  return significance?.tables.find((table) => isOf(table, series))?.runs.find(({ id }) => id === run.id);
}

type Roles = readonly MeasureInfo['role'][];

/** Those of these roles in which some run has a score. */
function scoredSeries(task: ScoredTask<ScoredRun>, roles: Roles): Series[] {
  const scores = task.runs.flatMap((run) => run.scores).filter(({ value }) => value !== null);
  const scored = new Set(scores.map(({ unit, measure }) => `${unit} ${measure}`));
  return roles.flatMap((role) =>
    task.units.flatMap((unit) =>
      task.measures
        .filter((info) => info.role === role && scored.has(`${unit} ${info.name}`))
        .map(({ name }) => ({ unit, measure: name })),
    ),
  );
}

/** Those that have something to show, strict ones first. */
export function seriesOf(task: ScoredTask<ScoredRun> & Measured, roles: Roles = MEASURE_ROLES): Series[] {
  return scoredSeries(task, roles)
    .filter((series) => !repeatsStrictScore(task.layout, series))
    .sort((a, b) => Number(isLenient(a.measure)) - Number(isLenient(b.measure)));
}

/** The first of them ranks the runs. */
export function officialSeries(task: ScoredTask<ScoredRun>): Series[] {
  return scoredSeries(task, ['main']).filter(({ measure }) => !isLenient(measure));
}

/** What `rankBy` takes, to rank runs in one series. */
export function meritIn(
  { measures }: Pick<ExportedTask, 'measures'>,
  series?: Series,
): (run: ScoredRun) => number | null {
  const info = measures.find(({ name }) => name === series?.measure);
  return (run) => merit(info, series && figureOf(scoreOf(run, series)));
}

/** The official runs by the first main measure, then the others, without a rank. */
export function rankRuns<Run extends ScoredRun>(task: ScoredTask<Run>): Ranked<Run>[] {
  const [lead] = officialSeries(task);
  return STANDINGS.flatMap((standing) =>
    rankBy(
      task.runs.filter((run) => (run.standing ?? 'official') === standing),
      meritIn(task, lead),
    ).map(({ row, rank }) => ({ row, rank: standing === 'official' ? rank : null })),
  );
}

type NamedRun = Pick<ExportedRun, 'id' | 'name' | 'team'>;

/** A sheet asks for a label many times in each row. */
const labelsByRuns = new WeakMap<readonly NamedRun[], Map<string, string>>();

function labelsOf(runs: readonly NamedRun[]): Map<string, string> {
  const uses = countEach(runs.map(({ name }) => name));
  return new Map(runs.map(({ id, name, team }) => [id, uses.get(name) === 1 ? name : `${name} (${team})`]));
}

/** A run's name, with its team's if another run has the same. */
export function runLabel({ runs }: { runs: readonly NamedRun[] }, id: string): string {
  const labels = labelsByRuns.get(runs) ?? labelsOf(runs);
  labelsByRuns.set(runs, labels);
  return labels.get(id) ?? id;
}
