import { memoizeWeakly, sum } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { digestOf, type GradedItem } from '../graded/item.js';
import type { Part } from '../graded/rules.js';
import { type Criterion, scaleOf } from './criteria.js';
import { criteriaIn } from './settings.js';

export const BETWEEN_NUMBERS = '|';

/** Such as `1|2|3`. A 3 out of 3 is not a 3 out of 5, so with other numbers it is another item. */
export const numbersOf = ({ options }: Criterion): string => options.map(({ number }) => number).join(BETWEEN_NUMBERS);

const scalesOf = memoizeWeakly((criteria: Criterion[]) => criteria.map(scaleOf));
export const scalesIn = (rules: TaskRules): Scale[] => scalesOf(criteriaIn(rules));

export function ratingItem(question: string, answer: string, criterion: string, numbers: string): GradedItem {
  return { question, scale: criterion, answer, document: null, part: criterion, wording: numbers };
}

export function partsOf({ answer }: RunResponse, question: Question, { rules }: TaskSetup): Part[] {
  if (answer === null) return [];
  const digest = digestOf(answer);
  return criteriaIn(rules).map((criterion) => ({
    id: criterion.name,
    item: ratingItem(question.id, digest, criterion.name, numbersOf(criterion)),
    statement: null,
  }));
}

export function isFormer({ scale, wording }: GradedItem, rules: TaskRules): boolean {
  return !criteriaIn(rules).some((criterion) => criterion.name === scale && numbersOf(criterion) === wording);
}

/** The judges' mean, unless they are more steps apart than the criterion tolerates. */
export function resolve(grades: readonly string[], scale: Scale, rules: TaskRules): string | null {
  const tolerance = criteriaIn(rules).find(({ name }) => name === scale.id)?.tolerance ?? 0;
  const steps = grades.map((grade) => scale.categories.findIndex(({ value }) => value === grade));
  if (Math.max(...steps) - Math.min(...steps) > tolerance) return null;
  // Hundredths are whole, so the judges' order changes no digit.
  return String(sum(grades, (grade) => Math.round(100 * Number(grade))) / (100 * grades.length));
}
