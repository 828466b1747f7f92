import type { EntityManager } from 'typeorm';
import type { Task, TaskRef } from '../../campaigns/task.entity.js';
import { sum } from '../../evaluation/collections.js';
import type { Localized } from '../../evaluation/language.js';
import {
  auditOf,
  describeSecondJudging,
  describeSecondLook,
  type SecondJudging,
} from '../../evaluation/second-judge.js';
import { auditDrawsOf } from '../../kinds/second-judge.js';
import { type Count, totalsOf } from '../counts/counts.store.js';
import { keyOf, type SecondKey, stagesIn } from '../counts/keys.js';
import type { PoolItem } from '../task-pool.js';

/** Below this many first labels, how often the model agrees with them is chance. */
const ENOUGH_LABELS = 20;

/** The keys of the topic `second`, for all the items of one question. A key may come several times. */
export function secondKeysOf(items: readonly PoolItem[]): string[] {
  const compared = items.filter(({ seconding, judgments }) => seconding && judgments.some(({ later }) => !later));
  const firsts = compared.flatMap(({ seconding }) => seconding?.firstAgrees ?? []);
  return [
    ...firsts.map((agrees) => keyOf(['first', agrees])),
    ...auditDrawsOf(compared).map((draw) => keyOf(['audit', draw.items, draw.differing])),
  ];
}

function parsed(totals: readonly Count[]): { key: SecondKey; count: number }[] {
  return totals
    .filter(({ topic }) => topic === 'second')
    .map(({ key, count }) => ({ key: JSON.parse(key) as SecondKey, count }));
}

/** How often the model has given the first judge's label so far. Null while there are too few to tell. */
export function firstAgreementIn(totals: readonly Count[]): number | null {
  const firsts = parsed(totals).filter(({ key }) => key[0] === 'first');
  const all = sum(firsts, ({ count }) => count);
  return all < ENOUGH_LABELS ? null : sum(firsts, ({ key, count }) => (key[1] ? count : 0)) / all;
}

/** `totals` have the topics `stage` and `second`. */
export function secondJudgingIn({ rules }: Task, totals: readonly Count[]): SecondJudging | null {
  const model = rules.judging.second;
  if (model === undefined) return null;
  const draws = parsed(totals).flatMap(({ key, count }) =>
    key[0] === 'audit' ? { items: key[1], differing: key[2], count } : [],
  );
  const verdicts = sum(stagesIn(totals), ({ second, count }) => (second === 'settled' ? count : 0));
  return { model, verdicts, audit: auditOf(draws) };
}

/** What the readers of a task's results are told of its second judge and its second look. */
export async function secondJudgeUse(manager: EntityManager, { task }: TaskRef): Promise<Localized[]> {
  const { second, secondLook } = task.rules.judging;
  const totals = second === undefined ? [] : await totalsOf(manager, task.id, ['stage', 'second']);
  const judging = secondJudgingIn(task, totals);
  return [
    ...(judging ? describeSecondJudging(judging) : []),
    ...(secondLook === undefined ? [] : [describeSecondLook(secondLook)]),
  ];
}
