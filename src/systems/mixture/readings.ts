import { both } from '../../evaluation/language.js';
import type { ChatRequest } from '../../models/requests.js';
import { askFor } from '../prompt.js';
import type { AskedQuestion, Context, Passage } from '../system.js';

/** The question, asked with one passage alone. */
export interface Reading {
  request: ChatRequest;
  /** The softmax of the passages' scores. */
  weight: number;
  passage?: Passage;
}

const FROM_THE_PASSAGE = both('Rely on the passage.', 'Appuie-toi sur le passage.');

/** It offers no NIL. Most passages hold no answer, and together they would outweigh the one that does. */
function askWith(context: Context, question: AskedQuestion, passage: Passage): ChatRequest {
  const { form, setup } = context;
  const instruction = (): string => `${form.instruction(question, false)} ${FROM_THE_PASSAGE[setup.language]}`;
  return askFor({ ...context, form: { ...form, instruction } }, question, { passages: [passage] });
}

/** A question that has no passage is asked once, with none. */
export function readingsOf(context: Context, question: AskedQuestion, passages: readonly Passage[]): Reading[] {
  if (passages.length === 0) return [{ request: askFor(context, question), weight: 1 }];
  const best = Math.max(...passages.map(({ score }) => score));
  const total = passages.reduce((sum, { score }) => sum + Math.exp(score - best), 0);
  return passages.map((passage) => ({
    request: askWith(context, question, passage),
    weight: Math.exp(passage.score - best) / total,
    passage,
  }));
}
