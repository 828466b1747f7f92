// What a system is, and all that it is given.
import type { z } from 'zod';
import type { Localized } from '../evaluation/language.js';
import type { CorpusDocument, Question, RunResponse } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { Step } from '../evaluation/trace.js';
import type { ModelClient } from '../models/client.js';
import type { ModelRequest, Part } from '../models/requests.js';

/** All that a system knows of a question. A question that still has its key is not of this type. */
export interface AskedQuestion extends Pick<Question, 'id' | 'text' | 'type' | 'expectedCount'> {
  /** The further columns that teams get, such as `options`. */
  fields: Readonly<Record<string, string>>;
  answers?: never;
}

export interface SearchableCorpus {
  rank(query: string, limit: number): Promise<{ id: string; score: number }[]>;
  frequencies(terms: string[]): Promise<{ documentCount: number; frequencies: number[] }>;
  /** Those that exist, in any order. */
  documents(ids: string[]): Promise<Omit<CorpusDocument, 'extra'>[]>;
}

export interface Passage {
  document: string;
  title: string | null;
  /** As it stands in the document. */
  text: string;
  /** Higher is better. A softmax of the scores gives the passages' weights. */
  score: number;
}

/** Responses are ranked in their order. */
export type SystemResponse = Omit<RunResponse, 'question' | 'rank'>;

export interface Answer {
  /** None if the system found no answer: the trace then says why. */
  responses: SystemResponse[];
  /** The ids of the documents that it read. */
  evidence: string[];
  trace: Step[];
}

/** How a kind of task is put to a model, and how a reply becomes that kind's responses. */
export interface AnswerForm {
  /** What the answer must look like, in the task's language. It may name the task's labels. */
  instruction(question: AskedQuestion, hasPassages: boolean): string;
  /** The question as the model reads it, with its options. */
  show(question: AskedQuestion): string;
  /** Enough for an answer alone. */
  maxTokens(question: AskedQuestion): number;
  /** None if the text gives no answer. */
  read(text: string, question: AskedQuestion, passages: readonly Passage[]): SystemResponse[];
  /** What a question with no answer gets, where an empty answer would be read as NIL. Null gives it no line. */
  inPlaceOfEmpty?: string | null;
  /** Each response must cite a passage, even that of a system which read none. */
  citesPassages?: boolean;
  /** Its runs have the column `evidence`. */
  listsEvidence?: boolean;
}

export type Model = Pick<ModelClient, 'chat' | 'complete' | 'model' | 'endpoint'>;

export interface Context<Settings = unknown> {
  setup: TaskSetup;
  form: AnswerForm;
  settings: Settings;
  model: Model;
  /** It is empty in a task that has none. */
  corpus: SearchableCorpus;
  /** Best first: those retrieved, or those of the question's evidence condition. There may be none. */
  passages(question: AskedQuestion): Promise<Passage[]>;
  images(question: AskedQuestion): Promise<Part[]>;
}

/** `recall` is what the model knows or works out with no document. An `extract` is an answer cut from a passage. */
export type Output = 'short-answer' | 'long-answer' | 'recall' | 'story' | 'extract';

export interface Variant<Settings> {
  /** Ends the run's name. */
  suffix: string;
  difference: Localized;
  settings: Settings;
}

export interface System<Settings = unknown> {
  /** One sentence. */
  summary: Localized;
  /** It fits each kind of task that takes one of these. */
  gives: readonly Output[];
  /** What it takes of the documents: `context.passages`, or searches of its own in `context.corpus`. */
  reads: 'nothing' | 'passages' | 'corpus';
  /** A zod object that reads texts, as `--set` gives them, and has a default for each. */
  settings: z.ZodType<Settings> & Pick<z.ZodObject, 'shape'>;
  /** A second run to make beside the first, and to declare a variant of it. */
  variant?(questions: readonly AskedQuestion[], settings: Settings): Variant<Settings> | null;
  /**
   * For the estimate: the requests of one question, with none sent. Where they depend on replies, as many as there
   * could be, and of about the same size. A system that uses no model has no `plan`.
   */
  plan?(question: AskedQuestion, context: Context<Settings>): Promise<ModelRequest[]> | ModelRequest[];
  /**
   * Runs once, after the sending is confirmed, and may throw a `SystemRefusal`. What it gives answers several questions
   * at a time. The same replies must lead it to the same requests: that is how a run resumes from the cache.
   */
  start(context: Context<Settings>): Promise<Answerer> | Answerer;
}

export type Answerer = (question: AskedQuestion) => Promise<Answer>;

/** The system cannot run as it was asked to. */
export class SystemRefusal extends Error {
  override readonly name = 'SystemRefusal';

  constructor(readonly text: Localized) {
    super(text.en);
  }
}
