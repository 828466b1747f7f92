import type { Step } from '../evaluation/trace.js';
import type { Answer, AskedQuestion, Context, Passage } from './system.js';

export interface Outcome {
  /** The model's answer, without its reasoning. Null if it gave none. */
  text: string | null;
  /** Those that it read, best first. */
  passages?: readonly Passage[];
  trace: Step[];
}

/** Turns a model's answer into the responses of the task's kind. */
export async function answerOf(context: Context, question: AskedQuestion, outcome: Outcome): Promise<Answer> {
  const { text, passages = [], trace } = outcome;
  const responses = text === null ? [] : context.form.read(text, question, passages);
  return Promise.resolve({ responses, evidence: [...new Set(passages.map(({ document }) => document))], trace });
}
