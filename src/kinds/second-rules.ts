import type { TaskRules } from '../evaluation/rules.js';
import type { Finding } from '../formats/messages/catalog.js';
import { kindOf } from './index.js';
import { KIND_PROBLEMS } from './messages.js';

/** Why a task cannot have its second judge or its second look. `key` is the rule's, under `judging` in campaign.yaml. */
export function faultOfSecond(kind: string, rules: TaskRules): (Finding & { key: string }) | null {
  const { second, secondLook, judges, specialists, specialistsFor } = rules.judging;
  if (second === undefined && secondLook === undefined) return null;
  const key = second === undefined ? 'second_look' : 'second';
  const { itemType } = kindOf(kind);
  if (!itemType?.isAsked(rules)) return { ...KIND_PROBLEMS['second-without-judges'](key), key };
  if (!itemType.isDisputable) return { ...KIND_PROBLEMS['second-without-verdicts'](key, kind), key };
  if (second === undefined) return null;
  if (judges !== 2) return { ...KIND_PROBLEMS['second-of-two'](judges), key };
  // Whoever comes first may settle an item alone, so it could get its verdict without the specialist.
  if (specialists === 1 && specialistsFor === 'all') return { ...KIND_PROBLEMS['second-with-specialist'](), key };
  return null;
}
