import type { TaskRules } from '../../evaluation/rules.js';
import type { ItemType } from '../../kinds/item-type.js';
import { fieldsWithColumns, type WorkbookRow } from '../../outputs/judge-workbook/columns.js';
import type { JudgeItem } from '../judging.dto.js';

/** An item has one row for each scale that it is judged on. */
export function rowsOf<Item extends JudgeItem>(type: ItemType, rules: TaskRules, item: Item): WorkbookRow<Item>[] {
  const scales = type.scalesOf(item, rules);
  const given = item.mine;
  return scales.map((scale, index) => {
    const label = given && type.categoriesOf(item, given).get(scale.id);
    // An item has one comment, which its first row shows.
    const comment = (index === 0 && given?.comment) || null;
    const mine = given && label ? { ...fieldsWithColumns(type.workbook, given), label, comment } : null;
    return { id: scales.length === 1 ? item.id : `${item.id}/${index + 1}`, item, scale, mine };
  });
}

export const itemOfRow = (rowId: string): string => rowId.split('/')[0] ?? '';
