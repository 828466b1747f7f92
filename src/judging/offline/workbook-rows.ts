import type { TaskRules } from '../../evaluation/rules.js';
import type { Choice, ShareRow } from '../../outputs/judge-workbook/write.js';
import type { ItemType } from '../../kinds/item-type.js';
import type { JudgeItem, JudgeView } from '../judging.dto.js';

export interface ItemRow extends ShareRow {
  item: JudgeItem;
}

/** The rows of a workbook for one question: one for each item and each scale that it is judged on. */
export function rowsOf(type: ItemType, rules: TaskRules, { items }: Pick<JudgeView, 'items'>): ItemRow[] {
  return items.flatMap((item) => {
    const scales = type.scalesOf(item, rules);
    const categories = item.mine && type.categoriesOf(item, item.mine);
    return scales.map((scale, index) => {
      const label = categories?.get(scale.id);
      const given = item.mine as Partial<Choice> | null;
      return {
        ...type.workbook.rowOf(item),
        id: scales.length === 1 ? item.id : `${item.id}/${index + 1}`,
        item,
        scale,
        // An item has one comment, which its first row shows.
        mine:
          label === undefined
            ? null
            : { label, class: given?.class ?? null, comment: (index === 0 && given?.comment) || null },
      };
    });
  });
}

export const itemOfRow = (rowId: string): string => rowId.split('/')[0] ?? '';
