import type { Question, QuestionType } from '../../../evaluation/model.js';

export type { SearchableCorpus } from '../../../systems/system.js';

/** All that the baseline knows of a question: no answer key, no source and no tags. */
export type AskedQuestion = Pick<Question, 'id' | 'text' | 'type' | 'expectedCount'>;

export function asked(questions: readonly Question[]): AskedQuestion[] {
  return questions
    .filter(({ withdrawn }) => withdrawn === null)
    .map(({ id, text, type, expectedCount }) => ({ id, text, type, expectedCount }));
}

export const ANSWER_KINDS = ['person', 'place', 'name', 'year', 'date', 'number', 'reason', 'phrase'] as const;
export type AnswerKind = (typeof ANSWER_KINDS)[number];

export interface Analysis {
  question: string;
  type: QuestionType;
  kind: AnswerKind;
  keywords: string[];
}

export interface Passage {
  question: string;
  document: string;
  passage: string;
  /** From 0 to 1. */
  score: number;
}

/** Each keyword's stem, with its share of the question. The shares add up to 1. */
export type Weights = ReadonlyMap<string, number>;
