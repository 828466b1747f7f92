import type { EntityManager } from 'typeorm';
import { setupOf, type Task, type TaskRef } from '../campaigns/task.entity.js';
import { documentsToJudge } from '../corpora/cited-documents.store.js';
import { compareCodePoints, groupBy } from '../evaluation/collections.js';
import type { BaseItem } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import type { ItemContext, PooledResponse } from '../kinds/item-type.js';
import { chosenFields } from '../kinds/released-columns.js';
import { rows } from '../platform/database/sql.js';
import { RESPONSE_COLUMNS } from '../runs/runs.service.js';
import { itemTypeOf } from './item-types.js';
import type { QuestionView } from './judging.dto.js';

const RESPONSES = `
  SELECT run_id AS run, ${RESPONSE_COLUMNS}, ARRAY(
    SELECT item_id::text FROM pool_entries e WHERE (e.run_id, e.question, e.rank) = (r.run_id, r.question, r.rank)) AS items
  FROM (SELECT DISTINCT run_id AS run, question AS asked, rank AS place FROM pool_entries WHERE item_id = ANY ($1)) AS given,
    LATERAL (SELECT * FROM responses WHERE (run_id, question, rank) = (run, asked, place) LIMIT 1) AS r`;

/** One question with all that it takes to label its items: adds to each what a judge is shown of it. */
export async function assembleView<Item extends BaseItem & { id: string }>(
  manager: EntityManager,
  ref: TaskRef,
  question: Question,
  items: readonly Item[],
): Promise<QuestionView<Item>> {
  const type = itemTypeOf(ref.task);
  const contextOf = await contextsOf(manager, ref, question, items);
  const cited = items.flatMap((item) => type.documentsOf(item, contextOf(item)));
  const documents = await documentsToJudge(manager, ref.task, cited);
  const texts = items.flatMap((item) => type.textsOf?.(item, contextOf(item), documents) ?? []);
  const distinctTexts = [...new Map(texts.map((text) => [text.id, text])).values()];
  return {
    form: type.form.id,
    question: ref.task.rules.released ? { ...question, fields: chosenFields(ref.task.rules, question) } : question,
    documents: [...documents, ...distinctTexts.sort((a, b) => compareCodePoints(a.id, b.id))],
    items: items.flatMap((item) => {
      const shown = type.show(item, contextOf(item), documents);
      return shown ? { ...item, ...shown } : [];
    }),
  };
}

/** Loads the responses that items of one question stand for. */
export async function contextsOf(
  manager: EntityManager,
  ref: TaskRef,
  question: Question,
  items: readonly { id: string }[],
): Promise<(item: { id: string }) => ItemContext> {
  const responses = await rows<PooledResponse>(manager, RESPONSES, [items.map(({ id }) => id)]);
  const entries = responses.flatMap((response) => response.items.map((item) => ({ item, response })));
  const byItem = groupBy(entries, ({ item }) => item);
  const setup = setupOf(ref);
  return ({ id }) => ({ setup, question, responses: (byItem.get(id) ?? []).map(({ response }) => response) });
}

/** Gives figures about questions the text and the type of each, and the organizer's order. Withdrawn ones are left out. */
export async function withQuestions<Figures extends { id: string }>(
  manager: EntityManager,
  task: Task,
  figures: readonly Figures[],
): Promise<(Figures & Pick<Question, 'text' | 'type'>)[]> {
  const byId = new Map(figures.map((one) => [one.id, one]));
  const questions = await rows<Pick<Question, 'id' | 'text' | 'type'>>(
    manager,
    'SELECT id, text, type FROM questions WHERE task_id = $1 AND id = ANY ($2) AND withdrawn IS NULL ORDER BY position',
    [task.id, [...byId.keys()]],
  );
  return questions.map((question) => Object.assign(question, byId.get(question.id) as Figures));
}
