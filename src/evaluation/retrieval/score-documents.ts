import type { DocumentRun, Qrels } from './document-ranking.js';
import { RETRIEVAL_MEASURES, type RetrievalMeasure } from './measures.js';

export interface DocumentScore {
  measure: string;
  value: number;
  /** Of the documents that the measure looks at; null when there is none. */
  judgedShare: number | null;
}

/** As `trec_eval -c`: means over every topic of the qrels, of which there is at least one. */
export function scoreDocuments(
  run: DocumentRun,
  qrels: Qrels,
  measures: readonly RetrievalMeasure[] = RETRIEVAL_MEASURES,
): DocumentScore[] {
  const totals = measures.map((measure) => ({ measure, value: 0, judged: 0, returned: 0 }));
  for (const [topic, grades] of qrels) {
    const documents = run.get(topic) ?? [];
    const judged: { rank: number; grade: number }[] = [];
    documents.forEach(({ id }, index) => {
      const grade = grades.get(id);
      if (grade !== undefined && grade >= 0) judged.push({ rank: index + 1, grade });
    });
    const hits = judged.filter(({ grade }) => grade >= 1);
    const ideal = [...grades.values()].filter((grade) => grade >= 1).sort((a, b) => b - a);
    for (const total of totals) {
      const { depth } = total.measure;
      if (ideal.length > 0) total.value += total.measure.of({ hits, ideal });
      total.judged += judged.findLastIndex(({ rank }) => rank <= depth) + 1;
      total.returned += Math.min(documents.length, depth);
    }
  }
  return totals.map(({ measure, value, judged, returned }) => ({
    measure: measure.name,
    value: value / qrels.size,
    judgedShare: returned === 0 ? null : judged / returned,
  }));
}
