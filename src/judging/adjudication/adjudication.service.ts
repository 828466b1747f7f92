import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { groupBy } from '../../evaluation/collections.js';
import { labelsFor } from '../../evaluation/items.js';
import { rows } from '../../platform/database/sql.js';
import { found, notFound, Refusal } from '../../platform/refusal.js';
import { Questions } from '../../questions/questions.service.js';
import { Judges } from '../judges.service.js';
import type { NewLabel, SavedLabels } from '../judging.dto.js';
import { Labels } from '../labels.service.js';
import { lockPool } from '../pool.service.js';
import { Sheets } from '../sheets.service.js';
import { loadPool } from '../task-pool.js';
import type { AdjudicatorSheet, Disputes } from './adjudication.dto.js';
import { adjudicatorView, decisionBy, isDecision, isShown, verdictsWithout } from './adjudicator-view.js';

@Injectable()
export class Adjudication {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly sheets: Sheets,
    private readonly judges: Judges,
    private readonly labels: Labels,
  ) {}

  async judgedQuestions(ref: TaskRef): Promise<Disputes> {
    const { manager } = this.dataSource;
    const questions = (await this.questions.of(manager, ref.task)).filter(({ withdrawn }) => withdrawn === null);
    const pools = groupBy((await loadPool(manager, ref, questions)).filter(isShown), (item) => item.question);
    return questions
      .map(({ id, text, type }) => {
        const verdicts = pools.get(id)?.map((item) => item.verdict) ?? [];
        const disputed = verdicts.filter(({ state }) => state === 'disputed').length;
        const adjudicated = verdicts.filter(({ source }) => source === 'adjudicator').length;
        return { id, text, type, items: verdicts.length, disputed, adjudicated };
      })
      .filter(({ items }) => items > 0);
  }

  async disputes(ref: TaskRef): Promise<Disputes> {
    return (await this.judgedQuestions(ref)).filter(({ disputed, adjudicated }) => disputed + adjudicated > 0);
  }

  async sheet(scope: TaskScope, questionId: string): Promise<AdjudicatorSheet> {
    const question = await this.sheets.question(scope.task, questionId);
    const pool = await loadPool(this.dataSource.manager, scope, [question]);
    if (!pool.some(isShown)) throw notFound();
    const show = adjudicatorView(scope, question, pool, await this.judges.idOf(scope));
    return this.sheets.assemble(scope.task, question, pool.filter(isShown).map(show));
  }

  async decide(scope: TaskScope, given: NewLabel[]): Promise<SavedLabels> {
    const judgeId = await this.judges.idOf(scope);
    await this.dataSource.transaction(async (manager) => {
      // Held from here, so that no other adjudicator's decision comes between the check and the write.
      await lockPool(manager, scope.task);
      const reasoned = await this.withReasons(manager, scope, judgeId, given);
      await this.labels.adjudicateWithin(manager, scope, judgeId, reasoned);
    });
    return { saved: given.map(({ id }) => ({ id, counted: true })) };
  }

  /** Overruling needs a reason. A decision that only changes class keeps the one that it had. */
  private async withReasons(
    manager: EntityManager,
    ref: TaskRef,
    judgeId: string,
    given: NewLabel[],
  ): Promise<NewLabel[]> {
    const touched = await rows<{ question: string; stored: string[] }>(
      manager,
      `SELECT question, ARRAY(SELECT id::text FROM judgments WHERE id = ANY ($3) AND item_id = i.id) AS stored
       FROM items i WHERE task_id = $1 AND id = ANY ($2)`,
      [ref.task.id, given.map(({ item }) => item), given.map(({ id }) => id)],
    );
    const stored = new Set(touched.flatMap((row) => row.stored));
    const questions = await this.questions.of(manager, ref.task, [...new Set(touched.map((row) => row.question))]);
    const pool = await loadPool(manager, ref, questions);
    const standing = verdictsWithout(ref, questions, pool, decisionBy(judgeId));
    const items = new Map(pool.map((item) => [item.id, item]));

    return given.map((decision) => {
      const { id, label } = decision;
      const item = found(items.get(decision.item));
      if (label === null || stored.has(id) || !labelsFor(item.unit).includes(label)) return decision;
      const earlier = item.verdict.unplaced
        ? item.judgments.findLast(isDecision)
        : item.judgments.find(decisionBy(judgeId));
      const comment = decision.comment ?? (earlier?.label === label ? earlier.comment : null);
      if (!comment && (standing.of(item).label ?? label) !== label) {
        const text = item[item.unit] ?? '';
        throw new Refusal(400, 'reason-needed', {
          en: `"${text}" (question ${item.question}) already has a verdict. To overrule it, give a reason as your comment.`,
          fr: `« ${text} » (question ${item.question}) a déjà un verdict. Pour l’infirmer, donnez un motif en commentaire.`,
        });
      }
      return { ...decision, comment };
    });
  }
}
