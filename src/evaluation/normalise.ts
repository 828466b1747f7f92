import type { Language } from './language.js';

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
// `\b` only knows ASCII, and would cut the "a" off "aérien".
const ENGLISH_ARTICLES = /(?<![\p{L}\p{N}])(?:a|an|the)(?![\p{L}\p{N}])/gu;
const FRENCH_ELIDED_ARTICLES = /(?<![\p{L}\p{N}])[ld]'/gu;
const FRENCH_ARTICLES = new Set(['le', 'la', 'les', 'un', 'une', 'des', 'du', 'de']);

function words(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== '');
}

/** The normalisation of SQuAD v1.1. */
function englishTokens(text: string): string[] {
  return words(text.toLowerCase().replace(ASCII_PUNCTUATION, '').replace(ENGLISH_ARTICLES, ' '));
}

function frenchTokens(text: string): string[] {
  const all = words(
    text
      .normalize('NFC')
      .toLowerCase()
      .replace(/[’ʼ]/g, "'")
      .replace(FRENCH_ELIDED_ARTICLES, '')
      .replace(ASCII_PUNCTUATION, ' ')
      .replace(/\p{P}/gu, ' '),
  );
  const kept = all.filter((word) => !FRENCH_ARTICLES.has(word));
  return kept.length > 0 ? kept : all;
}

const TOKENISERS: Record<Language, (text: string) => string[]> = { en: englishTokens, fr: frenchTokens };

/** An answer's words without case, punctuation or articles. Two answers match exactly when these are equal. */
export function answerTokens(text: string, language: Language): string[] {
  return TOKENISERS[language](text);
}
