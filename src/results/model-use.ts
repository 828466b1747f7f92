import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { Localized } from '../evaluation/language.js';
import { useOfModel } from '../evaluation/sampling/summary.js';
import { secondJudgeUse } from '../judging/second/second-counts.js';

/**
 * Says in whole sentences what one feature lets a model's labels do to a task's figures, or nothing if the task does not
 * use it. Everyone may read them. It runs for each ranking, so it reads no more than counts.
 */
type ModelUse = (manager: EntityManager, ref: TaskRef) => Promise<Localized[]> | Localized[];

const sampleUse: ModelUse = (_, { task: { rules } }) => (rules.sample?.model ? [useOfModel(rules.sample.model)] : []);

const USES: ModelUse[] = [sampleUse, secondJudgeUse];

/** Publications freeze these sentences. The results' page, the workbook and the package show them. */
export async function modelUseOf(manager: EntityManager, ref: TaskRef): Promise<Localized[] | undefined> {
  const sentences: Localized[] = [];
  for (const use of USES) sentences.push(...(await use(manager, ref)));
  return sentences.length > 0 ? sentences : undefined;
}
