import { setImmediate as pause } from 'node:timers/promises';
import { textKey } from '../../../evaluation/keys.js';
import type { Language } from '../../../evaluation/language.js';
import { NIL } from '../../../evaluation/model.js';
import { sentenceSpans, spansOf } from '../../../search/sentences.js';
import { withoutPhrases } from '../../../search/query.js';
import { type Span, termsOf, type Token, tokensOf } from '../../../search/terms.js';
import type { Analysis, Passage, SearchableCorpus, Weights } from './model.js';
import { PATTERNS } from './spans.js';

const DOCUMENTS_READ = 10;
const CHARACTERS_READ = 100_000;
const SENTENCES_PER_DOCUMENT = 8;
/** What a keyword is worth when it is not in the sentence itself. */
const NEARBY = 0.6;
const ELSEWHERE = 0.35;

export interface Search {
  corpus: SearchableCorpus;
  language: Language;
  weights: Weights;
  maxLength: number;
  count: number;
}

type Window = Span & { fit: number };

/** A rare keyword weighs more. One that the corpus lacks weighs most, which is what leads to NIL. */
export async function weigh({ keywords }: Analysis, corpus: SearchableCorpus, language: Language): Promise<Weights> {
  const terms = [...new Set(termsOf(keywords.join(' '), language))];
  const { documentCount, frequencies } = await corpus.frequencies(terms);
  const rarities = frequencies.map((frequency) => Math.log(1 + (documentCount + 1) / Math.max(frequency, 1)));
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
  return new Map(terms.map((term, index) => [term, (rarities[index] ?? 0) / total]));
}

/** The best passages, best first. None overlaps a better one by more than three quarters. */
export async function selectPassages(analysis: Analysis, search: Search): Promise<Passage[]> {
  if (search.weights.size === 0) return [];
  const ranked = await search.corpus.rank(withoutPhrases(analysis.keywords.join(' ')), DOCUMENTS_READ);
  const documents = await search.corpus.documents(ranked.map(({ id }) => id));
  const passages: Passage[] = [];
  for (const { id, score } of ranked) {
    const document = documents.find((one) => one.id === id);
    if (!document || id === NIL) continue;
    await pause();
    const text = document.text.slice(0, CHARACTERS_READ).normalize('NFC');
    const best = ranked[0]?.score ?? 0;
    const relevance = 0.4 + 0.6 * (best > 0 ? score / best : 1);
    for (const { start, end, fit } of windowsOf(text, document.title ?? '', analysis, search)) {
      const passage = text.slice(start, end).replace(/\s+/g, ' ').trim();
      if (/[\p{L}\p{N}]/u.test(passage)) {
        passages.push({ question: analysis.question, document: id, passage, score: rounded(fit * relevance) });
      }
    }
  }
  const seen = new Set<string>();
  return passages
    .sort((a, b) => b.score - a.score)
    .filter(({ passage }) => !seen.has(textKey(passage)) && seen.add(textKey(passage)))
    .slice(0, search.count);
}

export const rounded = (score: number): number => Math.round(Math.min(1, Math.max(0, score)) * 1e4) / 1e4;

function windowsOf(
  text: string,
  title: string,
  { kind }: Analysis,
  { language, weights, maxLength }: Search,
): Window[] {
  const hits = tokensOf(text, language).filter(({ term, stop }) => !stop && weights.has(term));
  const inTitle = new Set(termsOf(title, language));
  const inText = new Set(hits.map(({ term }) => term));
  const hitsIn = ({ start, end }: Span): Token[] => hits.filter((hit) => hit.start >= start && hit.end <= end);
  const coverage = (core: Span, window: Span): number => {
    const [inCore, inWindow] = [core, window].map((span) => new Set(hitsIn(span).map(({ term }) => term)));
    let sum = 0;
    for (const [term, weight] of weights) {
      if (inCore?.has(term)) sum += weight;
      else if (inWindow?.has(term) || inTitle.has(term)) sum += weight * NEARBY;
      else if (inText.has(term)) sum += weight * ELSEWHERE;
    }
    return sum;
  };

  const cores = sentenceSpans(text)
    .flatMap((sentence) => piecesOf(text, sentence, maxLength))
    .map((core) => ({ core, alone: coverage(core, core) }))
    .sort((a, b) => b.alone - a.alone)
    .slice(0, SENTENCES_PER_DOCUMENT);
  const windows = cores.map(({ core }): Window => {
    const window = widen(text, core, maxLength);
    const hasKind = kind === 'phrase' || text.slice(core.start, core.end).search(PATTERNS[language][kind]) >= 0;
    return { ...window, fit: coverage(core, window) * (hasKind ? 1 : 0.75) };
  });
  const kept: Window[] = [];
  for (const window of windows.sort((a, b) => b.fit - a.fit)) {
    const overlaps = ({ start, end }: Span): boolean =>
      Math.min(end, window.end) - Math.max(start, window.start) > (window.end - window.start) * 0.75;
    if (window.fit > 0 && !kept.some(overlaps)) kept.push(window);
  }
  return kept;
}

/** A sentence that is too long gives overlapping pieces, cut between words. */
function piecesOf(text: string, sentence: Span, maxLength: number): Span[] {
  if (sentence.end - sentence.start <= maxLength) return [sentence];
  const words = spansOf(text.slice(sentence.start, sentence.end), /\S+/g)
    .map(({ start, end }) => ({ start: start + sentence.start, end: end + sentence.start }))
    .filter(({ start, end }) => end - start <= maxLength);
  const pieces: Span[] = [];
  let next = 0;
  for (const [index, { start }] of words.entries()) {
    if (start < next) continue;
    let last = index;
    while ((words[last + 1]?.end ?? Infinity) - start <= maxLength) last += 1;
    pieces.push({ start, end: words[last]?.end ?? start });
    if (last === words.length - 1) break;
    next = start + maxLength / 3;
  }
  return pieces;
}

/** Fills the room that is left with whole words: those that follow, then those that come before. */
function widen(text: string, core: Span, maxLength: number): Span {
  const isBreak = (at: number): boolean => at <= 0 || at >= text.length || /\s/.test(text.slice(at - 1, at + 1));
  let end = Math.min(text.length, core.start + maxLength);
  while (end > core.end && !isBreak(end)) end -= 1;
  let start = Math.max(0, end - maxLength);
  while (start < core.start && !isBreak(start)) start += 1;
  return { start, end };
}
