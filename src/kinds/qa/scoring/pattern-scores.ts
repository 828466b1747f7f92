import { groupBy, ratio, sum } from '../../../evaluation/collections.js';
import type { Question, RunResponse } from '../../../evaluation/model.js';
import type { MeasureInfo, Score } from '../../../evaluation/scores.js';

export interface CompiledPattern {
  question: string;
  matches(answer: string): boolean;
  documents: readonly string[];
}

export const PATTERN_MEASURES: readonly MeasureInfo[] = [
  {
    name: 'mrr_pattern',
    title: { en: 'MRR by patterns', fr: 'MRR par motifs' },
    definition: {
      en: 'Automatic. MRR over the questions that have a pattern, an answer being right when it holds one.',
      fr: 'Automatique. MRR sur les questions qui ont un motif, une réponse étant juste quand elle en contient un.',
    },
    role: 'main',
  },
  {
    name: 'mrr_pattern_doc',
    title: { en: 'MRR by patterns and documents', fr: 'MRR par motifs et documents' },
    definition: {
      en: 'Automatic. The same, but the answer’s document must also be listed with that pattern.',
      fr: 'Automatique. De même, mais le document de la réponse doit aussi être cité avec ce motif.',
    },
    role: 'main',
  },
];

/** A pattern says nothing of how many items a list should have, so lists are left out. */
export function scoreWithPatterns(
  questions: readonly Question[],
  responses: readonly RunResponse[],
  patterns: readonly CompiledPattern[],
): Score[] {
  const patternsOf = groupBy(patterns, ({ question }) => question);
  const responsesTo = groupBy(responses, ({ question }) => question);
  const counted = questions.filter(({ id, type, withdrawn }) => !withdrawn && type !== 'list' && patternsOf.has(id));
  return PATTERN_MEASURES.map(({ name }) => {
    const isRight = ({ question, answer, passage, document }: RunResponse): boolean =>
      (patternsOf.get(question) ?? []).some(
        (pattern) =>
          (name === 'mrr_pattern' || pattern.documents.includes(document ?? '')) &&
          (answer ?? passage) !== null &&
          pattern.matches(answer ?? passage ?? ''),
      );
    const reciprocalRank = ({ id }: Question): number =>
      1 / Math.min(...(responsesTo.get(id) ?? []).filter(isRight).map(({ rank }) => rank));
    const value = ratio(sum(counted, reciprocalRank), counted.length);
    const figures = { value, upper: value, questions: counted.length, judgedShare: null, provisional: false };
    return { unit: 'answer', measure: name, subset: 'all', ...figures };
  });
}
