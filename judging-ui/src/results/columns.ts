import { hasTypes, hasUnits, repeatsStrictScore } from '../../../src/evaluation/result-layout';
import { isLenient, LENIENT_SUFFIX } from '../../../src/evaluation/scores';
import { isTagSubset } from '../../../src/evaluation/subsets';
import type { Schemas } from '../base/api/client';
import type { ResultsView } from './view';

export type Score = Schemas['Score'];
export type Bounds = Pick<Score, 'value' | 'upper'>;
export type Measure = Schemas['Measure'];
export type TaskResults = Schemas['TaskResults'];

export interface Column {
  key: string;
  unit: Schemas['ScoreUnit'];
  /** In its lenient form, if that was chosen and the unit has one. */
  measure: Measure;
  /** The name of its strict form. */
  strict: string;
  subset: string;
  /** Its task has one unit by nature, which then goes unsaid. */
  bare: boolean;
}

/** An estimate stands in for its score's range. */
export function shownBounds(score: Score): Score {
  const estimate = score.sampled?.estimate;
  return estimate === undefined ? score : { ...score, value: estimate, upper: estimate, provisional: false };
}

export const tagOf = (subset: string): string => subset.slice(0, subset.indexOf('='));

export const isOf =
  (column: Column) =>
  (one: { unit: string; measure: string }): boolean =>
    one.unit === column.unit && one.measure === column.measure.name;

export function scoreIn({ scores }: { scores: Score[] }, column: Column): Score | undefined {
  return scores.find((score) => score.subset === column.subset && isOf(column)(score));
}

function tagSubsetsOf({ runs, measures }: Scored): string[] {
  const main = new Set(measures.flatMap(({ name, role }) => (role === 'main' ? name : [])));
  const scores = runs.flatMap((run) => run.scores).filter(({ measure }) => main.has(measure));
  return [...new Set(scores.map(({ subset }) => subset))].filter(isTagSubset);
}

export const tagsOf = (task: Scored): string[] => [...new Set(tagSubsetsOf(task).map(tagOf))];

type Scored = Pick<TaskResults, 'units' | 'measures' | 'layout'> & { runs: { scores: Score[] }[] };
type Choice = Pick<ResultsView, 'breakdown' | 'lenient'> & { tag?: string };

function lenientForm({ measures, layout }: Scored, strict: Measure, unit: Column['unit']): Measure | undefined {
  const measure = strict.name + LENIENT_SUFFIX;
  return repeatsStrictScore(layout, { unit, measure }) ? undefined : measures.find(({ name }) => name === measure);
}

function subsetsOf(task: Scored, { role }: Measure, { breakdown, tag }: Choice): readonly string[] {
  if (breakdown === 'types') return role === 'main' ? task.layout.types : [];
  if (breakdown === 'tags') return role === 'main' ? tagSubsetsOf(task).filter((subset) => tagOf(subset) === tag) : [];
  return (role === 'other') === (breakdown === 'others') ? ['all'] : [];
}

/** Unit by unit, main measures first, without the columns that would be empty. */
export function columnsOf(task: Scored, choice: Choice): Column[] {
  const strictOnes = task.measures.filter(({ name }) => !isLenient(name));
  return task.units
    .flatMap((unit) =>
      strictOnes.flatMap((strict) =>
        subsetsOf(task, strict, choice).map((subset) => ({
          key: `${unit} ${strict.name} ${subset}`,
          unit,
          subset,
          strict: strict.name,
          bare: !hasUnits(task.layout),
          measure: (choice.lenient && lenientForm(task, strict, unit)) || strict,
        })),
      ),
    )
    .filter((column) => task.runs.some((run) => typeof scoreIn(run, column)?.value === 'number'));
}

export const firstOfEachUnit = (columns: Column[]): Column[] =>
  columns.filter((column) => columns.find(({ unit }) => unit === column.unit) === column);

/** Until details are asked for, a ranking shows its main measures, and on a phone the first of each unit. */
export function shownColumns(task: Scored, view: ResultsView, isPhone: boolean, tag = tagsOf(task)[0]): Column[] {
  const columns = columnsOf(task, { breakdown: breakdownFor(task, view.breakdown), lenient: view.lenient, tag });
  const main = columns.filter(({ measure, subset }) => measure.role === 'main' && subset === 'all');
  if (view.details || main.length === 0) return columns;
  return isPhone ? firstOfEachUnit(main) : main;
}

/** Those that have a score for each question, and with it an interval and tests. */
export function mainColumns(task: Scored, lenient: boolean): Column[] {
  return columnsOf(task, { breakdown: 'main', lenient }).filter(({ measure }) => measure.role === 'main');
}

/** A task without types shows its tags instead. One that has neither keeps its main measures. */
export function breakdownFor(task: Scored, wanted: ResultsView['breakdown']): ResultsView['breakdown'] {
  if (hasTypes(task.layout) || (wanted !== 'types' && wanted !== 'tags')) return wanted;
  return tagSubsetsOf(task).length > 0 ? 'tags' : 'main';
}
