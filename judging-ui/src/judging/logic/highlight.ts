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

/** A stretch of text, and the names of the highlights that cover it. */
export interface Segment<Name extends string> extends Span {
  marks: Name[];
}

/** A text folded for comparison, with the place in the original of each code unit. */
export interface SearchableText {
  text: string;
  folded: string;
  starts: number[];
  ends: number[];
}

const WITH_ITS_ACCENTS = /\s+|\P{M}\p{M}*/gu;
const LETTERS_AND_DIGITS = /[\p{L}\p{N}]\p{M}*/gu;
const ENDS_IN_WORD = /[\p{L}\p{N}]\p{M}*$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}]/u;

const lettersAndDigits = (character: string): string =>
  character.normalize('NFKD').toUpperCase().match(LETTERS_AND_DIGITS)?.join('') ?? '';

/** Folds one character at a time, since folding changes lengths: "ß" gives "SS", and an emoji nothing. */
export function searchable(text: string, fold = lettersAndDigits): SearchableText {
  const result: SearchableText = { text, folded: '', starts: [], ends: [] };
  const known = new Map<string, string>();
  for (const { 0: character, index } of text.matchAll(WITH_ITS_ACCENTS)) {
    const folded = known.get(character) ?? fold(character);
    known.set(character, folded);
    result.folded += folded;
    for (let unit = 0; unit < folded.length; unit++) {
      result.starts.push(index);
      result.ends.push(index + character.length);
    }
  }
  return result;
}

export function occurrences({ folded, starts, ends }: SearchableText, sought: string, fold = lettersAndDigits): Span[] {
  const needle = searchable(sought, fold).folded;
  const spans: Span[] = [];
  if (needle === '') return spans;
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + 1)) {
    spans.push({ start: starts[at] ?? 0, end: ends[at + needle.length - 1] ?? 0 });
  }
  return spans;
}

/** `folded` is only called if the passage is not there letter for letter. */
export function findPassage(text: string, passage: string, folded: () => SearchableText): Span | undefined {
  const start = text.indexOf(passage);
  return start >= 0 ? { start, end: start + passage.length } : occurrences(folded(), passage)[0];
}

export function isWholeWords(text: string, { start, end }: Span): boolean {
  return (
    !ENDS_IN_WORD.test(text.slice(Math.max(0, start - 8), start)) && !STARTS_IN_WORD.test(text.slice(end, end + 2))
  );
}

function findAnswer(document: SearchableText, answer: string, language: Language): Span[] {
  const isWhole = (span: Span): boolean => isWholeWords(document.text, span);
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
  const found = passages.flatMap((passage) => findPassage(document.text, passage, () => document) ?? []);
  const answers = answer === null ? [] : findAnswer(document, answer, language);
  const inside = answers.filter(({ start, end }) => found.some((span) => span.start <= start && end <= span.end));
  return { passages: found, answers: inside.length > 0 ? inside : answers, missing: passages.length - found.length };
}

/** Cuts a stretch of the text wherever a highlight starts or ends. */
export function segments<Name extends string>(
  layers: Record<Name, readonly Span[]>,
  { start, end }: Span,
): Segment<Name>[] {
  const named = Object.entries(layers) as [Name, Span[]][];
  const edges = named.flatMap(([, spans]) => spans.flatMap((span) => [span.start, span.end]));
  const cuts = [...new Set([start, ...edges.filter((edge) => start < edge && edge < end)])].sort((a, b) => a - b);
  return cuts.map((cut, index) => {
    const covers = (span: Span): boolean => span.start <= cut && cut < span.end;
    const marks = named.filter(([, spans]) => spans.some(covers)).map(([name]) => name);
    return { start: cut, end: cuts[index + 1] ?? end, marks };
  });
}
