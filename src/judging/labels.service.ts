import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { BaseItem, JudgmentRole } from '../evaluation/judging.js';
import type { Question, QuestionType } from '../evaluation/model.js';
import { WrongValue } from '../kinds/item-type.js';
import { rows } from '../platform/database/sql.js';
import { Hook } from '../platform/hook.js';
import { found, Refusal } from '../platform/refusal.js';
import { questionOf, questionsOf } from '../questions/questions.store.js';
import { Assignments } from './assignments.service.js';
import { itemTypeOf } from './item-types.js';
import { Judges } from './judges.service.js';
import type { NewLabel, SavedLabels } from './judging.dto.js';
import { type JudgeRecord, storeDecisions, storeJudgeLabels, withReasons } from './judgments.store.js';
import { keepLateLabels } from './late-labels.js';
import { labelsAlterPool, lockPool, refreshPool } from './pool.store.js';
import { contextsOf } from './question-views.js';

export interface CheckedLabel extends JudgeRecord {
  question: string;
  needsSlot: boolean;
  isNew: boolean;
}

export interface Deciding {
  scope: TaskScope;
  judgeId: string;
  questions: Question[];
  decisions: CheckedLabel[];
  /** A listener adds here what must wait until the decisions are stored. */
  afterwards: (() => Promise<void>)[];
}

interface ItemRow extends BaseItem {
  id: string;
  content: object;
  type: QuestionType;
  /** The ids of the given labels that an earlier request stored. */
  stored: string[];
  /** The judge has a slot on the item, under a lease that is not about to run out. */
  secure: boolean;
}

const questionIdsOf = (labels: CheckedLabel[]): string[] => [...new Set(labels.map(({ question }) => question))];

/** Records labels. Sending one again, under its id, changes nothing. */
@Injectable()
export class Labels {
  /** Fires under the pool's lock, before an adjudicator's new decisions are stored. */
  readonly deciding = new Hook<Deciding>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
  ) {}

  async saveAsJudge(scope: TaskScope, given: NewLabel[]): Promise<SavedLabels> {
    const { manager } = this.dataSource;
    const { task } = scope;
    const judgeId = await this.judges.idOf(scope);
    const labels = await this.check(manager, scope, { judgeId, role: 'judge' }, given);
    // This renews the lease; and a judge whose lease ran out still counts where nobody has taken their place.
    for (const question of task.judgingEnded ? [] : questionIdsOf(labels.filter(({ needsSlot }) => needsSlot))) {
      const items = labels.filter((label) => label.isNew && label.question === question).map(({ item }) => item);
      await this.assignments.takeFor(task, judgeId, question, items);
    }
    const receipts = task.judgingEnded
      ? await this.dataSource.transaction((transaction) => keepLateLabels(transaction, scope, judgeId, labels))
      : await storeJudgeLabels(manager, task, judgeId, labels);
    const saved = await withReasons(manager, task, judgeId, receipts);
    if (labelsAlterPool(task)) {
      await this.dataSource.transaction((transaction) => refreshPool(transaction, scope, questionIdsOf(labels)));
    }
    return { saved };
  }

  /** An adjudicator's decisions, in the caller's transaction. `review` sees the new ones, under the pool's lock. */
  async adjudicateWithin(
    manager: EntityManager,
    scope: TaskScope,
    judgeId: string,
    given: NewLabel[],
    review = (decisions: CheckedLabel[]): Promise<CheckedLabel[]> => Promise.resolve(decisions),
  ): Promise<void> {
    await lockPool(manager, scope.task);
    const checked = await this.check(manager, scope, { judgeId, role: 'adjudicator' }, given);
    const labels = await review(checked.filter(({ isNew }) => isNew));
    const questions = await questionsOf(manager, scope.task, questionIdsOf(labels));
    const event: Deciding = { scope, judgeId, questions, decisions: labels, afterwards: [] };
    await this.deciding.fire(manager, event);
    await storeDecisions(manager, judgeId, labels);
    for (const step of event.afterwards) await step();
    await refreshPool(manager, scope, questionIdsOf(labels));
  }

  private async check(
    manager: EntityManager,
    scope: TaskScope,
    author: { judgeId: string; role: JudgmentRole },
    labels: NewLabel[],
  ): Promise<CheckedLabel[]> {
    const { task } = scope;
    const items = await rows<ItemRow>(
      manager,
      `SELECT i.id, i.question, i.runs::text[], i.content,
         (SELECT type FROM questions WHERE task_id = $1 AND id = i.question),
         (SELECT true FROM assignments WHERE item_id = i.id AND judge_id = $3) IS NOT NULL AND EXISTS (
           SELECT FROM leases WHERE task_id = $1 AND question = i.question AND judge_id = $3
             AND expires_at > now() + make_interval(secs => $4)) AS secure,
         ARRAY(SELECT id::text FROM judgments WHERE id = ANY ($5) AND item_id = i.id) AS stored
       FROM items i WHERE i.id = ANY ($2) AND i.task_id = $1`,
      [
        task.id,
        labels.map(({ item }) => item),
        author.judgeId,
        this.assignments.leaseSeconds * 0.8,
        labels.map(({ id }) => id),
      ],
    );
    const byId = new Map(items.map((item) => [item.id, item]));
    const checked: CheckedLabel[] = [];
    for (const given of new Map(labels.map((label) => [label.id, label])).values()) {
      const row = found(byId.get(given.item));
      const isNew = !row.stored.includes(given.id);
      // A repeat is stored already, even if the task's settings would now refuse it.
      const value = isNew ? await acceptedValue(manager, scope, author.role, row, given) : null;
      checked.push({ ...given, value, question: row.question, isNew, needsSlot: isNew && !row.secure });
    }
    return checked;
  }
}

function acceptedValue(
  manager: EntityManager,
  scope: TaskScope,
  role: JudgmentRole,
  row: ItemRow,
  given: NewLabel,
): Promise<object | null> {
  const type = itemTypeOf(scope.task);
  const item = { ...row, ...row.content };
  const shown = async (): Promise<object | null> => {
    const question = await questionOf(manager, scope.task, row.question);
    const contextOf = await contextsOf(manager, scope, question, [item]);
    return type.show(item, contextOf(item), []);
  };
  return type.accept(given, item, { role, rules: scope.task.rules, question: row, shown }).catch((error: unknown) => {
    throw error instanceof WrongValue ? new Refusal(400, 'wrong-label', error.text) : error;
  });
}
