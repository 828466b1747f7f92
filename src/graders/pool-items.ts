import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem } from '../evaluation/judging.js';
import type { ModelVersion } from '../evaluation/model-labels.js';
import type { Question } from '../evaluation/model.js';
import type { GivenItem } from '../grading/run-items.js';
import { typesJudgedWhole } from '../judging/item-types.js';
import { findModel } from '../judging/models/model-labels.js';
import { contextsOf } from '../judging/question-views.js';
import { BEST_RANK } from '../judging/task-pool.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { questionsOf } from '../questions/questions.store.js';
import { type PromptedItem, withPrompts } from './prompted-items.js';

type ItemRow = BaseItem & { id: string; content: object };

/** The items of task $1 within the depth $2, which the types $3 ignore, that the model $4 has not labelled. */
const UNLABELLED = `
  FROM items i JOIN questions q ON q.task_id = $1 AND q.id = i.question
  WHERE i.task_id = $1 AND q.withdrawn IS NULL AND NOT lacks_document
    AND ${BEST_RANK} <= CASE WHEN $2::integer IS NULL OR q.type = ANY ($3) THEN 2147483647 ELSE $2 END
    AND NOT EXISTS (SELECT FROM model_labels l
      WHERE l.task_id = $1 AND l.question = i.question AND l.model_id = $4 AND l.key_hash = i.key_hash)`;

const ITEM = 'i.id, i.question, i.runs::text[], i.content';

async function givenItems(
  manager: EntityManager,
  ref: TaskRef,
  question: Question,
  stored: readonly ItemRow[],
): Promise<GivenItem[]> {
  if (stored.length === 0) return [];
  const contextOf = await contextsOf(manager, ref, question, stored);
  return stored.map(({ id, runs, content }) => ({
    id,
    item: { question: question.id, runs, ...content },
    context: contextOf({ id }),
  }));
}

/** Those of these ids that are the task's. */
export async function itemsWithIds(manager: EntityManager, ref: TaskRef, ids: readonly string[]): Promise<GivenItem[]> {
  const sql = `SELECT ${ITEM} FROM items i WHERE task_id = $1 AND id = ANY ($2)`;
  const stored = await rows<ItemRow>(manager, sql, [ref.task.id, ids]);
  const found: GivenItem[] = [];
  for (const question of await questionsOf(manager, ref.task, [...new Set(stored.map((row) => row.question))])) {
    const own = stored.filter((row) => row.question === question.id);
    found.push(...(await givenItems(manager, ref, question, own)));
  }
  return found;
}

/** The items that judges are asked about, and that one model has not labelled under one prompt. */
export class UnlabelledPool {
  private constructor(
    private readonly manager: EntityManager,
    private readonly ref: TaskRef,
    private readonly parameters: unknown[],
    /** The one that its labels have, or will have. */
    readonly name: string,
  ) {}

  static async of(manager: EntityManager, ref: TaskRef, version: ModelVersion): Promise<UnlabelledPool> {
    const { task } = ref;
    const { name, stored } = await findModel(manager, ref, version);
    const parameters = [task.id, task.judgingDepth, typesJudgedWhole(task), stored?.id ?? null];
    return new UnlabelledPool(manager, ref, parameters, name);
  }

  async count(): Promise<number> {
    return (await oneRow<{ count: number }>(this.manager, `SELECT count(*) AS count ${UNLABELLED}`, this.parameters))
      .count;
  }

  async itemsOn(question: Question): Promise<GivenItem[]> {
    const sql = `SELECT ${ITEM} ${UNLABELLED} AND i.question = $5 ORDER BY i.key_hash`;
    const stored = await rows<ItemRow>(this.manager, sql, [...this.parameters, question.id]);
    return givenItems(this.manager, this.ref, question, stored);
  }

  async *promptsOn(questions: readonly Question[]): AsyncGenerator<PromptedItem> {
    for (const question of questions) yield* withPrompts(this.manager, this.ref, await this.itemsOn(question));
  }
}
