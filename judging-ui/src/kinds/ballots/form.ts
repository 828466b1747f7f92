import type { ItemForm } from '../item-form';
import { type Ballot, labelOf, scalesOf } from './ballot';
import { BallotForm } from './BallotForm';
import { BallotExercise } from './BallotExercise';
import { BallotReview } from './BallotReview';
import { Contested, Evidence, Excerpt, KeyHelp, VoteLabel } from './parts';

const startOf = ({ body }: { body: string }): string => (body.length > 40 ? `${body.slice(0, 40)}…` : body);

/** A form to fill in about one response, or about several. */
export const ballotForm: ItemForm = {
  blank: { answers: null },
  // A ballot can take minutes to read, during which other judges need work.
  questionsAhead: 2,
  QuestionForm: BallotForm,
  KeyHelp,
  Review: BallotReview,
  Exercise: BallotExercise,
  Evidence,
  Excerpt,
  Contested,
  Label: VoteLabel,
  summaryOf: ({ facts, texts }: Ballot) => [...facts, ...texts].map(startOf).join(' · '),
  scalesOf,
  labelOf,
};
