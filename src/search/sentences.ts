import type { Span } from './terms.js';

export function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => ({ start: index, end: index + found.length }));
}

/** An initial, or a title such as "Dr.", ends no sentence. */
const SENTENCE_END = /(?<!(?<!\p{L})(?:\p{Lu}|Mrs?|Dr|St|av|apr))[.!?…][»"”)]?\s+(?=[\p{Lu}«"“\d])|\n\s*\n/gu;

export function sentenceSpans(text: string): Span[] {
  const ends = [...spansOf(text, SENTENCE_END).map(({ end }) => end), text.length];
  return ends.map((end, index) => ({ start: ends[index - 1] ?? 0, end })).filter(({ start, end }) => end > start);
}
