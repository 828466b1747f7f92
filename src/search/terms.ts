import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as french } from '@orama/stemmers/french';
import type { Language } from '../evaluation/language.js';
import { STOP_WORDS } from '../evaluation/stop-words.js';

/** In UTF-16 units, as `slice` counts. */
export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  term: string;
  stop: boolean;
}

export const WORD_START = /[\p{L}\p{N}]/u;
export const WORD_PART = /[\p{L}\p{N}\p{M}]/u;
/** An apostrophe ends a word, so an elided article is a stop word of its own. */
const WORD = new RegExp(`${WORD_START.source}${WORD_PART.source}*`, 'gu');
const PLAIN = /^[a-z0-9]*$/;
const LIGATURES: Record<string, string> = { œ: 'oe', æ: 'ae', ß: 'ss' };
const LONGEST_TERM = 64;
const MEMO_SIZE = 50_000;

function fold(word: string): string {
  const lower = word.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/[œæß]/g, (letter) => LIGATURES[letter] ?? letter);
}

/** Words are folded first, so that accents never matter; the French stemmer then needs those of its endings back. */
const accentEnding = (word: string): string =>
  word
    .replace(/ee(s?)$/, 'ée$1')
    .replace(/ite(s?)$/, 'ité$1')
    .replace(/iere(s?|ment)$/, 'ière$1')
    .replace(/erent$/, 'èrent');

/** The stemmer leaves these plurals: "rois", "amis", "bijoux", "jeux". */
const LEFT_PLURAL = /(?<=..[aiou])s$|(?<=.[eo]u)x$/;

/** Forms that it would keep apart from their fellows. */
const SAME_AS = new Map(
  Object.entries({
    travaux: 'travail',
    vitraux: 'vitrail',
    coraux: 'corail',
    emaux: 'email',
    yeux: 'oeil',
    cieux: 'ciel',
    petit: 'petite',
    petits: 'petite',
    // Many questions ask about these two, whose verbs are irregular.
    ...Object.fromEntries(['naitre', 'nait', 'naissent', 'naquit', 'naquirent'].map((form) => [form, 'nee'])),
    ...Object.fromEntries(['mourir', 'meurt', 'meurent', 'mourut', 'moururent'].map((form) => [form, 'mort'])),
  }),
);

/** The French stemmer is slow, and changes no word that ends otherwise. */
const FRENCH_ENDING = /(?:[aefirstxz]|ion|nn|ll)$/;

function stemFrench(written: string): string {
  // It takes "français" for a verb, and "française" for none.
  const folded = SAME_AS.get(written) ?? written.replace(/(?<=...ais)es?$/, '');
  return FRENCH_ENDING.test(folded) ? fold(french(accentEnding(folded))).replace(LEFT_PLURAL, '') : folded;
}

const STEMMERS: Record<Language, (folded: string) => string> = {
  en: english,
  fr: stemFrench,
};

const isStopWord = (word: string, language: Language): boolean =>
  STOP_WORDS[language].has(word.toLowerCase().normalize());

/**
 * What the index holds for one word: never empty, and only letters and digits. A stop word has a term of its own, or
 * "né" would find every "ne".
 */
export function stemOf(word: string, language: Language): string {
  if (isStopWord(word, language)) return `0${fold(word)}`;
  return STEMMERS[language](fold(word.slice(0, LONGEST_TERM))) || '0';
}

const memos: Record<Language, Map<string, string>> = { en: new Map(), fr: new Map() };

function termOf(word: string, language: Language): string {
  const memo = memos[language];
  const known = memo.get(word);
  if (known !== undefined) return known;
  if (memo.size >= MEMO_SIZE) memo.clear();
  // A slice would keep its whole document in memory.
  const copy = Buffer.from(word).toString();
  const term = stemOf(copy, language);
  memo.set(copy, term);
  return term;
}

export function tokensOf(text: string, language: Language): Token[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    term: termOf(word, language),
    start: index,
    end: index + word.length,
    stop: isStopWord(word, language),
  }));
}

/** The stems of a text, without its stop words. */
export function termsOf(text: string, language: Language): string[] {
  return tokensOf(text, language).flatMap(({ term, stop }) => (stop ? [] : [term]));
}
