import { groupBy } from '../collections.js';
import type { Question } from '../model.js';
import { originsOf } from '../statistics/samples.js';
import { seededOrder } from '../seeded-order.js';

/**
 * The ids of the questions, in the order in which people judge them. Each draw is a question with its rewordings. Its
 * place depends on the seed and on its id alone, so adding or withdrawing a question leaves the others in order.
 * Give it no withdrawn question.
 */
export function drawsOf(questions: readonly Pick<Question, 'id' | 'rewordingOf'>[], seed: string): string[][] {
  const ids = questions.map(({ id }) => id);
  const families = [...groupBy(ids, originsOf(questions))];
  return seededOrder(families, seed, ([origin]) => origin).map(([, family]) => family);
}

/** How many draws come before the first that has an unsettled question. */
export function settledDraws(draws: readonly (readonly string[])[], unsettled: ReadonlySet<string>): number {
  const first = draws.findIndex((draw) => draw.some((id) => unsettled.has(id)));
  return first === -1 ? draws.length : first;
}
