import { textKey } from '../../../../../src/evaluation/keys';
import type { Language } from '../../../../../src/evaluation/language';
import { answerTokens } from '../../../../../src/evaluation/normalise';

const unaccented = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '');

/** The words of an answer, without articles, case or accents. */
export function wordsOf(text: string, language: Language): string[] {
  return answerTokens(textKey(text), language).map(unaccented);
}

/** A text as `holds` compares it: its bare words, each between two spaces. */
export function phraseOf(text: string, language: Language): string {
  return ` ${wordsOf(text.replace(/[^\p{L}\p{N}\p{M}]+/gu, ' '), language).join(' ')} `;
}

export function holds(phrase: string, part: string): boolean {
  return part.trim() !== '' && phrase.includes(part);
}

function oneEditApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restOfA = a.slice(at + 1);
  const restOfB = b.slice(at + 1);
  return restOfA === restOfB || restOfA === b.slice(at) || a.slice(at) === restOfB;
}

/** One phrase holds the other ("Hugo", "Victor Hugo"), or they differ by a letter. Two numbers differ by more. */
export function nearIdentical(a: string, b: string): boolean {
  return holds(a, b) || holds(b, a) || (a.length > 6 && !/\d/.test(a + b) && oneEditApart(a, b));
}
