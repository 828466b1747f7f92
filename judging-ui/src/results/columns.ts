import { LENIENT_SUFFIX, type Measure, MEASURES } from '../../../src/evaluation/measures/index';
import { TIE_TOLERANCE } from '../../../src/evaluation/ranking';
import type { Schemas } from '../api/client';
import type { Breakdown } from './view';

export type Score = Schemas['Score'];
export type Bounds = Pick<Score, 'value' | 'upper'>;

export interface Column {
  key: string;
  unit: Schemas['Unit'];
  measure: Measure;
  subset: 'all' | Schemas['QuestionType'];
}

export const isRange = ({ value, upper }: Bounds): boolean =>
  value !== null && upper !== null && upper - value > TIE_TOLERANCE;

export const nameOf = (measure: Measure, lenient: boolean): string =>
  lenient && measure.hasLenientForm ? measure.name + LENIENT_SUFFIX : measure.name;

export function scoreIn({ scores }: { scores: Score[] }, column: Column, lenient: boolean): Score | undefined {
  const name = nameOf(column.measure, lenient);
  return scores.find(
    ({ unit, measure, subset }) => unit === column.unit && measure === name && subset === column.subset,
  );
}

const isHeadline = ({ main, name }: Measure): boolean => main || name === 'accuracy';

function subsetsOf(measure: Measure, breakdown: Breakdown): readonly Column['subset'][] {
  if (breakdown === 'types') return measure.main ? measure.types : [];
  return isHeadline(measure) === (breakdown === 'main') ? ['all'] : [];
}

/** Unit by unit, main measures first, without the columns that would be empty. */
export function columnsOf({ units, runs }: Schemas['TaskResults'], breakdown: Breakdown): Column[] {
  return units
    .flatMap((unit) =>
      MEASURES.flatMap((measure) =>
        subsetsOf(measure, breakdown).map((subset) => ({
          key: `${unit} ${measure.name} ${subset}`,
          unit,
          measure,
          subset,
        })),
      ),
    )
    .filter((column) => runs.some((run) => typeof scoreIn(run, column, false)?.value === 'number'));
}
