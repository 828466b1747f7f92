import { countEach, sum } from './collections.js';
import type { Language } from './language.js';
import { answerTokens } from './normalise.js';

export interface AnswerMatch {
  em: number;
  f1: number;
}

export const NO_MATCH: AnswerMatch = { em: 0, f1: 0 };

export function tokenF1(a: readonly string[], b: readonly string[]): number {
  const others = countEach(b);
  const shared = sum(countEach(a), ([token, count]) => Math.min(count, others.get(token) ?? 0));
  return shared === 0 ? 0 : (2 * shared) / (a.length + b.length);
}

/** Exact match and token F1, each at its best over the references. */
export function matchAnswer(answer: string, references: readonly string[], language: Language): AnswerMatch {
  const tokens = answerTokens(answer, language);
  const known = references.map((reference) => answerTokens(reference, language));
  return {
    em: Number(known.some((other) => other.join(' ') === tokens.join(' '))),
    f1: known.reduce((best, other) => Math.max(best, tokenF1(tokens, other)), 0),
  };
}
