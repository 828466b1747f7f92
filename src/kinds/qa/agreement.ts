import { memoize } from '../../evaluation/collections.js';
import { currentJudgments, verdictOf } from '../../evaluation/judging.js';
import { type ModelLabel, namedByVersion } from '../../evaluation/model-labels.js';
import { type Label, LABELS, type QuestionType, type Unit, UNITS } from '../../evaluation/model.js';
import { type Agreement, measureLabelled } from '../../evaluation/statistics/agreement.js';
import { agreementOfModels, type ModelAgreement } from '../../evaluation/statistics/model-agreement.js';
import { type Item, itemKey, type Judgment } from './item.js';
import { identifyingParts, isCredited } from './scoring/items.js';

function keyerBy(typeOf: (questionId: string) => QuestionType): (item: Item) => string {
  return memoize((item: Item): string => {
    const type = typeOf(item.question);
    return itemKey(identifyingParts(item, type, { hasDocuments: true }), type);
  });
}

/** How far the judges agree in a table of judgments that comes without its task. */
export function measureAgreement(
  judgments: readonly Judgment[],
  typeOf: (questionId: string) => QuestionType,
  credit: readonly Label[],
): Agreement<Unit>[] {
  const keyOf = keyerBy(typeOf);
  const byJudges = judgments.filter(({ role }) => role === 'judge');
  const labelled = [...currentJudgments(byJudges, keyOf).values()].map(({ item, byJudge }) => ({
    unit: item.unit,
    labels: new Map([...byJudge].map(([judge, { label }]) => [judge ?? '', label])),
  }));
  const scales = UNITS.map((id) => ({ id, credited: LABELS.filter((label) => isCredited(label, id, credit)) }));
  return measureLabelled(labelled, scales);
}

/** How far each model agrees with the verdicts of such a table. An item needs two labels, unless there is one judge. */
export function measureModels(
  judgments: readonly Judgment[],
  modelLabels: readonly ModelLabel<Item>[],
  typeOf: (questionId: string) => QuestionType,
): ModelAgreement[] {
  if (modelLabels.length === 0) return [];
  const keyOf = keyerBy(typeOf);
  const judges = new Set(judgments.filter(({ role }) => role === 'judge').map(({ judge }) => judge));
  const current = currentJudgments(judgments, keyOf);
  const verdictOn = (item: Item): Label | null => {
    const own = current.get(keyOf(item));
    return own
      ? verdictOf(
          own,
          Math.min(2, judges.size),
          ({ label }) => label,
          () => null,
        ).label
      : null;
  };
  const named = namedByVersion(modelLabels) as (ModelLabel<Item> & { label: Label })[];
  const latest = new Map(named.map((one) => [JSON.stringify([one.model, keyOf(one.item)]), one]));
  return agreementOfModels(
    [...latest.values()].map(({ model, item, label }) => ({ model, unit: item.unit, label, verdict: verdictOn(item) })),
  );
}
