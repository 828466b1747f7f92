import { Injectable } from '@nestjs/common';
import type { TaskScope } from '../campaigns/scope.js';
import type { Question } from '../evaluation/model.js';
import { Hook } from '../platform/hook.js';
import type { PoolItem } from './task-pool.js';

export interface Hearing {
  scope: TaskScope;
  judgeId: string;
  question: Question;
  ruling: { outcome: 'upheld' | 'changed'; label?: string; reply: string };
  /** The verdict once the ruling is applied. Whoever applies it sets this. */
  label?: string;
}

export interface CaseOpening {
  scope: TaskScope;
  pool: PoolItem[];
  /** Null when the contested verdict comes from the key. */
  itemId: string | null;
  /** The items to show. */
  items: PoolItem[];
  /** Further fields of the case's file. */
  details: Record<string, unknown>;
}

/** Where a kind of task takes part in an appeal. */
@Injectable()
export class AppealHooks {
  /** Lets a kind add to what the adjudicator is shown. */
  readonly opening = new Hook<CaseOpening>();
  /** A verdict that comes from the key has no item to relabel: the task's kind applies the ruling. */
  readonly rulingOnKey = new Hook<Hearing>();
}
