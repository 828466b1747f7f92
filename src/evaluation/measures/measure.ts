import type { Attempt } from '../attempt.js';
import type { Localized } from '../language.js';
import type { QuestionType } from '../model.js';

export const SINGLE_ANSWER_TYPES: readonly QuestionType[] = ['factual', 'definition', 'yesno'];

/** A run's score is the sum of `earned` over the questions of `types`, divided by the sum of `outOf`. */
export interface Measure {
  name: string;
  title: Localized;
  definition: Localized;
  types: readonly QuestionType[];
  /** A main measure ranks the runs, and is also given question by question. */
  main: boolean;
  /** False when the credited labels make no difference to it. */
  hasLenientForm: boolean;
  earned: (attempt: Attempt) => number;
  /** Without it, every question weighs 1 and the score is a mean. */
  outOf?: (attempt: Attempt) => number;
}
