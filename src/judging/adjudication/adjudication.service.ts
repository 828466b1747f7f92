import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { groupBy } from '../../evaluation/collections.js';
import { found, notFound, Refusal } from '../../platform/refusal.js';
import { countedQuestions, questionOf, questionsOf } from '../../questions/questions.store.js';
import { itemTypeOf, labelOf } from '../item-types.js';
import { Judges } from '../judges.service.js';
import type { NewLabel, SavedLabels } from '../judging.dto.js';
import { type CheckedLabel, Labels } from '../labels.service.js';
import { assembleView } from '../question-views.js';
import { loadPool } from '../task-pool.js';
import type { AdjudicatorView, Disputes } from './adjudication.dto.js';
import { asAdjudicatorSees, decisionBy, isDecision, isShown, verdictsWithout } from './adjudicator-view.js';

@Injectable()
export class Adjudication {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly labels: Labels,
  ) {}

  async judgedQuestions(ref: TaskRef): Promise<Disputes> {
    const { manager } = this.dataSource;
    const questions = await countedQuestions(manager, ref.task);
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

  async view(scope: TaskScope, questionId: string): Promise<AdjudicatorView> {
    const question = await questionOf(this.dataSource.manager, scope.task, questionId);
    const pool = await loadPool(this.dataSource.manager, scope, [question]);
    if (!pool.some(isShown)) throw notFound();
    const show = asAdjudicatorSees(scope, question, pool, await this.judges.idOf(scope));
    return assembleView(this.dataSource.manager, scope, question, pool.filter(isShown).map(show));
  }

  async decide(scope: TaskScope, given: NewLabel[]): Promise<SavedLabels> {
    const judgeId = await this.judges.idOf(scope);
    await this.dataSource.transaction((manager) =>
      this.labels.adjudicateWithin(manager, scope, judgeId, given, (fresh) =>
        withReasons(manager, scope, judgeId, fresh),
      ),
    );
    return { saved: given.map(({ id }) => ({ id, counted: true })) };
  }
}

/** Overruling needs a reason. A decision that keeps its label keeps its reason. */
async function withReasons(
  manager: EntityManager,
  ref: TaskRef,
  judgeId: string,
  decisions: CheckedLabel[],
): Promise<CheckedLabel[]> {
  const type = itemTypeOf(ref.task);
  const questions = await questionsOf(manager, ref.task, [...new Set(decisions.map((one) => one.question))]);
  const pool = await loadPool(manager, ref, questions);
  const standing = verdictsWithout(ref, questions, pool, decisionBy(judgeId));
  const items = new Map(pool.map((item) => [item.id, item]));

  return decisions.map((decision) => {
    const item = found(items.get(decision.item));
    if (decision.value === null) return decision;
    const label = labelOf(type, item, decision.value);
    const { judgments, verdict } = item;
    const earlier = verdict.unplaced ? judgments.findLast(isDecision) : judgments.find(decisionBy(judgeId));
    const comment = decision.comment ?? (earlier && labelOf(type, item, earlier) === label ? earlier.comment : null);
    if (!comment && (standing.of(item).label ?? label) !== label) {
      const text = type.textOf(item);
      throw new Refusal(400, 'reason-needed', {
        en: `${text ? `"${text}"` : 'This item'} (question ${item.question}) already has a verdict. To overrule it, give a reason as your comment.`,
        fr: `${text ? `« ${text} »` : 'Cet élément'} (question ${item.question}) a déjà un verdict. Pour l’infirmer, donnez un motif en commentaire.`,
      });
    }
    return { ...decision, comment };
  });
}
