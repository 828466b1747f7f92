export const QUESTION_TYPES = ['factual', 'list', 'definition', 'yesno'] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

export const UNITS = ['answer', 'passage'] as const;
export type Unit = (typeof UNITS)[number];

export const LABELS = ['correct', 'incorrect', 'inexact', 'unsupported'] as const;
export type Label = (typeof LABELS)[number];

/** In a question's known answers, or in a run: the corpus holds no answer. */
export const NIL = 'NIL';

/** The answer that a question was written from, as it stands in a document. */
export interface QuestionSource {
  document: string;
  answer: string;
  /** How many characters (code points) of the document's text come before it. */
  start: number;
}

export interface Question {
  id: string;
  text: string;
  type: QuestionType;
  expectedCount: number | null;
  /** The answer key; it may hold `NIL`. */
  answers: string[];
  /** Part of the key. */
  source?: QuestionSource;
  rewordingOf: string | null;
  /** The reason why the question counts nowhere. */
  withdrawn: string | null;
  tags: Record<string, string>;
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

/** What gets judged, once, however many runs gave it. The parts that do not identify it are null. */
export interface Item {
  question: string;
  unit: Unit;
  document: string | null;
  answer: string | null;
  passage: string | null;
}

/** `verdict` is a final label that came with no judge's name. */
export const JUDGMENT_ROLES = ['judge', 'adjudicator', 'verdict'] as const;
export type JudgmentRole = (typeof JUDGMENT_ROLES)[number];

/** Lists of judgments are oldest first: a later one by the same judge in the same role replaces an earlier one. */
export interface Judgment {
  item: Item;
  judge: string | null;
  role: JudgmentRole;
  label: Label;
  class: string | null;
  /** The class in which an adjudicator put or left its item, seeing the other classes. It outweighs `class`. */
  placedIn?: string | null;
  /** Its place in the order of arrival, where a list of judgments is in another order. */
  serial?: number;
  /** The judge is unsure: the item goes to the adjudicator even if the labels agree. */
  referred?: boolean;
  /** A judge's remark, or an adjudicator's reason. */
  comment?: string | null;
  /** Only runs that came after the campaign gave its item, so it counts for no other run. */
  later?: boolean;
}
