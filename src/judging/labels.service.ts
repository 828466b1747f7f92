import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { takesClass } from '../evaluation/items.js';
import type { QuestionType, Unit } from '../evaluation/model.js';
import { kindOf } from '../kinds/index.js';
import { inBatches, lock, rows } from '../platform/database/sql.js';
import { found, Refusal } from '../platform/refusal.js';
import { Assignments } from './assignments.service.js';
import { Judges } from './judges.service.js';
import type { NewLabel, SavedLabels } from './judging.dto.js';
import { Pool } from './pool.service.js';

type CheckedLabel = NewLabel & { question: string };

const questionsOf = (labels: CheckedLabel[]): string[] => [...new Set(labels.map(({ question }) => question))].sort();

/** Records labels. Sending one again, under its id, changes nothing. */
@Injectable()
export class Labels {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
    private readonly pool: Pool,
  ) {}

  async saveAsJudge(scope: TaskScope, given: NewLabel[]): Promise<SavedLabels> {
    const judgeId = await this.judges.idOf(scope);
    const labels = await this.check(this.dataSource.manager, scope, given);
    const questions = questionsOf(labels);
    // A judge whose lease ran out still counts where nobody has taken their place.
    const candidates = await this.withoutSurplus(this.dataSource.manager, labels);
    for (const question of questionsOf(await this.unassigned(judgeId, candidates))) {
      await this.dataSource.transaction((manager) => this.assignments.take(manager, scope.task, judgeId, question));
    }
    const saved = await this.dataSource.transaction(async (manager) => {
      await lock(manager, `labels ${judgeId}`);
      await this.assignments.renew(manager, scope.task, judgeId, questions);
      const eligible = await this.withoutSurplus(manager, labels);
      const seated = await rows<{ item_id: string }>(
        manager,
        'UPDATE assignments SET done = true WHERE judge_id = $1 AND item_id = ANY ($2) RETURNING item_id',
        [judgeId, eligible.map(({ item }) => item)],
      );
      const seats = new Set(seated.map((seat) => seat.item_id));
      const counted = new Set(eligible.filter(({ item }) => seats.has(item)));
      const records = labels.map((label) => ({ ...label, surplus: !counted.has(label) }));
      await this.append(manager, judgeId, 'judge', records);
      return records.map(({ id, surplus }) => ({ id, counted: !surplus }));
    });
    // Under loose matching, one item's verdict can settle or unsettle its neighbours.
    if (scope.task.rules.judging.matching === 'loose') {
      await this.dataSource.transaction((manager) => this.pool.refresh(manager, scope, questions));
    }
    return { saved };
  }

  async saveAsAdjudicator(scope: TaskScope, given: NewLabel[]): Promise<SavedLabels> {
    const judgeId = await this.judges.idOf(scope);
    await this.dataSource.transaction((manager) => this.adjudicateWithin(manager, scope, judgeId, given));
    return { saved: given.map(({ id }) => ({ id, counted: true })) };
  }

  async adjudicateWithin(manager: EntityManager, scope: TaskScope, judgeId: string, given: NewLabel[]): Promise<void> {
    const labels = await this.check(manager, scope, given);
    // Several adjudicators' clocks cannot be compared, so their decisions count in the order of arrival.
    const records = labels.map((label) => ({ ...label, sequence: undefined, surplus: false }));
    await this.append(manager, judgeId, 'adjudicator', records);
    await this.pool.refresh(manager, scope, questionsOf(labels));
  }

  private async check(manager: EntityManager, { task }: TaskScope, labels: NewLabel[]): Promise<CheckedLabel[]> {
    const items = await rows<{ id: string; question: string; unit: Unit; type: QuestionType }>(
      manager,
      `SELECT i.id, i.question, i.unit, q.type FROM items i JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
       WHERE i.task_id = $1 AND i.id = ANY ($2)`,
      [task.id, labels.map(({ item }) => item)],
    );
    return labels.map((label) => {
      const { question, unit, type } = found(items.find(({ id }) => id === label.item));
      if (!kindOf(task.kind).labelsFor(unit).includes(label.label)) {
        throw new Refusal(400, 'wrong-label', {
          en: 'A passage is either correct or incorrect.',
          fr: 'Un passage est soit correct, soit incorrect.',
        });
      }
      return { ...label, question, class: takesClass(type, label.label, task.rules.credit) ? label.class : null };
    });
  }

  /** A label that was stored as surplus stays so. Sent again, it must not fill a slot, which would then hold no label. */
  private async withoutSurplus(manager: EntityManager, labels: CheckedLabel[]): Promise<CheckedLabel[]> {
    const stored = await rows<{ id: string }>(manager, 'SELECT id FROM judgments WHERE id = ANY ($1) AND surplus', [
      labels.map(({ id }) => id),
    ]);
    return labels.filter(({ id }) => !stored.some((surplus) => surplus.id === id));
  }

  private async unassigned(judgeId: string, labels: CheckedLabel[]): Promise<CheckedLabel[]> {
    const assigned = await rows<{ item_id: string }>(
      this.dataSource.manager,
      'SELECT item_id FROM assignments WHERE judge_id = $1 AND item_id = ANY ($2)',
      [judgeId, labels.map(({ item }) => item)],
    );
    return labels.filter(({ item }) => !assigned.some((seat) => seat.item_id === item));
  }

  private async append(manager: EntityManager, judgeId: string, role: string, records: object[]): Promise<void> {
    await inBatches(
      manager,
      `INSERT INTO judgments (id, item_id, judge_id, role, label, class, comment, surplus, sequence)
       SELECT id, item, $2, $3, label, class, comment, surplus, coalesce(sequence, greatest(
         extract(epoch FROM clock_timestamp()) * 1000,
         (SELECT max(sequence) FROM judgments WHERE item_id = item AND role = $3)))
       FROM json_to_recordset($1)
         AS given (id uuid, item uuid, label text, class text, comment text, surplus boolean, sequence bigint)
       ON CONFLICT (id) DO NOTHING`,
      records,
      [judgeId, role],
    );
  }
}
