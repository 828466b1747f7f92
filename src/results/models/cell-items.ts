import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Compared } from '../../evaluation/statistics/model-agreement.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { mayRead } from '../../judging/models/blindness.js';
import { assembleView } from '../../judging/question-views.js';
import { questionsOf } from '../../questions/questions.store.js';
import { compareItems } from './compared-items.js';
import type { StoredCard } from './report-card.js';
import type { CellItems, CellQuery } from './report-cards.dto.js';

const PAGE_SIZE = 20;

/** The settled items behind a cell of a model's confusion matrix. */
export async function itemsInCell(
  manager: EntityManager,
  scope: TaskScope,
  model: string,
  card: StoredCard,
  query: CellQuery,
): Promise<CellItems> {
  const isCell = ({ unit, verdict, label }: Compared): boolean =>
    unit === query.unit && verdict === query.verdict && label === query.label;
  const { items: total = 0, byQuestion = [] } = card.cells.find(isCell) ?? {};
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const page = Math.min(query.page ?? 1, pages);

  // By question, where its items on this page begin and end.
  const slices = new Map<string, [start: number, end: number]>();
  let start = (page - 1) * PAGE_SIZE;
  for (const [question, count] of byQuestion) {
    if (start < count && start + PAGE_SIZE > 0) slices.set(question, [Math.max(0, start), start + PAGE_SIZE]);
    start -= count;
  }

  const type = itemTypeOf(scope.task);
  const questions = await questionsOf(manager, scope.task, [...slices.keys()]);
  const inCell = (await compareItems(manager, scope, model, questions)).items.filter(({ compared }) =>
    compared.some(isCell),
  );
  const items: object[] = [];
  let withheld = 0;
  for (const question of questions) {
    const own = inCell.filter(({ item }) => item.question === question.id).slice(...(slices.get(question.id) ?? []));
    const readable = own.filter(({ item }) => mayRead(scope, model, item));
    withheld += own.length - readable.length;
    const withReasons = readable.map(({ item, label }) => ({ ...item, reason: label.reason }));
    const view = await assembleView(manager, scope, question, withReasons);
    for (const item of view.items) {
      items.push({ ...item, question, withTexts: type.textsOf && type.exampleOf(item, question, view.documents) });
    }
  }
  return { total, withheld, page, pages, items };
}
