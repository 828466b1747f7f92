import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { type QuestionChanges, Questions } from '../questions/questions.service.js';

/** Judgments outlive the runs that called for them, so a judged question keeps its id and its type. */
@Injectable()
export class JudgmentProtection {
  constructor(questions: Questions) {
    questions.changing.listen((manager, changes) => this.clearItems(manager, changes));
  }

  private async clearItems(manager: EntityManager, { task, removed, edited }: QuestionChanges): Promise<void> {
    const retyped = edited.filter(({ before, after }) => before.type !== after.type).map(({ after }) => after);
    const parameters = [task.id, [...removed, ...retyped].map((question) => question.id)];
    const [judged] = await rows<{ question: string }>(
      manager,
      `SELECT question FROM items i JOIN judgments j ON j.item_id = i.id
       WHERE task_id = $1 AND question = ANY ($2) LIMIT 1`,
      parameters,
    );
    if (judged) {
      throw new Refusal(409, 'question-has-judgments', {
        en: `Question "${judged.question}" has judgments: it cannot be removed, nor change type. Withdraw it instead.`,
        fr: `La question « ${judged.question} » a des jugements : elle ne peut ni être supprimée ni changer de type. Retirez-la plutôt.`,
      });
    }
    await rows(manager, 'DELETE FROM items WHERE task_id = $1 AND question = ANY ($2)', parameters);
  }
}
