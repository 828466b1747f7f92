import type { Language } from '../evaluation/language.js';
import { tokensOf } from './terms.js';

export interface Query {
  /** A document must hold each of these sequences of terms. */
  phrases: string[][];
  /** These only rank. */
  terms: string[];
}

const QUOTED = /["“«]([^"“”«»]*)["”»]/g;
const MOST_TERMS = 64;

/** For a question, whose quotation marks demand nothing. */
export const withoutPhrases = (text: string): string => text.replace(QUOTED, ' $1 ');

/** Any text is a query: paired quotation marks are its only syntax. Stop words count in phrases, or when alone. */
export function parseQuery(text: string, language: Language): Query {
  const phrases = Array.from(text.matchAll(QUOTED), ([quoted]) => tokensOf(quoted, language).map(({ term }) => term))
    .filter((phrase) => phrase.length > 0)
    .map((phrase) => phrase.slice(0, MOST_TERMS))
    .slice(0, MOST_TERMS);
  const loose = tokensOf(text.replace(QUOTED, ' '), language);
  const onlyStopWords = phrases.length === 0 && loose.every(({ stop }) => stop);
  const terms = loose.filter(({ stop }) => onlyStopWords || !stop).map(({ term }) => term);
  return { phrases, terms: [...new Set(terms)].slice(0, MOST_TERMS) };
}
