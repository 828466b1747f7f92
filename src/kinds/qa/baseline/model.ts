import type { CorpusDocument, Question, QuestionType } from '../../../evaluation/model.js';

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

export interface SearchableCorpus {
  rank(query: string, limit: number): Promise<{ id: string; score: number }[]>;
  frequencies(terms: string[]): Promise<{ documentCount: number; frequencies: number[] }>;
  documents(ids: string[]): Promise<Omit<CorpusDocument, 'extra'>[]>;
}

/** Each keyword's stem, with its share of the question. The shares add up to 1. */
export type Weights = ReadonlyMap<string, number>;
