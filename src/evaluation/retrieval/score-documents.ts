import type { DocumentRun, Qrels } from './document-ranking.js';
import { idealOf, isJudged, isRelevant, RETRIEVAL_MEASURES, type RetrievalMeasure } from './measures.js';

export interface DocumentScore {
  measure: string;
  value: number;
  /** Of the documents that the measure looks at; null when there is none. */
  judgedShare: number | null;
}

/** A topic of the qrels, without the documents that were pooled and not judged. */
interface Topic {
  name: string;
  ids: string[];
  grades: number[];
  ideal: number[];
}

function topicOf(name: string, all: ReadonlyMap<string, number>): Topic {
  const judged = [...all].filter(([, grade]) => isJudged(grade));
  const grades = judged.map(([, grade]) => grade);
  return { name, ids: judged.map(([id]) => id), grades, ideal: idealOf(grades) };
}

function scoreRun(run: DocumentRun, topics: readonly Topic[], measures: readonly RetrievalMeasure[]): DocumentScore[] {
  const totals = measures.map((measure) => ({ measure, value: 0, judged: 0, returned: 0 }));
  for (const { name, ids, grades, ideal } of topics) {
    const ranking = run.get(name);
    if (!ranking) continue;
    const judged: { rank: number; grade: number }[] = [];
    ranking.ranksOf(ids).forEach((rank, at) => {
      if (rank > 0) judged.push({ rank, grade: grades[at] as number });
    });
    const hits = judged.filter(({ grade }) => isRelevant(grade)).sort((a, b) => a.rank - b.rank);
    for (const total of totals) {
      const { depth } = total.measure;
      if (ideal.length > 0) total.value += total.measure.of({ hits, ideal });
      total.judged += judged.filter(({ rank }) => rank <= depth).length;
      total.returned += Math.min(ranking.length, depth);
    }
  }
  return totals.map(({ measure, value, judged, returned }) => ({
    measure: measure.name,
    value: value / topics.length,
    judgedShare: returned === 0 ? null : judged / returned,
  }));
}

/** As `trec_eval -c`: means over every topic of the qrels, of which there is at least one. */
export function documentScorer(
  qrels: Qrels,
  measures: readonly RetrievalMeasure[] = RETRIEVAL_MEASURES,
): (run: DocumentRun) => DocumentScore[] {
  const topics = [...qrels].map(([name, grades]) => topicOf(name, grades));
  return (run) => scoreRun(run, topics, measures);
}
