import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { mostFrequent } from '../../evaluation/judging.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { type Compared, nearestCategory } from '../../evaluation/statistics/model-agreement.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { loadModelLabels, type StoredModelLabel } from '../../judging/models/model-labels.store.js';
import { loadPool, type PoolItem } from '../../judging/task-pool.js';
import type { ItemType } from '../../kinds/item-type.js';

/** An item that is settled, and that the model labelled. */
export interface ComparedItem {
  item: PoolItem;
  label: StoredModelLabel;
  /** One for each scale that both have. */
  compared: Compared[];
}

export const judgesLabelsOn = (type: ItemType, item: PoolItem, unit: string): string[] =>
  item.judgments.flatMap((one) => (one.role === 'judge' && type.categoriesOf(item, one).get(unit)) || []);

/** Where votes are averaged there is no verdict, and their majority stands for it. A tie is left out. */
function compare(type: ItemType, rules: TaskRules, item: PoolItem, given: StoredModelLabel): Compared[] {
  const verdicts = item.verdict.label === null ? null : type.categoriesOf(item, item.verdict);
  const scales = type.scales(rules);
  return [...type.categoriesOf(item, given)].flatMap(([unit, label]) => {
    const scale = scales.find(({ id }) => id === unit);
    const verdict = verdicts ? verdicts.get(unit) : mostFrequent(judgesLabelsOn(type, item, unit));
    return scale && verdict ? { unit, verdict: nearestCategory(verdict, scale), label } : [];
  });
}

/** Nothing here tells of a label on an item that people have yet to settle. */
export async function compareItems(
  manager: EntityManager,
  ref: TaskRef,
  model: string,
  questions: readonly Question[],
): Promise<{ pool: PoolItem[]; labels: StoredModelLabel[]; items: ComparedItem[] }> {
  const type = itemTypeOf(ref.task);
  const { rules } = ref.task;
  const byId = new Map(questions.map((question) => [question.id, question]));
  const pool = await loadPool(manager, ref, questions);
  const labels = (await loadModelLabels(manager, ref.task, [...byId.keys()], model)).filter(({ later }) => !later);
  const byItem = new Map(labels.map((label) => [label.itemId, label]));
  const items = pool.flatMap((item) => {
    const label = byItem.get(item.id);
    if (!label || item.verdict.state !== 'settled') return [];
    if (type.isSetAside?.(item, byId.get(item.question) as Question, rules)) return [];
    return { item, label, compared: compare(type, rules, item, label) };
  });
  return { pool, labels, items };
}
