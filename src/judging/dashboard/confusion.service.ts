import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { ItemType } from '../../kinds/item-type.js';
import { checkLabel, itemTypeOf } from '../item-types.js';
import { loadPool, type PoolItem } from '../task-pool.js';
import { comparisonsOf, itemsOf } from './agreement-groups.js';
import type { CellItems, CellQuery } from './dashboard.dto.js';
import { loadRoster, sightOf } from './roster.js';
import { onEachScale, Tallies } from './tallies.service.js';

const PAGE_SIZE = 20;

type CellItem = CellItems['items'][number];

function shown(type: ItemType, item: PoolItem, unit: string, text: string, order: readonly string[]): CellItem {
  const { judgments, verdict } = item;
  const decision = judgments.findLast(({ role }) => role === 'adjudicator');
  return {
    ...item,
    question: { id: item.question, text },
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
@Injectable()
export class Confusion {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tallies: Tallies,
  ) {}

  async itemsIn(scope: TaskScope, query: CellQuery): Promise<CellItems> {
    const { manager } = this.dataSource;
    const { unit, row, column, first, second } = query;
    const scales = itemTypeOf(scope.task)
      .scales(scope.task.rules)
      .filter(({ id }) => id === unit);
    for (const category of [row, column]) checkLabel(category, scales);
    const tallies = await this.tallies.of(scope);
    const roster = await loadRoster(manager, scope);
    const { counts, shows } = sightOf(scope, roster);
    // The judges that are asked for take their side, whatever their names.
    const side = (id: string): number => Number(id === second) - Number(id === first);
    const order = roster.map(({ id }) => id).sort((a, b) => side(a) - side(b));
    const ofUnit = onEachScale(tallies.flatMap(({ items }) => items).filter(counts)).filter(
      (item) => item.unit === unit,
    );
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
    const texts = new Map(questions.map(({ id, text }) => [id, text]));
    const pool = new Map((await loadPool(manager, scope, questions)).map((item) => [item.id, item]));
    return {
      total: listed.length,
      withheld: inCell.length - listed.length,
      page,
      pages,
      items: onPage
        .flatMap(({ id }) => pool.get(id) ?? [])
        .map((item) => shown(itemTypeOf(scope.task), item, unit, texts.get(item.question) ?? '', order)),
    };
  }
}
