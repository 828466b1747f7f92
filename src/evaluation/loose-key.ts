import { textKey } from './keys.js';
import type { Language } from './language.js';

// These patterns name what may be ignored. Every other character counts.
const DASHES = /[‐‑‒–—−]/g;
const DOUBLE_QUOTED = /(?<![^ (])"([^"]+)"(?![\p{L}\p{N}])/gu;
const SINGLE_QUOTED = /(?<![^ (])'([^']+)'(?![\p{L}\p{N}])/gu;
const WORDS_IN_BRACKETS = /(?<![^ ])\(([\p{L}\p{M} ]+)\)/gu;
const INITIALS = /(?<![\p{L}\p{N}.])\p{L}(?:\.\p{L}){1,9}(?![\p{L}\p{N}])/gu;
// Between two single letters, a hyphen may be a minus sign.
const HYPHEN_BETWEEN_WORDS = /(?<=[\p{L}\p{M}]{2})(?:-| - )(?=\p{L})|(?<=\p{L})-(?=\p{L}{2})/gu;
// After a number, a single letter or a bracket, "!" may be a factorial.
const EXCLAMATION = /(?<=[\p{L}\p{M}]{2} ?)!+(?= |$)/gu;
const COMMA_BEFORE_YEAR = /(?<=\p{L} \d\d? ?),(?= \d{4}(?!\d))/gu;
const PAUSE_AFTER_WORD = /(?<![\p{N}.,;:?…] ?)[.,;:?…]+(?= |$)/gu;
const PAUSE_AFTER_NUMBER = /(?<=\p{N} ?)[.,;:?](?= \p{L}|$)/gu;

// "a" may be a letter ("A minor"), "un" a number and "la" a note, so those stay.
const DEFINITE_ARTICLES: Record<Language, RegExp> = {
  en: /(?<![^ ])the (?=[\p{L}\p{N}])/gu,
  fr: /(?<![^ ])(?:les? |la (?!majeur|mineur|bémol|dièse)|l' ?)(?=[\p{L}\p{N}])/gu,
};

/** A word, a number with the marks inside it, or one other character. */
const TOKEN = /(?:[\p{L}\p{M}\p{N}]|(?<=\p{N})\S(?=\p{N}))+|\S/gu;

/** An answer's words and symbols, without case, definite articles, or the punctuation that only shapes a sentence. */
export function looseTokens(text: string, language: Language): string[] {
  const key = textKey(text);
  const bare = key
    .replace(DASHES, '-')
    .replace(DOUBLE_QUOTED, '$1')
    .replace(SINGLE_QUOTED, '$1')
    .replace(WORDS_IN_BRACKETS, '$1')
    .replace(INITIALS, (initials) => initials.replaceAll('.', ''))
    .replace(HYPHEN_BETWEEN_WORDS, ' ')
    .replace(EXCLAMATION, '')
    .replace(COMMA_BEFORE_YEAR, '')
    .replace(PAUSE_AFTER_WORD, '')
    .replace(PAUSE_AFTER_NUMBER, '')
    .replace(DEFINITE_ARTICLES[language], '');
  // An answer that is all punctuation is that punctuation.
  return bare.match(TOKEN) ?? key.match(TOKEN) ?? [];
}

/** Texts with one such key share their verdict under loose matching. "2.5" is not "25", nor "C#" "C++". */
export function looseKey(text: string, language: Language): string {
  return looseTokens(text, language).join(' ');
}
