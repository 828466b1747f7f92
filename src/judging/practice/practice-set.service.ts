import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { type AnswerExample, answerItems } from '../../kinds/qa/answer-items.js';
import { audit } from '../../platform/audit.js';
import { lock, rows } from '../../platform/database/sql.js';
import { found, notOfItsKind, Refusal } from '../../platform/refusal.js';
import { checkLabel, itemTypeOf } from '../item-types.js';
import { lockPool, Pool } from '../pool.service.js';
import { QuestionViews } from '../question-views.service.js';
import { loadPool } from '../task-pool.js';
import type { Candidates, PickedExample, PracticeSet, WrittenExample } from './practice.dto.js';
import { Practice } from './practice.service.js';

/** The organizer's side of the practice set. */
@Injectable()
export class PracticeSets {
  constructor(
    private readonly dataSource: DataSource,
    private readonly practice: Practice,
    private readonly views: QuestionViews,
    private readonly pool: Pool,
  ) {}

  async of(scope: TaskScope): Promise<PracticeSet> {
    const { manager } = this.dataSource;
    return {
      examples: await this.practice.examples(scope),
      results: await rows(
        manager,
        `SELECT j.id, u.name, json_agg(json_build_object('example', e.id, 'label', a.label) ORDER BY e.serial) AS answers
         FROM practice_answers a JOIN practice_examples e ON e.id = a.example_id
         JOIN judges j ON j.id = a.judge_id JOIN users u ON u.id = j.user_id
         WHERE e.task_id = $1 GROUP BY j.id, u.name ORDER BY u.name`,
        [scope.task.id],
      ),
      questions: await rows(
        manager,
        `SELECT id, text FROM questions q WHERE task_id = $1 AND type <> 'list' AND withdrawn IS NULL AND EXISTS (
           SELECT FROM items i JOIN pool_entries ON item_id = i.id WHERE i.task_id = $1 AND i.question = q.id)
         ORDER BY position`,
        [scope.task.id],
      ),
    };
  }

  async candidates(scope: TaskScope, questionId: string): Promise<Candidates> {
    const question = await this.views.question(scope.task, questionId);
    if (question.type === 'list') throw LIST_ITEM;
    const pool = await loadPool(this.dataSource.manager, scope, [question]);
    const items = pool.filter(({ live }) => live).map((item) => ({ ...item, verdict: item.verdict.label }));
    return this.views.assemble(scope, question, items);
  }

  async write(scope: TaskScope, example: WrittenExample): Promise<void> {
    const { question, answer = null, passage, document } = example;
    if (itemTypeOf(scope.task).form !== answerItems.form) throw notOfItsKind();
    if (!answer && !passage) throw NOTHING_TO_LABEL;
    const content: AnswerExample = {
      question,
      type: 'factual',
      known: [],
      answer,
      unit: answer ? 'answer' : 'passage',
      passages: passage ? [passage] : [],
      document: document ? { id: '', title: null, text: document } : null,
    };
    await this.dataSource.transaction(async (manager) => {
      await lock(manager, `practice ${scope.task.id}`);
      // The same example again is a repeated request, which has nothing left to do.
      const twins = await rows(
        manager,
        `SELECT FROM practice_examples
         WHERE task_id = $1 AND item_id IS NULL AND content::text = $2 AND label = $3 AND explanation = $4`,
        [scope.task.id, JSON.stringify(content), example.label, example.explanation],
      );
      if (twins.length > 0) return;
      await this.store(manager, scope, content, example, null);
      await audit(manager, scope, 'change', {
        en: 'Wrote an example for the practice set',
        fr: 'A rédigé un exemple pour l’entraînement',
      });
    });
  }

  /** The feedback tells every judge the item's label, so that label becomes its verdict and no judge gets the item. */
  async pick(scope: TaskScope, example: PickedExample): Promise<void> {
    const sql = 'SELECT question FROM items WHERE task_id = $1 AND id = $2';
    const [row] = await rows<{ question: string }>(this.dataSource.manager, sql, [scope.task.id, example.item]);
    const question = await this.views.question(scope.task, found(row).question);
    const { items, documents } = await this.candidates(scope, question.id);
    const item = found(items.find(({ id }) => id === example.item));
    const type = itemTypeOf(scope.task);
    const content = type.exampleOf(item, question, documents);
    await this.dataSource.transaction(async (manager) => {
      await lockPool(manager, scope.task);
      const { verdict } = found((await loadPool(manager, scope, [question])).find(({ id }) => id === item.id));
      if (verdict.label !== null && verdict.label !== example.label) throw OTHER_VERDICT;
      await this.store(manager, scope, content, example, item.id);
      await rows(
        manager,
        `INSERT INTO judgments (id, sequence, item_id, role, value, comment)
         VALUES (gen_random_uuid(), extract(epoch FROM now()) * 1000, $1, 'verdict', $2, $3)`,
        [item.id, JSON.stringify(type.valueOfLabel(example.label, scope.task.rules)), example.explanation],
      );
      await this.pool.refresh(manager, scope, [question.id]);
      await audit(manager, scope, 'change', {
        en: `Settled an item of question ${question.id} as an example for the practice set`,
        fr: `A fixé le verdict d’un élément de la question ${question.id}, pris comme exemple pour l’entraînement`,
      });
    });
  }

  /** A pool item keeps its verdict: judges may have read it. */
  async remove(scope: TaskScope, id: string): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const sql = 'DELETE FROM practice_examples WHERE task_id = $1 AND id = $2 RETURNING id';
      found((await rows(manager, sql, [scope.task.id, id]))[0]);
      await audit(manager, scope, 'change', {
        en: 'Removed an example from the practice set',
        fr: 'A retiré un exemple de l’entraînement',
      });
    });
  }

  private async store(
    manager: EntityManager,
    { task }: TaskScope,
    content: object,
    { label, explanation }: Pick<PickedExample, 'label' | 'explanation'>,
    itemId: string | null,
  ): Promise<void> {
    checkLabel(label, itemTypeOf(task).scalesOf(content, task.rules));
    const added = await rows(
      manager,
      `INSERT INTO practice_examples (task_id, item_id, content, label, explanation) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (item_id) DO NOTHING RETURNING id`,
      [task.id, itemId, JSON.stringify(content), label, explanation],
    );
    if (added.length === 0) throw ALREADY_PICKED;
  }
}

const NOTHING_TO_LABEL = new Refusal(400, 'nothing-to-label', {
  en: 'An example needs an answer or a passage.',
  fr: 'Un exemple doit avoir une réponse ou un passage.',
});

const LIST_ITEM = new Refusal(400, 'list-item', {
  en: 'The items of a list question are classed together, so none can be settled alone. Write the example instead.',
  fr: 'Les éléments d’une question liste sont classés ensemble : aucun ne peut être tranché seul. Rédigez plutôt l’exemple.',
});

const OTHER_VERDICT = new Refusal(409, 'other-verdict', {
  en: 'This item already has another verdict, which only an adjudicator can overrule.',
  fr: 'Cet élément a déjà un autre verdict, que seul un arbitre peut infirmer.',
});

const ALREADY_PICKED = new Refusal(409, 'already-picked', {
  en: 'This item is already in the practice set.',
  fr: 'Cet élément fait déjà partie de l’entraînement.',
});
