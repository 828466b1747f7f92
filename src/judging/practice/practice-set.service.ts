import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { audit } from '../../platform/audit.js';
import { lock, rows } from '../../platform/database/sql.js';
import { found, Refusal } from '../../platform/refusal.js';
import { questionOf } from '../../questions/questions.store.js';
import { checkLabel, itemTypeOf, typesJudgedWhole } from '../item-types.js';
import { storeVerdict } from '../judgments.store.js';
import { lockPool, refreshPool } from '../pool.store.js';
import { assembleView } from '../question-views.js';
import { BEST_RANK, loadPool } from '../task-pool.js';
import type { Candidates, Lesson, PickedExample, PracticeSet } from './practice.dto.js';
import { Practice } from './practice.service.js';

/** The organizer's side of the practice set. */
@Injectable()
export class PracticeSets {
  constructor(
    private readonly dataSource: DataSource,
    private readonly practice: Practice,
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
        `SELECT id, text FROM questions q WHERE task_id = $1 AND type <> ALL ($2) AND withdrawn IS NULL
           AND (SELECT true FROM items i WHERE task_id = $1 AND question = q.id AND ${BEST_RANK} IS NOT NULL LIMIT 1)
         ORDER BY position`,
        [scope.task.id, typesJudgedWhole(scope.task)],
      ),
    };
  }

  async candidates(scope: TaskScope, questionId: string): Promise<Candidates> {
    const question = await questionOf(this.dataSource.manager, scope.task, questionId);
    if (typesJudgedWhole(scope.task).includes(question.type)) throw JUDGED_WHOLE;
    const pool = await loadPool(this.dataSource.manager, scope, [question]);
    const readable = pool.filter(({ live, lackedDocument }) => live && lackedDocument === null);
    const items = readable.map((item) => ({ ...item, verdict: item.verdict.label }));
    return assembleView(this.dataSource.manager, scope, question, items);
  }

  /** An example that the organizer made up. `content` fits the example of the task's form. */
  async write(scope: TaskScope, content: object, example: Lesson): Promise<void> {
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
    const question = await questionOf(this.dataSource.manager, scope.task, found(row).question);
    const { items, documents } = await this.candidates(scope, question.id);
    const item = found(items.find(({ id }) => id === example.item));
    const type = itemTypeOf(scope.task);
    const content = type.exampleOf(item, question, documents);
    await this.dataSource.transaction(async (manager) => {
      await lockPool(manager, scope.task);
      const { verdict } = found((await loadPool(manager, scope, [question])).find(({ id }) => id === item.id));
      if (verdict.label !== null && verdict.label !== example.label) throw OTHER_VERDICT;
      await this.store(manager, scope, content, example, item.id);
      await storeVerdict(manager, item.id, type.valueOfLabel(example.label, scope.task.rules), example.explanation);
      await refreshPool(manager, scope, [question.id]);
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
    { label, explanation }: Lesson,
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

const JUDGED_WHOLE = new Refusal(400, 'list-item', {
  en: 'The items of this question are judged together, so none can be settled alone. Write the example instead.',
  fr: 'Les éléments de cette question sont jugés ensemble : aucun ne peut être tranché seul. Rédigez plutôt l’exemple.',
});

const OTHER_VERDICT = new Refusal(409, 'other-verdict', {
  en: 'This item already has another verdict, which only an adjudicator can overrule.',
  fr: 'Cet élément a déjà un autre verdict, que seul un arbitre peut infirmer.',
});

const ALREADY_PICKED = new Refusal(409, 'already-picked', {
  en: 'This item is already in the practice set.',
  fr: 'Cet élément fait déjà partie de l’entraînement.',
});
