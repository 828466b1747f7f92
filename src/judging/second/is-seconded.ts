import type { Task } from '../../campaigns/task.entity.js';
import { itemTypeOf } from '../item-types.js';

/**
 * Whether item `i` of task $1, which has one label, needs no other: the model $7 gave that label too, and the item is
 * outside the audit. $8 names the fields of a value that are no part of its label. It follows `compareWithModel`, from
 * the stored labels themselves, so that no change of a label, a model or a rule can leave an item without its judge.
 */
export const IS_SECONDED = `(
  SELECT true FROM model_labels m
  WHERE m.task_id = $1 AND m.question = i.question AND m.key_hash = i.key_hash
    AND m.model_id = (SELECT id FROM label_models WHERE task_id = $1 AND name = $7)
    AND sha256(convert_to('audit 1 ' || CASE WHEN i.runs IS NULL THEN i.key_hash ELSE i.question END, 'UTF8'))
      >= decode('1999999a', 'hex')
    AND m.value - $8::text[] = (
      SELECT CASE WHEN NOT j.referred THEN j.value - $8::text[] END FROM counted_judgments j
      WHERE j.item_id = i.id AND j.role = 'judge'
        AND j.judge_id = (SELECT judge_id FROM assignments WHERE item_id = i.id AND done LIMIT 1)
      ORDER BY j.sequence DESC, j.serial DESC LIMIT 1)) IS NOT NULL`;

/** $7 and $8. Without a second judge, $7 is null. */
export function secondParameters(task: Task): [string | null, string[]] {
  const { second } = task.rules.judging;
  if (second === undefined) return [null, []];
  const fields = Object.entries(itemTypeOf(task).valueOfLabel('', task.rules));
  return [second, fields.filter(([, value]) => value === null).map(([name]) => name)];
}
