import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { organizes, type TaskScope } from '../../../campaigns/scope.js';
import type { Task } from '../../../campaigns/task.entity.js';
import { Judges } from '../../../judging/judges.service.js';
import { Practice } from '../../../judging/practice/practice.service.js';
import { notOfItsKind, Refusal } from '../../../platform/refusal.js';
import { requireQuestionsReleased } from '../../../questions/released-questions.js';
import { noteReader } from './nugget-readers.store.js';

const ENDED = new Refusal(409, 'judging-ended', {
  en: 'The judging of this task has ended, so only organizers can work on its nuggets.',
  fr: 'Le jugement de cette tâche est terminé : seuls les organisateurs peuvent travailler sur ses pépites.',
});

const SET_ASIDE = new Refusal(403, 'set-aside', {
  en: 'Your labels in this task were set aside, so you cannot work on its nuggets.',
  fr: 'Vos jugements dans cette tâche ont été écartés : vous ne pouvez pas travailler sur ses pépites.',
});

const PRACTICE_FIRST = new Refusal(409, 'practice-due', {
  en: 'Do this task’s practice first. It opens when you start judging.',
  fr: 'Faites d’abord l’entraînement de cette tâche. Il s’ouvre quand vous commencez à juger.',
});

export const hasLongAnswers = ({ kind }: Task): boolean => kind === 'longform';

export function requireLongAnswers({ task }: TaskScope): void {
  if (!hasLongAnswers(task)) throw notOfItsKind();
}

/** `task` may be newer than the scope's. */
export function requireJudgingOpen(scope: TaskScope, task: Task): void {
  if (task.judgingEnded && !organizes(scope)) throw ENDED;
}

/** Organizers work on nuggets at any time, and judges while they may judge. */
@Injectable()
export class NuggetAccess {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly practice: Practice,
  ) {}

  /** For the questions' texts, and how many nuggets each has. */
  async toList(scope: TaskScope): Promise<void> {
    requireLongAnswers(scope);
    if (organizes(scope)) return;
    // A campaign that was run elsewhere is judged without ever releasing its questions here.
    if (scope.timeline.phase !== 'closed') requireQuestionsReleased(scope);
    requireJudgingOpen(scope, scope.task);
    const judge = await this.judges.statusOf(scope);
    if (judge.excluded) throw SET_ASIDE;
    if (await this.practice.isDue(scope, judge.id)) throw PRACTICE_FIRST;
  }

  /** For the nuggets themselves, and the runs' answers. */
  async toOpen(scope: TaskScope): Promise<void> {
    await this.toList(scope);
    if (!organizes(scope)) await noteReader(this.dataSource.manager, scope.task, await this.judges.idOf(scope));
  }
}
