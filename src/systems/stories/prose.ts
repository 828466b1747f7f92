// Plain measures of a story's text.
import { sentenceSpans } from '../../search/sentences.js';

/** The model's own tokens are not known here. */
const CHARACTERS_A_TOKEN = 4;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** About so many tokens, from the start of a word. */
export function lastTokens(text: string, tokens: number): string {
  const start = text.length - tokens * CHARACTERS_A_TOKEN;
  return start <= 0
    ? text
    : text
        .slice(start - 1)
        .replace(/^\S{0,40}\s+/, '')
        .toWellFormed();
}

/** Without an unfinished last sentence, unless it is the only one. */
export function wholeSentences(text: string): string {
  const last = sentenceSpans(text).at(-1);
  return !last || last.start === 0 || /[.!?…]\s?[»"”)]?$/.test(text) ? text : text.slice(0, last.start).trim();
}
