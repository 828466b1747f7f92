import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { found, Refusal } from '../../platform/refusal.js';
import { questionsOf } from '../../questions/questions.store.js';
import { itemTypeOf, labelOf } from '../item-types.js';
import type { CheckedLabel } from '../labels.service.js';
import { loadPool } from '../task-pool.js';
import { decisionBy, isDecision, verdictsWithout } from './adjudicator-view.js';

/** Overruling needs a reason. A decision that keeps its label keeps its reason. */
export async function withReasons(
  manager: EntityManager,
  ref: TaskRef,
  judgeId: string,
  decisions: CheckedLabel[],
): Promise<CheckedLabel[]> {
  const type = itemTypeOf(ref.task);
  const questions = await questionsOf(manager, ref.task, [...new Set(decisions.map((one) => one.question))]);
  const pool = await loadPool(manager, ref, questions);
  const standing = verdictsWithout(ref, questions, pool, decisionBy(judgeId));
  const items = new Map(pool.map((item) => [item.id, item]));

  return decisions.map((decision) => {
    const item = found(items.get(decision.item));
    if (decision.value === null) return decision;
    const label = labelOf(type, item, decision.value);
    const { judgments, verdict } = item;
    const earlier = verdict.unplaced ? judgments.findLast(isDecision) : judgments.find(decisionBy(judgeId));
    const comment = decision.comment ?? (earlier && labelOf(type, item, earlier) === label ? earlier.comment : null);
    if (!comment && (standing.of(item).label ?? label) !== label) {
      const text = type.textOf(item);
      throw new Refusal(400, 'reason-needed', {
        en: `${text ? `"${text}"` : 'This item'} (question ${item.question}) already has a verdict. To overrule it, give a reason as your comment.`,
        fr: `${text ? `« ${text} »` : 'Cet élément'} (question ${item.question}) a déjà un verdict. Pour l’infirmer, donnez un motif en commentaire.`,
      });
    }
    return { ...decision, comment };
  });
}
