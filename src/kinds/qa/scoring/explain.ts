import { groupBy } from '../../../evaluation/collections.js';
import { itemsOf } from './items.js';
import { itemKeyer } from '../../../evaluation/keys.js';
import type { Item, Judgment, Question, RunResponse } from '../../../evaluation/model.js';
import { looseKey } from '../../../evaluation/loose-key.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { deriveVerdicts, type Verdict } from './verdicts.js';

export interface Explanation<Given extends Judgment> {
  item: Item;
  verdict: Verdict;
  labels: Given[];
  /** Under loose matching, the near-identical items whose verdict it takes. */
  borrowedFrom: { item: Item; labels: Given[] }[];
}

/** Traces the verdicts of one question's responses to the current judgments that make them. */
export function explainer<Given extends Judgment>(
  setup: TaskSetup,
  question: Question,
  judgments: readonly Given[],
): (response: RunResponse) => Explanation<Given>[] {
  const verdicts = deriveVerdicts(setup, [question], judgments);
  const keyOf = itemKeyer([question]);
  const looseKeyOf = itemKeyer([question], (text) => looseKey(text, setup.language));
  const byItem = groupBy(judgments, ({ item }) => keyOf(item));
  const labelsOf = (item: Item): Given[] =>
    (byItem.get(keyOf(item)) ?? []).toSorted((a, b) => Number(a.role !== 'judge') - Number(b.role !== 'judge'));
  return (response) =>
    itemsOf(response, question.type, setup).map((item) => {
      const verdict = verdicts.of(item);
      const lenders = verdict.source === 'loose' ? verdicts.settledOn(question.id) : [];
      const borrowedFrom = lenders
        .filter((other) => looseKeyOf(other.item) === looseKeyOf(item))
        .map((other) => ({ item: other.item, labels: labelsOf(other.item) }));
      return { item, verdict, labels: labelsOf(item), borrowedFrom };
    });
}
