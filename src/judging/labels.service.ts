import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { takesClass } from '../evaluation/items.js';
import type { QuestionType, Unit } from '../evaluation/model.js';
import { kindOf } from '../kinds/index.js';
import { rows } from '../platform/database/sql.js';
import { found, Refusal } from '../platform/refusal.js';
import { Questions } from '../questions/questions.service.js';
import { Assignments } from './assignments.service.js';
import { planPlacements, storePlacements } from './class-placements.js';
import { Judges } from './judges.service.js';
import type { NewLabel, SavedLabels } from './judging.dto.js';
import { LabelIntake } from './label-intake.service.js';
import { storeDecisions } from './label-store.js';
import { lockPool, Pool } from './pool.service.js';

interface CheckedLabel extends NewLabel {
  question: string;
  needsSlot: boolean;
  isNew: boolean;
  /** The class that a judge gives by naming none: the item's own text. Null if the label takes no class. */
  ownClass: string | null;
}

interface ItemRow {
  id: string;
  question: string;
  unit: Unit;
  type: QuestionType;
  text: string;
  /** The ids of the given labels that an earlier request stored. */
  stored: string[];
  /** The judge has a slot on the item, under a lease that is not about to run out. */
  secure: boolean;
}

const questionsOf = (labels: CheckedLabel[]): string[] => [...new Set(labels.map(({ question }) => question))];

/** Records labels. Sending one again, under its id, changes nothing. */
@Injectable()
export class Labels {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
    private readonly pool: Pool,
    private readonly questions: Questions,
    private readonly intake: LabelIntake,
  ) {}

  async saveAsJudge(scope: TaskScope, given: NewLabel[]): Promise<SavedLabels> {
    const { manager } = this.dataSource;
    const { task } = scope;
    const judgeId = await this.judges.idOf(scope);
    const labels = await this.check(manager, task, judgeId, given);
    // This renews the lease; and a judge whose lease ran out still counts where nobody has taken their place.
    for (const question of task.judgingEnded ? [] : questionsOf(labels.filter(({ needsSlot }) => needsSlot))) {
      await this.assignments.take(task, judgeId, question);
    }
    const saved = await this.intake.receive(
      scope,
      judgeId,
      labels.map((label) => ({ ...label, class: label.class ?? label.ownClass })),
    );
    // Under loose matching, one item's verdict can settle or unsettle its neighbours.
    if (task.rules.judging.matching === 'loose') {
      await this.dataSource.transaction((transaction) => this.pool.refresh(transaction, scope, questionsOf(labels)));
    }
    return { saved };
  }

  /** An adjudicator's decisions, in the caller's transaction. */
  async adjudicateWithin(manager: EntityManager, scope: TaskScope, judgeId: string, given: NewLabel[]): Promise<void> {
    await lockPool(manager, scope.task);
    const labels = (await this.check(manager, scope.task, judgeId, given)).filter(({ isNew }) => isNew);
    const questions = await this.questions.of(manager, scope.task, questionsOf(labels));
    const lists = questions.filter(({ type }) => type === 'list');
    const placements = await planPlacements(manager, scope, lists, judgeId, labels);
    await storeDecisions(manager, judgeId, labels);
    await storePlacements(manager, placements);
    await this.pool.refresh(manager, scope, questionsOf(labels));
  }

  private async check(
    manager: EntityManager,
    task: Task,
    judgeId: string,
    labels: NewLabel[],
  ): Promise<CheckedLabel[]> {
    const items = await rows<ItemRow>(
      manager,
      `SELECT i.id, i.question, i.unit, coalesce(i.answer, i.passage) AS text,
         (SELECT type FROM questions WHERE task_id = $1 AND id = i.question),
         EXISTS (SELECT FROM assignments WHERE item_id = i.id AND judge_id = $3) AND EXISTS (
           SELECT FROM leases WHERE task_id = $1 AND question = i.question AND judge_id = $3
             AND expires_at > now() + make_interval(secs => $4)) AS secure,
         ARRAY(SELECT id::text FROM judgments WHERE id = ANY ($5) AND item_id = i.id) AS stored
       FROM items i WHERE i.id = ANY ($2) AND i.task_id = $1`,
      [
        task.id,
        labels.map(({ item }) => item),
        judgeId,
        this.assignments.leaseSeconds * 0.8,
        labels.map(({ id }) => id),
      ],
    );
    const byId = new Map(items.map((item) => [item.id, item]));
    return [...new Map(labels.map((label) => [label.id, label])).values()].map((given) => {
      const { question, unit, type, text, secure, stored } = found(byId.get(given.item));
      const { label } = given;
      if (label !== null && !kindOf(task.kind).labelsFor(unit).includes(label)) {
        throw new Refusal(400, 'wrong-label', {
          en: 'A passage is either correct or incorrect.',
          fr: 'Un passage est soit correct, soit incorrect.',
        });
      }
      const classed = label !== null && takesClass(type, label, task.rules.credit);
      return {
        ...given,
        question,
        needsSlot: !secure && !stored.includes(given.id),
        isNew: !stored.includes(given.id),
        class: classed ? given.class : null,
        ownClass: classed ? text : null,
      };
    });
  }
}
