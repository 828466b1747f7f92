import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { ItemType } from '../../kinds/item-type.js';
import { checkLabel, itemTypeOf } from '../item-types.js';
import { assembleView } from '../question-views.js';
import { loadPool, type PoolItem } from '../task-pool.js';
import { comparisonsOf, itemsOf } from './agreement-groups.js';
import type { CellItems, CellQuery } from './dashboard.dto.js';
import { loadRoster, visibilityOf } from './roster.js';
import { onEachScale, type QuestionTally } from './tallies.service.js';

const PAGE_SIZE = 20;

function withLabels(type: ItemType, item: PoolItem, unit: string, order: readonly string[]): object {
  const { judgments, verdict } = item;
  const decision = judgments.findLast(({ role }) => role === 'adjudicator');
  return {
    ...item,
    labels: judgments
      .filter(({ role }) => role === 'judge')
      .map((one) => ({ ...one, judge: one.judge ?? '', label: type.categoriesOf(item, one).get(unit) ?? '' }))
      .sort((a, b) => order.indexOf(a.judge) - order.indexOf(b.judge)),
    state: verdict.state,
    verdict: verdict.label,
    decision: decision ? { comment: decision.comment } : null,
  };
}

/** The items behind a cell of the confusion matrix. */
export async function itemsInCell(
  manager: EntityManager,
  scope: TaskScope,
  tallies: QuestionTally[],
  query: CellQuery,
): Promise<CellItems> {
  const { unit, row, column, first, second } = query;
  const type = itemTypeOf(scope.task);
  const scales = type.scales(scope.task.rules).filter(({ id }) => id === unit);
  for (const category of [row, column]) checkLabel(category, scales);
  const roster = await loadRoster(manager, scope);
  const { counts, shows } = visibilityOf(scope, roster);
  // The judges that are asked for take their side, whatever their names.
  const side = (id: string): number => Number(id === second) - Number(id === first);
  const order = roster.map(({ id }) => id).sort((a, b) => side(a) - side(b));
  const ofUnit = onEachScale(tallies.flatMap(({ items }) => items).filter(counts)).filter((item) => item.unit === unit);
  const inCell = itemsOf(
    comparisonsOf(ofUnit, order)
      .filter((one) => one.row === row && one.column === column)
      .filter((one) => one.first === (first ?? one.first) && one.second === (second ?? one.second)),
  );

  const listed = inCell.filter(shows);
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const page = Math.min(query.page ?? 1, pages);
  const onPage = listed.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const questions = tallies
    .map(({ question }) => question)
    .filter(({ id }) => onPage.some((one) => one.question === id));
  const pool = await loadPool(manager, scope, questions);
  const items: object[] = [];
  for (const question of questions) {
    const own = pool.filter((item) => item.question === question.id && onPage.some(({ id }) => id === item.id));
    const view = await assembleView(manager, scope, question, own);
    items.push(...view.items.map((item) => ({ ...withLabels(type, item, unit, order), question })));
  }
  return { total: listed.length, withheld: inCell.length - listed.length, page, pages, items };
}
