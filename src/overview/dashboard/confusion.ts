import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { groupBy } from '../../evaluation/collections.js';
import { questionsAtPlaces, totalsOf } from '../../judging/counts/counts.store.js';
import { labelsKeysOf, patternsIn } from '../../judging/counts/keys.js';
import type { ItemType } from '../../kinds/item-type.js';
import { checkLabel, itemTypeOf } from '../../judging/item-types.js';
import { assembleView } from '../../judging/question-views.js';
import { loadPool, type PoolItem } from '../../judging/task-pool.js';
import { questionsOf } from '../../questions/questions.store.js';
import { comparisonsOf, itemsIn, patternsOf } from './agreement-groups.js';
import type { CellItems, CellQuery } from './dashboard.dto.js';
import { loadRoster, visibilityOf } from './roster.js';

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
export async function itemsInCell(manager: EntityManager, scope: TaskScope, query: CellQuery): Promise<CellItems> {
  const { unit, row, column, first, second } = query;
  const type = itemTypeOf(scope.task);
  const scales = type.scales(scope.task.rules).filter(({ id }) => id === unit);
  for (const category of [row, column]) checkLabel(category, scales);
  const roster = await loadRoster(manager, scope);
  const { counts, shows } = visibilityOf(scope, roster);
  // The judges that are asked for take their side, whatever their names.
  const side = (id: string): number => Number(id === second) - Number(id === first);
  const order = roster.map(({ id }) => id).sort((a, b) => side(a) - side(b));
  const patterns = patternsIn(await totalsOf(manager, scope.task.id, ['labels']));
  const ofUnit = patterns.filter((pattern) => pattern.unit === unit && counts(pattern));
  const inCell = patternsOf(
    comparisonsOf(ofUnit, order)
      .filter((one) => one.row === row && one.column === column)
      .filter((one) => one.first === (first ?? one.first) && one.second === (second ?? one.second)),
  );

  const listed = inCell.filter(shows);
  const total = itemsIn(listed);
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const page = Math.min(query.page ?? 1, pages);
  const keys = new Set(listed.map(({ key }) => key));
  const start = (page - 1) * PAGE_SIZE;
  const onPage = await questionsAtPlaces(manager, scope.task.id, [...keys], { start, end: start + PAGE_SIZE });
  const places = new Map(onPage.map(({ id, place }) => [id, place]));
  const questions = await questionsOf(manager, scope.task, [...places.keys()]);
  const pools = groupBy(await loadPool(manager, scope, questions), (item) => item.question);
  const items: object[] = [];
  for (const question of questions) {
    const isListed = (item: PoolItem): boolean =>
      labelsKeysOf(type, scope.task.rules, question, item).some((key) => keys.has(key));
    const onEarlierPages = Math.max(0, start - (places.get(question.id) ?? 0));
    const own = (pools.get(question.id) ?? []).filter(isListed).slice(onEarlierPages);
    const view = await assembleView(manager, scope, question, own.slice(0, PAGE_SIZE - items.length));
    for (const item of view.items) {
      const withTexts = type.textsOf && type.exampleOf(item, question, view.documents);
      items.push({ ...withLabels(type, item, unit, order), question, withTexts });
    }
  }
  return { total, withheld: itemsIn(inCell) - total, page, pages, items };
}
