export const QUESTION_TYPES = ['factual', 'list', 'definition', 'yesno'] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

export const UNITS = ['answer', 'passage'] as const;
export type Unit = (typeof UNITS)[number];

/** What a score is about: a part of an answer, or a ranked document. */
export const SCORE_UNITS = [...UNITS, 'document'] as const;
export type ScoreUnit = (typeof SCORE_UNITS)[number];

export const LABELS = ['correct', 'incorrect', 'inexact', 'unsupported'] as const;
export type Label = (typeof LABELS)[number];

/** In a question's known answers, or in a run: the corpus holds no answer. */
export const NIL = 'NIL';

/** The tag that holds the id of a SQuAD question's paragraph, as the corpus read from the same file has it. */
export const SOURCE_TAG = 'source';

/** The answer that a question was written from, as it stands in a document. */
export interface QuestionSource {
  document: string;
  answer: string;
  /** How many characters (code points) of the document's text come before it. */
  start: number;
}

export const IMPORTANCES = ['vital', 'okay'] as const;

/** A fact that a good long answer holds. */
export interface Nugget {
  id: string;
  text: string;
  importance: (typeof IMPORTANCES)[number];
  /** From 0 to 1. */
  weight?: number;
}

export interface Question {
  id: string;
  text: string;
  type: QuestionType;
  expectedCount: number | null;
  /** The answer key; it may hold `NIL`. */
  answers: string[];
  /** The same answers, grouped by the thing that they name. Only a list whose key has synonyms has it. */
  answerGroups?: string[][];
  /** Part of the key. */
  source?: QuestionSource;
  /** Part of the key. Never empty. */
  nuggets?: Nugget[];
  rewordingOf: string | null;
  /** The reason why the question counts nowhere. */
  withdrawn: string | null;
  tags: Record<string, string>;
}

/** For a question of which only the id is known. */
export function blankQuestion(id: string): Question {
  return {
    id,
    text: id,
    type: 'factual',
    expectedCount: null,
    answers: [],
    rewordingOf: null,
    withdrawn: null,
    tags: {},
  };
}

export interface CorpusDocument {
  id: string;
  title: string | null;
  text: string;
  /** The source's other fields, kept as they came. */
  extra: Record<string, unknown>;
}

/** One ranked line of a run. A NIL response has no document, answer or passage. */
export interface RunResponse {
  question: string;
  rank: number;
  nil: boolean;
  document: string | null;
  answer: string | null;
  passage: string | null;
  score: number | null;
  /** The further columns of its kind, such as a reasoning trace. */
  extras?: Record<string, string> | null;
}
