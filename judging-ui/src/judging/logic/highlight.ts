import type { Language } from '../../../../src/evaluation/language';
import { answerTokens } from '../../../../src/evaluation/normalise';

/** Offsets in UTF-16 code units, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export interface Highlights {
  passages: Span[];
  answers: Span[];
  /** How many of the passages are not in the text. */
  missing: number;
}

export interface Segment extends Span {
  passage: boolean;
  answer: boolean;
}

/** A text reduced to its letters and digits, with the place in the original of each code unit. */
export interface SearchableText {
  text: string;
  folded: string;
  starts: number[];
  ends: number[];
}

const WITH_ITS_ACCENTS = /\P{M}\p{M}*/gu;
const LETTERS_AND_DIGITS = /[\p{L}\p{N}]\p{M}*/gu;
const ENDS_IN_WORD = /[\p{L}\p{N}]\p{M}*$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}]/u;

/** Folds one character at a time, since folding changes lengths: "ß" gives "SS", and an emoji nothing. */
export function searchable(text: string): SearchableText {
  const result: SearchableText = { text, folded: '', starts: [], ends: [] };
  for (const { 0: character, index } of text.matchAll(WITH_ITS_ACCENTS)) {
    const folded = character.normalize('NFKD').toUpperCase().match(LETTERS_AND_DIGITS)?.join('') ?? '';
    result.folded += folded;
    for (let unit = 0; unit < folded.length; unit++) {
      result.starts.push(index);
      result.ends.push(index + character.length);
    }
  }
  return result;
}

function occurrences({ folded, starts, ends }: SearchableText, sought: string): Span[] {
  const needle = searchable(sought).folded;
  const spans: Span[] = [];
  if (needle === '') return spans;
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + 1)) {
    spans.push({ start: starts[at] ?? 0, end: ends[at + needle.length - 1] ?? 0 });
  }
  return spans;
}

function findPassage(document: SearchableText, passage: string): Span | undefined {
  const start = document.text.indexOf(passage);
  return start >= 0 ? { start, end: start + passage.length } : occurrences(document, passage)[0];
}

function findAnswer(document: SearchableText, answer: string, language: Language): Span[] {
  const { text } = document;
  const isWhole = ({ start, end }: Span): boolean =>
    !ENDS_IN_WORD.test(text.slice(Math.max(0, start - 8), start)) && !STARTS_IN_WORD.test(text.slice(end, end + 2));
  const asGiven = occurrences(document, answer).filter(isWhole);
  return asGiven.length > 0 ? asGiven : occurrences(document, answerTokens(answer, language).join(' ')).filter(isWhole);
}

/** The answer is marked inside the passages if it is there, and otherwise wherever it occurs. */
export function highlight(
  document: SearchableText,
  passages: readonly string[],
  answer: string | null,
  language: Language,
): Highlights {
  const found = passages.flatMap((passage) => findPassage(document, passage) ?? []);
  const answers = answer === null ? [] : findAnswer(document, answer, language);
  const inside = answers.filter(({ start, end }) => found.some((span) => span.start <= start && end <= span.end));
  return { passages: found, answers: inside.length > 0 ? inside : answers, missing: passages.length - found.length };
}

/** Cuts a stretch of the text wherever a highlight starts or ends. */
export function segments({ passages, answers }: Highlights, { start, end }: Span): Segment[] {
  const edges = [...passages, ...answers].flatMap((span) => [span.start, span.end]);
  const cuts = [...new Set([start, ...edges.filter((edge) => start < edge && edge < end)])].sort((a, b) => a - b);
  return cuts.map((cut, index) => {
    const covers = (span: Span): boolean => span.start <= cut && cut < span.end;
    return { start: cut, end: cuts[index + 1] ?? end, passage: passages.some(covers), answer: answers.some(covers) };
  });
}
