import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment } from '../../evaluation/judging.js';
import type { Question } from '../../evaluation/model.js';
import { compareWithModel, type Seconding } from '../../kinds/second-judge.js';
import { itemTypeOf } from '../item-types.js';
import { loadModelLabels } from '../models/model-labels.store.js';

interface JudgedItem extends BaseItem {
  id: string;
  judgments: BaseJudgment[];
  seconding?: Seconding;
}

/** Where the rules name a second judge: notes on these items, and on their judgments, what it makes of them. */
export async function markSeconded(
  manager: EntityManager,
  task: Task,
  questions: readonly Question[],
  items: readonly JudgedItem[],
): Promise<void> {
  const { second } = task.rules.judging;
  if (second === undefined) return;
  const type = itemTypeOf(task);
  const byId = new Map(questions.map((question) => [question.id, question]));
  const stored = await loadModelLabels(manager, task, [...byId.keys()], second);
  const ofModel = new Map(stored.map((label) => [label.itemId, label]));
  for (const item of items) {
    const label = ofModel.get(item.id);
    if (!label) continue;
    const labels = item.judgments.filter(({ role }) => role === 'judge');
    const { seconding, seconded } = compareWithModel(type, byId.get(item.question) as Question, item, labels, label);
    item.seconding = seconding;
    for (const judgment of seconded) judgment.seconded = true;
  }
}
