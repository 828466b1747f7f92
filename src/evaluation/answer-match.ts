import { countEach, sum } from './collections.js';
import type { Language } from './language.js';
import { looseTokens } from './loose-key.js';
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

/** Normalising leaves nothing of "A", "the" or "?", which would make them equal: they keep what they have. */
function comparedTokens(text: string, language: Language): string[] {
  const tokens = answerTokens(text, language);
  return tokens.length > 0 ? tokens : looseTokens(text, language);
}

/** Exact match and token F1, each at its best over the references. */
export function matchAnswer(answer: string, references: readonly string[], language: Language): AnswerMatch {
  const tokens = comparedTokens(answer, language);
  if (tokens.length === 0) return NO_MATCH;
  const known = references.map((reference) => comparedTokens(reference, language));
  const line = tokens.join(' ');
  return {
    em: Number(known.some((other) => other.join(' ') === line)),
    f1: known.reduce((best, other) => Math.max(best, tokenF1(tokens, other)), 0),
  };
}

/** What exact match overlooks and that changes the meaning: numbers as written, symbols, and the A of "vitamin A". */
function signsOf(text: string, language: Language): string {
  const tokens = looseTokens(text, language);
  const signs = tokens.filter((token) => /[\p{N}\p{S}#%/-]/u.test(token));
  return [...signs, tokens.at(-1) === 'a'].join(' ');
}

/** For a key that says right or wrong: an exact match, in which "25" is not "2.5", nor "C#" "C++". */
export function isInKey(answer: string, key: readonly string[], language: Language): boolean {
  return key.some(
    (known) =>
      matchAnswer(answer, [known], language).em === 1 && signsOf(answer, language) === signsOf(known, language),
  );
}
