import { isJudged, isRelevant, RETRIEVAL_MEASURES } from '../../evaluation/retrieval/measures.js';
import type { GradedResponse } from '../graded/judge.js';
import { gradeOf } from './judge.js';

/** All that the scores need of one topic's ranking, which may have a thousand documents. */
export interface RankingValue {
  length: number;
  /** The relevant documents, best first. */
  hits: [rank: number, grade: number][];
  /** For each of `RETRIEVAL_MEASURES`, how many of the documents that it looks at are judged. */
  judged: number[];
  /** The first rank that has no verdict. */
  gap: number | null;
}

export function valueOf(responses: readonly GradedResponse[]): RankingValue {
  const ranked = responses.map((judged) => ({ rank: judged.response.rank, grade: gradeOf(judged) }));
  const known = ranked.flatMap(({ rank, grade }) => (grade !== null && isJudged(grade) ? { rank, grade } : []));
  return {
    length: ranked.length,
    hits: known.filter(({ grade }) => isRelevant(grade)).map(({ rank, grade }) => [rank, grade]),
    judged: RETRIEVAL_MEASURES.map(({ depth }) => known.filter(({ rank }) => rank <= depth).length),
    gap: ranked.find(({ grade }) => grade === null)?.rank ?? null,
  };
}
