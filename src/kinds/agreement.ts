import { type BaseItem, type BaseJudgment, currentJudgments, type Scale } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import type { TaskRules } from '../evaluation/rules.js';
import { type Labelled, measureLabelled, numbersOn } from '../evaluation/statistics/agreement.js';
import type { ExportedAgreement } from '../outputs/workbook/exported-results.js';
import type { TaskKind } from './kind.js';

/** How far the judges agree before adjudication, scale by scale. What was judged for later runs is left out. */
export function agreementOf(
  { itemType }: TaskKind,
  rules: TaskRules,
  questions: readonly Question[],
  judgments: readonly BaseJudgment[],
): ExportedAgreement[] {
  if (!itemType) return [];
  const byId = new Map(questions.map((question) => [question.id, question]));
  const questionOf = (item: BaseItem): Question => byId.get(item.question) as Question;
  const counted = judgments.filter(({ role, later, item }) => role === 'judge' && !later && byId.has(item.question));
  const identity = (item: BaseItem): string => itemType.identity(item, questionOf(item));

  const labelled = [...currentJudgments(counted, identity).values()].flatMap(({ item, byJudge }) => {
    if (itemType.isSetAside?.(item, questionOf(item), rules)) return [];
    const byScale = new Map<string, Map<string, string>>();
    for (const [judge, judgment] of byJudge) {
      for (const [scale, category] of itemType.categoriesOf(item, judgment)) {
        byScale.set(scale, (byScale.get(scale) ?? new Map<string, string>()).set(judge, category));
      }
    }
    return [...byScale].map(([unit, labels]) => ({ unit, labels }));
  });
  return agreementOn(itemType.scales(rules), labelled);
}

export function agreementOn(scales: readonly Scale[], labelled: readonly Labelled[]): ExportedAgreement[] {
  const measured = scales.map((scale) => ({
    id: scale.id,
    credited: scale.categories.filter((category) => category.credited).map(({ value }) => value),
    numbers: numbersOn(scale),
  }));
  return measureLabelled(labelled, measured).map((row) => ({
    ...row,
    title: scales.find(({ id }) => id === row.unit)?.title,
  }));
}
