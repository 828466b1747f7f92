import { groupBy } from '../../evaluation/collections.js';
import { textKey } from '../../evaluation/keys.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Row } from '../../formats/table/row.js';
import { readTable } from '../../formats/table/table.js';
import { parseDecimal } from '../../formats/values.js';
import { shapeOf } from '../graded/read-grades.js';
import type { TableContext } from '../judgment-table.js';
import type { LooseFiles } from '../kind.js';
import { rowsThatShowRules } from '../model-rows.js';
import { checkSettings } from '../settings.js';
import { type Criterion, DEFAULT_CRITERION } from './criteria.js';
import { JUDGMENTS, numbersIn } from './judgments.js';
import { RATING_PROBLEMS } from './messages.js';
import { SETTINGS } from './settings.js';

const nameIn = (row: Row): string => row.id('criterion') ?? DEFAULT_CRITERION.name;

/** In the order in which the table names them. */
export function rowsByCriterion(rows: readonly Row[]): Map<string, Row[]> {
  const groups = [...groupBy(rows, (row) => textKey(nameIn(row))).values()];
  return new Map(groups.map((own) => [nameIn(own[0] as Row), own]));
}

export function numberIn(row: Row): number | null {
  const label = row.text('label') ?? '';
  return parseDecimal(label, label.includes(',') ? ',' : '.');
}

const writtenScales = (rows: readonly Row[]): string[] => [
  ...new Set(rows.flatMap((row) => row.text('scale_numbers') ?? [])),
];

/** The labels never widen a scale: one slip of the hand would move its ends, and every range with them. */
function criterionOf(name: string, rows: readonly Row[], problems: ProblemList): Criterion {
  const [written, other] = writtenScales(rows);
  const options = numbersIn(written ?? '')?.map((number) => ({ number })) ?? DEFAULT_CRITERION.options;
  const isOff = (row: Row): boolean =>
    row.text('label') !== null && !options.some(({ number }) => number === numberIn(row));
  const doubtful = rows.find((row) => (other === undefined ? isOff(row) : row.text('scale_numbers') === other));
  if (doubtful) problems.report(RATING_PROBLEMS['criteria-needed'](name), doubtful.line, 'label');
  return { ...DEFAULT_CRITERION, name, options };
}

/** Unless the user states them, the criteria are those that the judgments name. */
export async function setupFromFiles({ setup }: TableContext, files: LooseFiles): Read<{ setup: TaskSetup }> {
  const { judgments, settings: stated = {} } = files;
  if (!judgments || 'criteria' in stated) return { setup, problems: [] };
  // The table's own problems are left to the reader that comes next.
  const { rows } = await readTable(judgments, shapeOf(JUDGMENTS), new ProblemList(judgments.name));
  if (rows.length === 0) return { setup, problems: [] };

  const problems = new ProblemList(judgments.name);
  const named = [...rowsByCriterion(rowsThatShowRules(rows))];
  const criteria = named.map(([name, own]) => criterionOf(name, own, problems));
  const { settings, faults } = checkSettings({ settings: SETTINGS, presets: [] }, { criteria });
  for (const { finding } of faults) problems.report(finding);
  const assumed = named.flatMap(([name, own]) => (writtenScales(own).length === 0 ? name : []));
  if (problems.errorCount === 0 && assumed.some((name) => name !== DEFAULT_CRITERION.name)) {
    problems.report(RATING_PROBLEMS['scale-assumed'](assumed));
  }
  return { setup: { ...setup, rules: { ...setup.rules, settings } }, problems: problems.sorted() };
}
