import type { Language } from '../evaluation/language.js';
import { termsOf, tokensOf } from './terms.js';

const MOST_MARKS = 500;
const MOST_CHARACTERS = 100_000;

/** Where a text has the words of a query, in any of their forms. Of a very long text, only the start is read. */
export function queryMarks(text: string, query: string, language: Language): { start: number; end: number }[] {
  const terms = new Set(termsOf(query, language));
  return tokensOf(text.slice(0, MOST_CHARACTERS), language)
    .filter(({ term, stop }) => !stop && terms.has(term))
    .slice(0, MOST_MARKS)
    .map(({ start, end }) => ({ start, end }));
}
