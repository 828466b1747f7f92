import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { Corpora } from '../corpora/corpora.service.js';
import type { Question } from '../evaluation/model.js';
import { rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';
import { Questions } from '../questions/questions.service.js';
import type { Sheet, ShownItem } from './judging.dto.js';

type Context = Pick<ShownItem, 'passages' | 'passageItems'>;
type BareItem = Omit<ShownItem, keyof Context>;

/** A sheet is one question with all that it takes to label its items. */
@Injectable()
export class Sheets {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly corpora: Corpora,
  ) {}

  async question(task: Task, id: string): Promise<Question> {
    return found((await this.questions.of(this.dataSource.manager, task, [id]))[0]);
  }

  async assemble<Item extends BareItem>(task: Task, question: Question, items: Item[]): Promise<Sheet<Item & Context>> {
    const contexts = await rows<Context & { id: string }>(
      this.dataSource.manager,
      `SELECT e.item_id AS id, array_remove(array_agg(DISTINCT r.passage), NULL) AS passages,
         array_remove(array_agg(DISTINCT other.item_id::text), NULL) AS "passageItems"
       FROM pool_entries e JOIN responses r USING (run_id, question, rank)
       LEFT JOIN pool_entries other ON (other.run_id, other.question, other.rank) = (e.run_id, e.question, e.rank)
         AND other.item_id <> e.item_id
       WHERE e.item_id = ANY ($1) GROUP BY 1`,
      [items.filter((item) => item.passage === null).map((item) => item.id)],
    );
    const byItem = new Map(contexts.map((context) => [context.id, context]));
    const documentIds = items.flatMap((item) => item.document ?? []);
    return {
      question,
      documents: await this.corpora.documents(task.corpusId, documentIds),
      items: items.map((item) => ({ ...item, passages: [], passageItems: [], ...byItem.get(item.id) })),
    };
  }
}
