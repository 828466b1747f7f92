/** One topic of a run, as the measures see it. */
export interface GradedRanking {
  /** The relevant documents that the run found, best first. Ranks start at 1. */
  hits: readonly { rank: number; grade: number }[];
  /** The grades of all the topic's relevant documents, highest first. Never empty. */
  ideal: readonly number[];
}

export interface RetrievalMeasure {
  name: string;
  /** The last rank that it looks at. */
  depth: number;
  of(ranking: GradedRanking): number;
}

/** In qrels, a negative grade marks a document that was pooled and not judged. */
export const isJudged = (grade: number): boolean => grade >= 0;
export const isRelevant = (grade: number): boolean => grade >= 1;
export const idealOf = (grades: readonly number[]): number[] => grades.filter(isRelevant).sort((a, b) => b - a);

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const gain = (grade: number, rank: number): number => grade / Math.log2(rank + 1);

export const MAP: RetrievalMeasure = {
  name: 'map',
  depth: Infinity,
  of: ({ hits, ideal }) => sum(hits.map(({ rank }, found) => (found + 1) / rank)) / ideal.length,
};

export const MRR: RetrievalMeasure = {
  name: 'mrr',
  depth: Infinity,
  of: ({ hits: [first] }) => (first ? 1 / first.rank : 0),
};

export function ndcgAt(depth: number): RetrievalMeasure {
  return {
    name: `ndcg@${depth}`,
    depth,
    of: ({ hits, ideal }) =>
      sum(hits.filter(({ rank }) => rank <= depth).map(({ grade, rank }) => gain(grade, rank))) /
      sum(ideal.slice(0, depth).map((grade, index) => gain(grade, index + 1))),
  };
}

export function recallAt(depth: number): RetrievalMeasure {
  return {
    name: `recall@${depth}`,
    depth,
    of: ({ hits, ideal }) => hits.filter(({ rank }) => rank <= depth).length / ideal.length,
  };
}

export const NDCG_AT_10 = ndcgAt(10);
export const RECALL_AT_100 = recallAt(100);

export const RETRIEVAL_MEASURES: readonly RetrievalMeasure[] = [MAP, MRR, NDCG_AT_10, RECALL_AT_100];
