import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../../campaigns/task.entity.js';
import { textKey } from '../../../evaluation/keys.js';
import type { Nugget, Question } from '../../../evaluation/model.js';
import { poolInParts, type PoolItem } from '../../../judging/task-pool.js';
import type { GradedItem } from '../../graded/item.js';
import { COVERAGE } from '../parts.js';

/** Labels are about a nugget under one wording, whatever its place and its importance. */
export const wordingOf = ({ id, text }: Pick<Nugget, 'id' | 'text'>): string => JSON.stringify([id, textKey(text)]);

export type CountLabels = (question: string, nugget: Nugget) => number;

/** The labels that count on the nuggets of some questions, in the answers that are in the pool. */
export async function labelsOnNuggets(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<CountLabels> {
  const counts = new Map<string, number>();
  for await (const { items } of poolInParts(manager, ref, questions, { ofRuns: [] })) {
    for (const { question, scale, part, wording, pooled, judgments } of items as (PoolItem & GradedItem)[]) {
      if (scale !== COVERAGE.id || !pooled) continue;
      const key = question + wordingOf({ id: part ?? '', text: wording ?? '' });
      counts.set(key, (counts.get(key) ?? 0) + judgments.length);
    }
  }
  return (question, nugget) => counts.get(question + wordingOf(nugget)) ?? 0;
}
