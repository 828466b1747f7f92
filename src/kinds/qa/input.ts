import type { Judgment } from '../../evaluation/model.js';
import type { ScoringInput } from '../../evaluation/scores.js';

/** What the scorer of question answering reads. */
export type AnswersInput = ScoringInput<Judgment>;
