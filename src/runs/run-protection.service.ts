import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type EntityManager, In } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { type TaskChange, Tasks } from '../campaigns/tasks.service.js';
import type { Localized } from '../evaluation/language.js';
import { Refusal } from '../platform/refusal.js';
import { type QuestionChanges, Questions } from '../questions/questions.service.js';
import { Run } from './run.entity.js';

/** Refuses the edits that would make a task's runs mean something else. */
@Injectable()
export class RunProtection {
  constructor(tasks: Tasks, questions: Questions) {
    tasks.changed.listen((manager, change) => this.refuse(manager, change.task, harmOfTaskChange(change)));
    questions.changing.listen((manager, change) => this.refuse(manager, change.task, harmOfQuestionChanges(change)));
  }

  private async refuse(manager: EntityManager, task: Task, harm: Localized | null): Promise<void> {
    if (!harm || !(await manager.existsBy(Run, { taskId: task.id, status: In(['checking', 'accepted']) }))) return;
    throw new Refusal(409, 'task-has-runs', {
      en: `Task "${task.slug}" has runs, so ${harm.en}`,
      fr: `La tâche « ${task.slug} » a des runs : ${harm.fr}`,
    });
  }
}

function harmOfTaskChange({ task, before }: TaskChange): Localized | null {
  const basis = ({ kind, corpusId, rules }: Task): unknown => [kind, corpusId, rules.units.toSorted()];
  if (isDeepStrictEqual(basis(task), basis(before))) return null;
  return {
    en: 'its kind, its corpus and its units can no longer change. Make a new task instead.',
    fr: 'son genre, son corpus et ses unités ne peuvent plus changer. Créez plutôt une autre tâche.',
  };
}

function harmOfQuestionChanges({ removed: [removed], edited }: QuestionChanges): Localized | null {
  if (removed) {
    return {
      en: `question "${removed.id}" cannot be removed. Withdraw it instead, with a reason.`,
      fr: `la question « ${removed.id} » ne peut pas être supprimée. Retirez-la plutôt, avec un motif.`,
    };
  }
  const retyped = edited.find(({ before, after }) => before.type !== after.type)?.after;
  if (!retyped) return null;
  return {
    en: `the type of question "${retyped.id}" cannot change. Withdraw it instead, with a reason.`,
    fr: `le type de la question « ${retyped.id} » ne peut pas changer. Retirez-la plutôt, avec un motif.`,
  };
}
