import type { Nugget, Question } from './model.js';

/** In characters. */
export const MAX_NUGGET_LENGTH = 1000;

/** A question without nuggets has no such field. */
export function withNuggets(question: Question, nuggets: readonly Nugget[] | null | undefined): Question {
  const copy = { ...question };
  if (nuggets?.length) copy.nuggets = [...nuggets];
  else delete copy.nuggets;
  return copy;
}

/** For questions from a source that says nothing of nuggets: each gets those of the stored one that has its id. */
export function keepingNuggets(questions: readonly Question[], stored: readonly Question[]): Question[] {
  const byId = new Map(stored.map(({ id, nuggets }) => [id, nuggets]));
  return questions.map((question) => withNuggets(question, byId.get(question.id)));
}

/** The id of a nugget that is written in the browser. */
export const numberedId = (number: number): string => `n${number}`;

/** Among the ids that are written as `numberedId` does; 0 if there is none. */
export function highestNumber(nuggets: readonly Nugget[] = []): number {
  return Math.max(0, ...nuggets.map(({ id }) => Number(/^n(\d{1,9})$/.exec(id)?.[1] ?? 0)));
}
