import type { Language } from '../evaluation/language.js';
import type { Query } from './query.js';
import { type Span, type Token, tokensOf } from './terms.js';

export interface Snippet {
  text: string;
  /** Where the query's words are in `text`, in order and apart. */
  marks: Span[];
}

interface Occurrence extends Span {
  of: string[];
}

const LENGTH = 240;
/** Of which this much is kept for what comes before and after the marks. */
const CONTEXT = 60;

function occurrencesOf(tokens: Token[], { phrases, terms }: Query): Occurrence[] {
  const sought = [...phrases.toSorted((a, b) => b.length - a.length), ...terms.map((term) => [term])];
  const firstTerms = new Set(sought.map(([first]) => first));
  const occurrences: Occurrence[] = [];
  for (const [at, { term, start, end }] of tokens.entries()) {
    if (!firstTerms.has(term) || start < (occurrences.at(-1)?.end ?? 0)) continue;
    const of = sought.find((words) => words.every((word, offset) => tokens[at + offset]?.term === word));
    if (of) occurrences.push({ of, start, end: tokens[at + of.length - 1]?.end ?? end });
  }
  return occurrences;
}

/** The first stretch that holds the most different words of the query. */
function richestSpan(occurrences: Occurrence[]): Span {
  let best = { start: 0, end: 0, words: 0 };
  for (const [at, first] of occurrences.entries()) {
    const seen = new Set<string[]>();
    for (let next = at, words = 0; ; next++) {
      const last = occurrences[next];
      if (!last || (last !== first && last.end - first.start > LENGTH - CONTEXT)) break;
      if (!seen.has(last.of)) words += last.of.length;
      seen.add(last.of);
      if (words > best.words) best = { start: first.start, end: last.end, words };
    }
  }
  return best;
}

/** About 240 characters of a text, cut between words, with an ellipsis where it goes on. */
export function snippetOf(text: string, query: Query, language: Language): Snippet {
  const tokens = tokensOf(text, language);
  const occurrences = occurrencesOf(tokens, query);
  const span = richestSpan(occurrences);
  const margin = Math.max(0, LENGTH - (span.end - span.start)) / 2;
  const from = Math.min(span.start - margin, text.length - LENGTH, span.start);
  const start = from <= 0 ? 0 : (tokens.find((token) => token.start >= from)?.start ?? 0);
  const to = start + LENGTH;
  const lastWordEnd = tokens.findLast((token) => token.start >= start && token.end <= to)?.end ?? to;
  const end = to >= text.length ? text.length : Math.max(lastWordEnd, Math.min(span.end, to + LENGTH));
  const lead = start > 0 ? '… ' : '';
  const shift = lead.length - start;
  return {
    text: `${lead}${text.slice(start, end)}${end < text.length ? ' …' : ''}`,
    marks: occurrences
      .filter((mark) => mark.start >= start && mark.start < end)
      .map((mark) => ({ start: mark.start + shift, end: Math.min(mark.end, end) + shift })),
  };
}
