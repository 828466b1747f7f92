import { compareCodePoints } from '../../evaluation/collections.js';
import type { RunResponse } from '../../evaluation/model.js';
import { compareRanked, type RankedDocument } from '../../evaluation/retrieval/document-ranking.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { trecId, writeDocumentRun } from '../../formats/field/trec-document-run.js';
import type { GradedJudgment } from '../graded/item.js';
import { gradedVerdicts } from '../graded/verdicts.js';
import { graded } from './graded.js';

/** One question's verdicts. A document that awaits one has no line, and nor has one that only later runs brought. */
export function qrelsOf(judgments: readonly GradedJudgment[], { rules }: TaskSetup): string {
  const official = judgments.filter(({ later }) => !later);
  const verdicts = gradedVerdicts(graded, rules, official);
  const lines = verdicts.items.flatMap((item) => {
    const { label } = verdicts.of(item);
    return label === null ? [] : `${trecId(item.question)} 0 ${trecId(item.document ?? '')} ${label}\n`;
  });
  return lines.sort(compareCodePoints).join('');
}

/** trec_eval goes by the scores, so a ranking whose own scores would give another order gets new ones. */
export function runLines(question: string, responses: readonly RunResponse[], tag: string): string {
  const documents = responses.map(({ document, score }) => ({ id: trecId(document ?? ''), score: score ?? NaN }));
  const isInOrder = (one: RankedDocument, at: number): boolean =>
    !Number.isNaN(one.score) && (at === 0 || compareRanked(documents[at - 1] as RankedDocument, one) < 0);
  const byRank = documents.map(({ id }, at) => ({ id, score: documents.length - at }));
  return writeDocumentRun(question, documents.every(isInOrder) ? documents : byRank, tag);
}
