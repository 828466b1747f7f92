import { textKey } from '../../evaluation/keys.js';
import { TABLE_PROBLEMS } from '../../formats/messages/table.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { GradedItem } from '../graded/item.js';
import { answerIn } from '../graded/read-grades.js';
import type { GradeTable, RowContext } from '../graded/rules.js';
import { type Criterion, MOST_OPTIONS } from './criteria.js';
import { BETWEEN_NUMBERS, isFormer, numbersOf, ratingItem } from './items.js';
import { RATING_PROBLEMS } from './messages.js';
import { criteriaIn } from './settings.js';

/** Null unless they are written as Palmares writes them. */
export function numbersIn(text: string): number[] | null {
  const numbers = text.split(BETWEEN_NUMBERS, MOST_OPTIONS).map(Number);
  const rises = numbers.every((number, at) => Number.isFinite(number) && number > (numbers[at - 1] ?? -Infinity));
  return numbers.length > 1 && rises && numbers.join(BETWEEN_NUMBERS) === text ? numbers : null;
}

/** With one criterion, a row need not name it. */
export function criterionIn(row: Row, criteria: readonly Criterion[]): Criterion | null {
  const name = row.id('criterion');
  if (name === null) {
    const only = criteria.length === 1 ? criteria[0] : undefined;
    return only ?? row.report(TABLE_PROBLEMS['missing-value']('criterion'), 'criterion');
  }
  const names = criteria.map((one) => one.name);
  const found = criteria[names.indexOf(name)] ?? criteria.find((one) => textKey(one.name) === textKey(name));
  return found ?? row.report(RATING_PROBLEMS['criterion-not-rated'](name, names), 'criterion');
}

/** With its scale's numbers, a row says what was rated, even if the task has other criteria now. */
function itemIn(row: Row, context: RowContext): GradedItem | null {
  const { question, setup } = context;
  const answer = answerIn(row, context);
  const numbers = row.text('scale_numbers');
  if (answer === null) return null;
  if (numbers === null) {
    const criterion = criterionIn(row, criteriaIn(setup.rules));
    return criterion && ratingItem(question.id, answer, criterion.name, numbersOf(criterion));
  }
  if (!numbersIn(numbers)) return row.report(RATING_PROBLEMS['invalid-scale-numbers'](numbers), 'scale_numbers');
  const name = row.requiredId('criterion');
  return name === null ? null : ratingItem(question.id, answer, name, numbers);
}

export const JUDGMENTS: GradeTable = {
  columns: ['question', 'run', 'criterion', 'judge', 'label'],
  ownColumns: ['criterion', 'scale_numbers', 'answer_digest'],
  synonyms: vocabulary({ criterion: 'critère, criteria, aspect, dimension', label: 'rating, score', judge: 'rater' }),
  standsAlone: (row) => row.text('answer_digest') !== null,
  itemsIn: (row, context) => [itemIn(row, context) ?? []].flat(),
  isFormer,
  cellsOf: ({ scale, answer, wording }) => ({ criterion: scale, scale_numbers: wording, answer_digest: answer }),
};
