import type { EntityManager } from 'typeorm';
import { changesCorpus } from '../campaigns/task.entity.js';
import type { TaskChange } from '../campaigns/tasks.service.js';
import { anyRow, rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import type { QuestionChanges } from '../questions/questions.service.js';
import { deleteItems } from './pool.store.js';

// Judgments outlive the runs that called for them, so a judged question keeps its id, its type and its corpus.

export async function keepJudgedCorpus(manager: EntityManager, { task, before }: TaskChange): Promise<void> {
  if (!changesCorpus(before, task)) return;
  const sql = 'SELECT FROM judgments WHERE item_task = $1 LIMIT 1';
  if (!(await anyRow(manager, sql, [task.id]))) return;
  throw new Refusal(409, 'task-has-judgments', {
    en: `Task "${task.slug}" has judgments, which rest on its documents, so its corpus can no longer change.`,
    fr: `La tâche « ${task.slug} » a des jugements, qui reposent sur ses documents : son corpus ne peut plus changer.`,
  });
}

export async function clearUnjudgedItems(
  manager: EntityManager,
  { task, removed, edited }: QuestionChanges,
): Promise<void> {
  const retyped = edited.filter(({ before, after }) => before.type !== after.type).map(({ after }) => after);
  const ids = [...removed, ...retyped].map((question) => question.id);
  const [judged] = await rows<{ question: string }>(
    manager,
    'SELECT item_question AS question FROM judgments WHERE item_task = $1 AND item_question = ANY ($2) LIMIT 1',
    [task.id, ids],
  );
  if (judged) {
    throw new Refusal(409, 'question-has-judgments', {
      en: `Question "${judged.question}" has judgments: it cannot be removed, nor change type. Withdraw it instead.`,
      fr: `La question « ${judged.question} » a des jugements : elle ne peut ni être supprimée ni changer de type. Retirez-la plutôt.`,
    });
  }
  await deleteItems(manager, task.id, ids);
}
