import { looseKey } from '../evaluation/loose-key.js';
import { NIL } from '../evaluation/model.js';
import type { AskedQuestion, Context, Passage } from './system.js';

/** A form that cites passages reads no answer without one. */
const ANY_PASSAGE: Passage = { document: 'any', title: null, text: 'any', score: 0 };

/** Texts with one key give the same answer, so their votes add up. Null if the text gives none. */
export function answerKey({ form, setup }: Context, question: AskedQuestion, text: string): string | null {
  const responses = text.trim() === '' ? [] : form.read(text.trim(), question, [ANY_PASSAGE]);
  const keys = responses.map(({ answer }) => (answer === null ? NIL : looseKey(answer, setup.language)));
  return keys.length > 0 ? JSON.stringify(keys.sort()) : null;
}
