import { groupBy } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { describeMeasure, LENIENT_SUFFIX, measureNamed } from '../../evaluation/measures/index.js';
import { QUESTION_TYPES, type Unit } from '../../evaluation/model.js';
import { rankBy, TIE_TOLERANCE } from '../../evaluation/ranking.js';
import type { Score } from '../../evaluation/scores.js';
import type { RunReport } from './report.js';
import { TYPE_NAMES, UNIT_NAMES, WORDS } from './wording.js';
import type { Cell, Column } from './write-sheets.js';

/** What a column of scores is about. */
export interface Series {
  unit: Unit;
  measure: string;
  subset: string;
}

type Bounds = Pick<Score, 'value' | 'upper'>;

/** A column that knows how to fill itself from a row. */
export interface ColumnOf<Row> extends Column {
  cell(row: Row): Cell;
}

export const SCORE_STYLE = { width: 16, format: '0.0000' } as const;

export function isOpen({ value, upper }: Bounds): boolean {
  return value !== null && upper !== null && upper - value > TIE_TOLERANCE;
}

export function seriesKey({ unit, measure, subset }: Series): string {
  return `${unit} ${measure} ${subset}`;
}

/** "MRR (answers)", "MRR, lenient (answers)", "MRR (passages, factual), upper bound". */
export function headerOf({ unit, measure, subset }: Series, language: Language, qualifier?: string): string {
  const type = QUESTION_TYPES.find((one) => one === subset);
  const scope = [UNIT_NAMES[unit][language], ...(subset === 'all' ? [] : [type ? TYPE_NAMES[type][language] : subset])];
  return `${describeMeasure(measure).title[language]} (${scope.join(', ')})${qualifier ? `, ${qualifier}` : ''}`;
}

/** A passage's lenient score is its strict score. */
export function repeatsStrictScore({ unit, measure }: Pick<Series, 'unit' | 'measure'>): boolean {
  return unit === 'passage' && measure.endsWith(LENIENT_SUFFIX);
}

function isDiagnostic(name: string): boolean {
  const measure = measureNamed(name);
  return !measure?.main && measure?.name !== 'accuracy';
}

/** The main measures, then accuracy, their lenient forms, their breakdowns, and last the diagnostic measures. */
function prominence({ measure, subset }: Series): number {
  const lenient = measure.endsWith(LENIENT_SUFFIX);
  if (isDiagnostic(measure)) return lenient ? 6 : 5;
  if (subset !== 'all') return 4;
  return (lenient ? 2 : 0) + Number(!measureNamed(measure)?.main);
}

export function inReadingOrder<T extends Series>(series: readonly T[], units: readonly Unit[]): T[] {
  return series.toSorted((a, b) => prominence(a) - prominence(b) || units.indexOf(a.unit) - units.indexOf(b.unit));
}

type ScoredRun = Pick<RunReport, 'scores' | 'standing'>;

interface ScoredTask<Run> {
  units: readonly Unit[];
  runs: readonly Run[];
}

export function scoreOf({ scores }: ScoredRun, { unit, measure, subset }: Series): Score | undefined {
  return scores.find((score) => score.unit === unit && score.measure === measure && score.subset === subset);
}

/** The official runs by their first column, then the baselines, the unofficial and the disqualified ones, without a rank. */
export function rankRuns<Run extends ScoredRun>(task: ScoredTask<Run>): { row: Run; rank: number | null }[] {
  const [lead] = rankingSeries(task);
  return (['official', 'baseline', 'unofficial', 'disqualified'] as const).flatMap((standing) =>
    rankBy(
      task.runs.filter((run) => (run.standing ?? 'official') === standing),
      (run) => (lead && scoreOf(run, lead)?.value) ?? null,
    ).map(({ row, rank }) => ({ row, rank: standing === 'official' ? rank : null })),
  );
}

/** The columns of a ranking, without those that would be empty or would repeat another. The first one ranks. */
export function rankingSeries(task: ScoredTask<ScoredRun>): Series[] {
  const bySeries = groupBy(
    task.runs.flatMap((run) => run.scores),
    seriesKey,
  );
  const isWorthAColumn = (score: Score): boolean => {
    if (repeatsStrictScore(score)) return false;
    if (bySeries.get(seriesKey(score))?.every(({ value }) => value === null)) return false;
    if (score.subset === 'all') return true;
    // Breaking every measure down would double the width of the sheet.
    if (isDiagnostic(score.measure) || score.measure.endsWith(LENIENT_SUFFIX)) return false;
    const whole = bySeries.get(seriesKey({ ...score, subset: 'all' }))?.[0];
    return score.questions !== whole?.questions;
  };
  const series = [...bySeries.values()].flatMap((scores) => scores.slice(0, 1)).filter(isWorthAColumn);
  return inReadingOrder(series, task.units);
}

/** A score's column, followed by its upper bound's if one of its ranges is open. */
export function boundColumns<Row>(
  series: Series,
  open: boolean,
  language: Language,
  boundsOf: (row: Row) => Bounds | undefined,
): ColumnOf<Row>[] {
  const column = (bound: keyof Bounds, qualifier?: string): ColumnOf<Row> => ({
    ...SCORE_STYLE,
    header: headerOf(series, language, qualifier),
    cell(row) {
      const bounds = boundsOf(row);
      return bounds ? (bounds[bound] ?? WORDS.notAvailable[language]) : null;
    },
  });
  return open ? [column('value'), column('upper', WORDS.upperBound[language])] : [column('value')];
}

/** Wide enough for the texts, within reason. */
export function widthFor(texts: readonly (string | null)[]): number {
  const longest = texts.reduce((length, text) => Math.max(length, text?.length ?? 0), 0);
  return Math.min(40, Math.max(12, longest + 2));
}
