import type { Language } from '../../../evaluation/language.js';
import { sentenceSpans, spansOf } from '../../../search/sentences.js';
import { type Span, type Token, tokensOf } from '../../../search/terms.js';
import type { AnswerKind, Weights } from './model.js';
import { PATTERNS } from './spans.js';

const PHRASE_WORDS = 5;
const PUNCTUATION = /[.,;:!?()[\]«»"“”—–]/;
const BEFORE_A_PLACE = /(?:^|\s)(?:à|au|aux|en|dans|vers|in|at|near|from)\s(?:l[ae]\s|l['’]|the\s)?$/i;

type Word = Token & { weight: number };

export interface Candidate extends Span {
  text: string;
  score: number;
}

/** A passage, seen from one question. */
export class ReadPassage {
  readonly words: Word[];
  readonly sentences: Span[];

  constructor(
    readonly text: string,
    readonly language: Language,
    weights: Weights,
  ) {
    this.words = tokensOf(text, language).map((one) => ({
      ...one,
      weight: one.stop ? 0 : (weights.get(one.term) ?? 0),
    }));
    this.sentences = sentenceSpans(text);
  }

  wordsIn({ start, end }: Span): Word[] {
    return this.words.filter((word) => word.start >= start && word.end <= end);
  }

  /** The share of the question that it holds. */
  coverage(span: Span): number {
    const found = new Map(this.wordsIn(span).flatMap(({ term, weight }) => (weight > 0 ? [[term, weight]] : [])));
    return [...found.values()].reduce((sum, weight) => sum + weight, 0);
  }

  bestSentence(): Span {
    return this.sentences.toSorted((a, b) => this.coverage(b) - this.coverage(a))[0] ?? { start: 0, end: 0 };
  }

  /** The spans of that kind which the question does not already say, best first. */
  candidates(kind: AnswerKind): Candidate[] {
    const spans = kind === 'phrase' ? this.phrases() : spansOf(this.text, PATTERNS[this.language][kind]);
    return spans
      .flatMap((span) => this.candidate(span, kind) ?? [])
      .sort((a, b) => b.score - a.score || a.start - b.start);
  }

  /** Runs of words between keywords and punctuation. */
  private phrases(): Span[] {
    const phrases: (Span & { count: number })[] = [];
    let open: (typeof phrases)[number] | null = null;
    for (const { start, end, stop, weight } of this.words) {
      if (open && (weight > 0 || open.count >= PHRASE_WORDS || PUNCTUATION.test(this.text.slice(open.end, start)))) {
        open = null;
      }
      if (stop || weight > 0) continue;
      if (open) Object.assign(open, { end, count: open.count + 1 });
      else phrases.push((open = { start, end, count: 1 }));
    }
    return phrases;
  }

  private candidate(found: Span, kind: AnswerKind): Candidate | null {
    const words = this.wordsIn(found);
    const content = words.filter(({ stop }) => !stop);
    const fresh = content.filter(({ weight }) => weight === 0);
    const first = content[0];
    const last = content.at(-1);
    if (!first || !last || fresh.length === 0) return null;
    const span = {
      start: kind === 'reason' || !words[0]?.stop ? found.start : first.start,
      end: words.at(-1)?.stop ? last.end : found.end,
    };
    const text = this.text.slice(span.start, span.end).trim();
    const sentence = this.sentences.find(({ end }) => end > span.start) ?? span;
    let shape = kind === 'number' ? 1 : Math.sqrt(fresh.length / content.length);
    if (kind === 'number' && /^(?:1\d|20)\d\d(?!\d)/.test(text)) shape *= 0.4;
    if (kind === 'person' || kind === 'place' || kind === 'name') {
      // Any word takes a capital at the start of a sentence.
      if (span.start === sentence.start && content.length === 1) shape *= 0.5;
      const isPlace = BEFORE_A_PLACE.test(this.text.slice(Math.max(0, span.start - 12), span.start));
      if (kind === 'place' && isPlace) shape *= 1.4;
      if (kind === 'person') shape *= (isPlace ? 0.6 : 1) * (content.length > 1 ? 1.3 : 1);
    }
    if (kind === 'phrase' && content.length === 1 && !/^[\p{Lu}\d]/u.test(text)) shape *= 0.7;
    return { ...span, text, score: shape * this.closeness(span, sentence) };
  }

  /** Each keyword counts once, the more as it is near; an answer more often follows the keywords. */
  private closeness(span: Span, sentence: Span): number {
    const best = new Map<string, number>();
    for (const { term, weight, start, end } of this.words) {
      if (weight === 0) continue;
      const distance = Math.max(0, span.start - end, 1.5 * (start - span.end));
      const together = start >= sentence.start && end <= sentence.end ? 1 : 0.3;
      best.set(term, Math.max(best.get(term) ?? 0, (weight * together) / (1 + distance / 60)));
    }
    return [...best.values()].reduce((sum, value) => sum + value, 0.01);
  }
}
