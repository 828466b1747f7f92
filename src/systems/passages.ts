// Cuts documents into passages of about 100 words.
import type { CorpusDocument } from '../evaluation/model.js';
import { sentenceSpans } from '../search/sentences.js';
import type { Passage } from './system.js';

export type Document = Omit<CorpusDocument, 'extra'>;

export const PASSAGE_WORDS = 100;
/** What is left at the end of a document joins the last passage if it is shorter. */
const FEWEST_WORDS = 30;
const LONGEST_TITLE = 200;
/** A longer run of characters, as in a script without spaces, counts as several words. */
const WORD = /\S{1,24}\s*/gu;

export function sentencesOf(text: string): string[] {
  return sentenceSpans(text).flatMap(({ start, end }) => text.slice(start, end).trim() || []);
}

/** The words of each sentence, or of each part of one that is longer than a passage. */
function* piecesOf(text: string): Generator<string[]> {
  for (const sentence of sentencesOf(text)) {
    const words = `${sentence} `.match(WORD) ?? [];
    for (let at = 0; at < words.length; at += PASSAGE_WORDS) yield words.slice(at, at + PASSAGE_WORDS);
  }
}

/** In the document's order, with a score of 0. Each ends with the sentence that brings it nearest to 100 words. */
export function passagesOf({ id, title, text }: Document): Passage[] {
  const passages: string[][] = [];
  let words: string[] = [];
  for (const piece of piecesOf(text.normalize('NFC'))) {
    if (words.length + piece.length / 2 > PASSAGE_WORDS) {
      passages.push(words);
      words = [];
    }
    words.push(...piece);
  }
  if (words.length < FEWEST_WORDS && passages.length > 0) passages.at(-1)?.push(...words);
  else if (words.length > 0) passages.push(words);
  return passages.map((own) => ({
    document: id,
    title: title?.slice(0, LONGEST_TITLE).toWellFormed() ?? null,
    text: own.join('').replace(/\s+/g, ' ').trim(),
    score: 0,
  }));
}

export const withTitle = ({ title, text }: Passage): string => (title ? `${title}: ${text}` : text);

/** The sort is stable, so ties keep their order. */
export function bestOf(passages: readonly Passage[], count: number): Passage[] {
  return passages.toSorted((a, b) => b.score - a.score).slice(0, count);
}
