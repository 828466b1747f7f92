import { memoize } from '../../../../src/evaluation/collections';
import type { Language } from '../../../../src/evaluation/language';
import { STOP_WORDS } from '../../../../src/evaluation/stop-words';
import type { Span } from '../../judging/logic/highlight';

/** A document, made ready once for all the passages that are sought in it. */
export interface PassageIndex {
  /** As long as the text, so that a place in one is a place in the other. */
  folded: string;
  sentences: Span[];
}

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const IN_WORD = /[\p{L}\p{N}]/u;
/** A full stop after an initial, or before a small letter, ends nothing. */
const SENTENCE_END = /\n|[。！？]|[.!?…](?<!\b[A-Z]\.)["'”’»)]*(?=\s+[^\s\p{Ll}])/gu;
/** A text without punctuation is cut all the same. */
const LONGEST_SENTENCE = 500;
const STEM_LENGTH = 5;
/** Two sentences are shown only if they say clearly more than either. */
const PAIR_DISCOUNT = 0.75;

const foldLetter = memoize((letter: string) => letter.normalize('NFD').charAt(0).toLowerCase());

function fold(text: string): string {
  return text.replace(/[\u00c0-\u052f\u1e00-\u1fff]/g, foldLetter).toLowerCase();
}

function sentencesOf(text: string): Span[] {
  const ends = Array.from(text.matchAll(SENTENCE_END), (end) => end.index + end[0].length);
  const sentences: Span[] = [];
  let start = 0;
  for (const last of [...ends, text.length]) {
    while (start < last) {
      const isLong = last - start > LONGEST_SENTENCE;
      const space = isLong ? text.slice(start, start + LONGEST_SENTENCE).lastIndexOf(' ') : 0;
      const end = isLong ? start + (space > 0 ? space : LONGEST_SENTENCE) : last;
      const indent = text.slice(start, end).search(/\S/);
      if (indent >= 0) sentences.push({ start: start + indent, end: text[end - 1] === '\n' ? end - 1 : end });
      start = end;
    }
  }
  return sentences;
}

export const indexPassages = (text: string): PassageIndex => ({ folded: fold(text), sentences: sentencesOf(text) });

/** The start of each telling word. Stemming the whole document would take longer than a key press may. */
function stemsOf(sought: string, language: Language): Set<string> {
  const words = sought.normalize().toLowerCase().match(WORD) ?? [];
  const telling = words.filter((word) => !STOP_WORDS[language].has(word)).map(fold);
  return new Set(
    telling.map((word) => (/\d/.test(word) ? word : word.replace(/(?<=...)s$/, '').slice(0, STEM_LENGTH))),
  );
}

/** The places of the sentences in which a word starts with the stem. A number or a short word must be whole. */
function sentencesWith({ folded, sentences }: PassageIndex, stem: string): number[] {
  const mustBeWhole = stem.length < 4 || /\d/.test(stem);
  const isInWord = (at: number): boolean => IN_WORD.test(folded.charAt(at));
  const places: number[] = [];
  let place = 0;
  for (let at = folded.indexOf(stem); at >= 0; at = folded.indexOf(stem, at + 1)) {
    const end = at + stem.length;
    if (isInWord(at - 1) || (mustBeWhole && isInWord(folded[end] === 's' ? end + 1 : end))) continue;
    while ((sentences[place]?.end ?? Infinity) <= at) place++;
    if (places.at(-1) !== place) places.push(place);
  }
  return places;
}

/**
 * The sentence, or the two in a row, that share the most with what is sought. A word counts for more if few sentences
 * have it. Null if they share no telling word.
 */
export function likeliestPassage(index: PassageIndex, sought: string, language: Language): Span | null {
  const { sentences } = index;
  const alone = new Float64Array(sentences.length);
  const withNext = new Float64Array(sentences.length);
  for (const stem of stemsOf(sought, language)) {
    const places = sentencesWith(index, stem);
    const weight = Math.log(1 + sentences.length / places.length);
    for (const [at, place] of places.entries()) {
      alone[place] = (alone[place] ?? 0) + weight;
      withNext[place] = (withNext[place] ?? 0) + weight;
      if (place > 0 && places[at - 1] !== place - 1) withNext[place - 1] = (withNext[place - 1] ?? 0) + weight;
    }
  }
  let best: Span | null = null;
  let bestScore = 0;
  for (const [place, { start, end }] of sentences.entries()) {
    const single = alone[place] ?? 0;
    const pair = PAIR_DISCOUNT * (withNext[place] ?? 0);
    if (Math.max(single, pair) <= bestScore) continue;
    bestScore = Math.max(single, pair);
    best = { start, end: pair > single ? (sentences[place + 1]?.end ?? end) : end };
  }
  return best;
}
