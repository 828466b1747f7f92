import { textKey } from '../../../evaluation/keys.js';
import type { Language } from '../../../evaluation/language.js';
import type { RunResponse } from '../../../evaluation/model.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { spansOf } from '../../../search/sentences.js';
import { ReadPassage } from './candidates.js';
import type { Analysis, AskedQuestion, Passage, Weights } from './model.js';
import { rounded } from './passages.js';

/** Below this score of the best passage, the first answer is NIL. */
const NIL_BELOW = 0.25;
/** The share of a yes/no question that one sentence must hold to confirm it. */
const CONFIRMS = 0.6;
const LIST_LENGTH = 5;
const GLOSS = /^\s*\(([^()\d]{8,})\)/u;

const WORDING = {
  fr: {
    yes: 'oui',
    no: 'non',
    negation: /(?<!\p{L})(?:ne\s|n['’]|jamais|aucune?\s)/iu,
    defines: /^\s*(?:\([^)]*\)\s*)?(?:,|:|(?:est|sont|était|fut|désigne|signifie|a été)\s)\s*([^.;]{8,})/u,
    event: /^\p{Ll}+(?:ée?s?|[iu]e?s?|[ir]te?s?)\s(?:en|le|à|au|par|dans|vers)\s/u,
    item: /(?<=[:,]\s|\s(?:et|ou|sont)\s)(?:(?!\s(?:et|ou)\s)[^.,;:()])+/gu,
  },
  en: {
    yes: 'yes',
    no: 'no',
    negation: /\b(?:not|never|no|cannot)\b|n['’]t\b/i,
    defines: /^\s*(?:\([^)]*\)\s*)?(?:,|:|(?:is|are|was|were|means|refers to)\s)\s*([^.;]{8,})/u,
    event: /^(?:\p{Ll}+(?:ed|en)|born|built|made|held)\s(?:in|on|at|by)\s/u,
    item: /(?<=[:,]\s|\s(?:and|or|are)\s)(?!and\s)(?:(?!\s(?:and|or)\s)[^.,;:()])+/gu,
  },
} satisfies Record<Language, object>;

interface Guess {
  from: Passage;
  answer: string | null;
  /** How well the answer fits its passage, from 0 to 1. */
  fit: number;
}

type Option = Omit<Guess, 'from'>;

/** One question's lines of the run. The task's type of question sets their form, the analysis's how they are sought. */
export function extractAnswers(
  question: AskedQuestion,
  analysis: Analysis,
  passages: readonly Passage[],
  weights: Weights,
  { rules, language }: TaskSetup,
): RunResponse[] {
  const isList = question.type === 'list';
  const isYesNo = question.type === 'yesno';
  const wanted = isYesNo ? 1 : isList ? (question.expectedCount ?? LIST_LENGTH) : Infinity;
  const limit = Math.min(rules.maxAnswers[question.type], wanted);
  const passagesOnly = !isYesNo && !rules.units.includes('answer');

  const guesses: Guess[] = [];
  const given = new Set<string>();
  for (const from of passages) {
    if (guesses.length >= limit) break;
    const read = new ReadPassage(from.passage, language, weights);
    const options = passagesOnly ? [] : isYesNo ? [yesOrNo(question, read)] : optionsIn(read, analysis);
    const known = guesses.length;
    for (const option of options) {
      const key = textKey(option.answer ?? '');
      if (given.has(key)) continue;
      given.add(key);
      guesses.push({ from, ...option });
      if (!isList) break;
    }
    if (guesses.length === known && rules.units.includes('passage')) {
      guesses.push({ from, answer: null, fit: passagesOnly ? 1 : 0 });
    }
  }

  const lines = guesses.map(({ from: { document, passage, score }, answer, fit }) => ({
    nil: false,
    document,
    answer,
    passage,
    score: rounded(score * (0.5 + 0.5 * Math.min(1, fit))),
  }));
  const best = guesses[0]?.from.score ?? 0;
  const nil = { nil: true, document: null, answer: null, passage: null, score: rounded(1 - best / NIL_BELOW / 2) };
  const ranked = best >= NIL_BELOW ? lines : [nil, ...(isList ? [] : lines)];
  return ranked.slice(0, limit).map((line, index) => ({ question: question.id, rank: index + 1, ...line }));
}

function optionsIn(read: ReadPassage, { type, kind }: Analysis): Option[] {
  const ofKind = read.candidates(kind).map(({ text, score }) => ({ answer: text, fit: score }));
  if (type === 'definition') return [...definitionsIn(read), ...ofKind];
  if (type === 'list') return [...itemsIn(read, kind !== 'phrase'), ...ofKind];
  if (ofKind.length > 0) return ofKind;
  return read.candidates('phrase').map(({ text, score }) => ({ answer: text, fit: score / 2 }));
}

/** What follows a keyword and "is", a comma or a colon, or the words in brackets after it. "Was born in" only tells of an event. */
function definitionsIn(read: ReadPassage): Option[] {
  const { defines, event } = WORDING[read.language];
  const options = read.words.flatMap(({ weight, end }) => {
    const rest = weight > 0 ? read.text.slice(end) : '';
    const answer = defines.exec(rest)?.[1]?.trim();
    const gloss = GLOSS.exec(rest)?.[1];
    return [
      ...(answer ? [{ answer, fit: event.test(answer) ? 0.2 : 1 }] : []),
      ...(gloss ? [{ answer: gloss, fit: 0.9 }] : []),
    ];
  });
  return options.sort((a, b) => b.fit - a.fit);
}

/** The members of an enumeration, in the sentence that best matches the question. */
function itemsIn(read: ReadPassage, areNames: boolean): Option[] {
  const sentence = read.bestSentence();
  if (areNames) {
    const names = read.candidates('name').filter(({ start }) => start >= sentence.start && start < sentence.end);
    return names.map(({ text, score }) => ({ answer: text, fit: score }));
  }
  return spansOf(read.text, WORDING[read.language].item).flatMap((span) => {
    const words = read.wordsIn(span).filter(({ stop }) => !stop);
    const isItem = words.length > 0 && words.length <= 3 && words.every(({ weight }) => weight === 0);
    const isThere = span.start >= sentence.start && span.start < sentence.end;
    return isItem && isThere ? [{ answer: read.text.slice(span.start, span.end).trim(), fit: 0.8 }] : [];
  });
}

function yesOrNo({ text }: AskedQuestion, read: ReadPassage): Option {
  const { yes, no, negation } = WORDING[read.language];
  const sentence = read.bestSentence();
  const coverage = read.coverage(sentence);
  const said = read.text.slice(sentence.start, sentence.end);
  const numbers = new Set(said.match(/\d+/g));
  const confirms = coverage >= CONFIRMS && (text.match(/\d+/g) ?? []).every((number) => numbers.has(number));
  return { answer: confirms && negation.test(said) === negation.test(text) ? yes : no, fit: coverage };
}
