import { itemsOf } from '../../evaluation/items.js';
import { itemKey } from '../../evaluation/keys.js';
import type { QuestionType, Unit } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { JudgedLine, ResponseVerdict } from '../task-results.js';
import type { AppealRow } from './appeal-rows.js';

type Response = Pick<JudgedLine, 'question' | 'rank' | 'nil' | 'document' | 'answer' | 'passage'>;

/** What an appeal on this response would be about, whichever run gave it. Null if the task no longer judges it. */
function subjectOf(response: Response, unit: Unit, type: QuestionType, setup: TaskSetup): string | null {
  if (response.nil) return `NIL ${response.question}`;
  const item = itemsOf({ ...response, score: null }, type, setup).find((one) => type === 'yesno' || one.unit === unit);
  return item ? itemKey(item, type) : null;
}

/** Where a team stands on one verdict. `appeals` are those of its appeals that rule out another. */
export function appealStateOf(
  line: JudgedLine,
  { unit, label, repeats }: ResponseVerdict,
  type: QuestionType,
  setup: TaskSetup,
  appeals: readonly AppealRow[],
): ResponseVerdict['appeal'] {
  const subject = subjectOf(line, unit, type, setup);
  if (subject === null || label === null) return undefined;
  const filed = appeals.find(
    (one) => one.question === line.question && subjectOf(one, one.unit, type, setup) === subject,
  );
  if (filed) return filed.decision ? 'decided' : 'waiting';
  return label !== 'correct' || repeats ? 'possible' : undefined;
}
