import { memoize } from '../../evaluation/collections.js';
import { currentJudgments } from '../../evaluation/judging.js';
import { type Label, LABELS, type QuestionType, type Unit, UNITS } from '../../evaluation/model.js';
import { type Agreement, measureLabelled } from '../../evaluation/statistics/agreement.js';
import { type Item, itemKey, type Judgment } from './item.js';
import { identifyingParts, isCredited } from './scoring/items.js';

/** How far the judges agree in a table of judgments that comes without its task. */
export function measureAgreement(
  judgments: readonly Judgment[],
  typeOf: (questionId: string) => QuestionType,
  credit: readonly Label[],
): Agreement<Unit>[] {
  const keyOf = memoize((item: Item): string => {
    const type = typeOf(item.question);
    return itemKey(identifyingParts(item, type, { hasDocuments: true }), type);
  });
  const byJudges = judgments.filter(({ role }) => role === 'judge');
  const labelled = [...currentJudgments(byJudges, keyOf).values()].map(({ item, byJudge }) => ({
    unit: item.unit,
    labels: new Map([...byJudge].map(([judge, { label }]) => [judge ?? '', label])),
  }));
  const scales = UNITS.map((id) => ({ id, credited: LABELS.filter((label) => isCredited(label, id, credit)) }));
  return measureLabelled(labelled, scales);
}
