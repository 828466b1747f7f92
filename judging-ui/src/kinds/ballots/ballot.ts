import { CATEGORY_SEPARATOR, type Scale } from '../../../../src/evaluation/judging';
import type { Schemas } from '../../base/api/schemas';
import type { Note, ViewItem } from '../../judging/logic/question-view';

/** What is shown of a ballot. */
export type Ballot = Pick<Schemas['BallotJudgeItem'], 'facts' | 'texts' | 'fields'>;
export type Field = Ballot['fields'][number];

export interface Vote extends Note {
  answers: NonNullable<Schemas['BallotJudgeItem']['mine']>['answers'];
}

export type BallotItem = ViewItem<Vote> & Ballot & { standing?: string | null };

/** By field. */
export type Choices = Record<string, string[]>;

export const choicesIn = (vote: Vote | null): Choices =>
  Object.fromEntries(vote?.answers.map(({ field, choices }) => [field, choices]) ?? []);

/** In the form's order. A choice that the form no longer offers is left out. */
export const answersTo = (fields: readonly Field[], choices: Choices): Vote['answers'] =>
  fields.map(({ key, options }) => ({
    field: key,
    choices: options.map(({ value }) => value).filter((value) => choices[key]?.includes(value)),
  }));

export const scalesOf = ({ fields }: Pick<Ballot, 'fields'>): Scale[] =>
  fields
    .filter(({ multiple }) => !multiple)
    .map(({ key, title, options }) => ({ id: key, title, categories: options }));

export const labelOf = (vote: Vote, scales: readonly Scale[]): string =>
  scales.map(({ id }) => choicesIn(vote)[id]?.[0] ?? '').join(CATEGORY_SEPARATOR);
