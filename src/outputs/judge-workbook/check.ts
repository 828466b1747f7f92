import type { Scale } from '../../evaluation/judging.js';
import type { Finding } from '../../formats/messages/catalog.js';
import type { Problem } from '../../formats/problem.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import type { Choice, WorkbookColumn, WorkbookRow } from './columns.js';
import { OFFLINE_PROBLEMS } from './problems.js';
import { bare, type FilledRow, problemAt } from './read.js';

export type ExpectedRow = WorkbookRow & { question: Question };

interface CheckedTask {
  columns: readonly WorkbookColumn[];
  scales: readonly Scale[];
  rules: TaskRules;
}

export interface LabelledRow extends FilledRow {
  item: string;
  choice: Choice;
}

const COMPARED_LENGTH = 1000;

/** "correct?" is a doubt, not a label. */
function categoryNamed(text: string, { categories }: Scale): string | undefined {
  const namesOf = ({ value, title }: Scale['categories'][number]): string[] => [value, title.en, title.fr];
  const isPlain = /^[\p{L}\s-]+$/u.test(text);
  const exact = categories.find((category) => namesOf(category).includes(text));
  return (exact ?? categories.find((category) => isPlain && namesOf(category).map(bare).includes(bare(text))))?.value;
}

const alike = (a: string, b: string): boolean =>
  bare(a).slice(0, COMPARED_LENGTH) === bare(b).slice(0, COMPARED_LENGTH);

function choiceOf(
  { cells }: FilledRow,
  { scale, question }: ExpectedRow,
  { columns, scales, rules }: CheckedTask,
  report: (column: string, finding: Finding) => void,
): Choice | null {
  const filled = columns.filter(({ name, toFill }) => toFill && cells[name]);
  const text = cells.label;
  if (!text) {
    if (filled.length > 0) report('label', OFFLINE_PROBLEMS.needsLabel);
    return null;
  }
  for (const { name, maxLength = Infinity } of filled) {
    if ((cells[name] ?? '').length > maxLength) report(name, OFFLINE_PROBLEMS.tooLong(maxLength));
  }
  const label = categoryNamed(text, scale);
  if (label === undefined) {
    const isOfAnother = scales.some((other) => categoryNamed(text, other) !== undefined);
    const problem = isOfAnother ? OFFLINE_PROBLEMS.notForUnit : OFFLINE_PROBLEMS.unknownLabel;
    const allowed = scale.categories.map(({ title }) => title);
    report('label', problem(text.slice(0, 80), allowed));
    return null;
  }
  const choice: Choice = { label, comment: cells.comment || null };
  for (const { name, field } of filled) {
    if (field?.isAsked(label, question, rules)) choice[name] = cells[name];
    else if (field) report(name, field.notAsked);
  }
  return choice;
}

/** `expected` has the items that were exported, by id; null stands for one that no longer exists. */
export function checkRows(
  rows: readonly FilledRow[],
  expected: ReadonlyMap<string, ExpectedRow | null>,
  task: CheckedTask,
): { labelled: LabelledRow[]; problems: Problem[] } {
  const labelled: LabelledRow[] = [];
  const problems: Problem[] = [];
  const seen = new Map<string, FilledRow>();
  for (const row of rows) {
    const report = (column: string, finding: Finding): void => void problems.push(problemAt(row, column, finding));
    const id = row.cells.id?.toLowerCase() ?? '';
    const item = expected.get(id);
    if (item === undefined) {
      report('id', id === '' ? OFFLINE_PROBLEMS.missingId : OFFLINE_PROBLEMS.unknownId);
      continue;
    }
    const first = seen.get(id);
    if (first) report('id', OFFLINE_PROBLEMS.repeated(first.sheet, first.row));
    else seen.set(id, row);
    if (item === null) {
      if (row.cells.label) report('label', OFFLINE_PROBLEMS.gone);
      continue;
    }
    const altered = task.columns.find((column) => {
      const text = column.checkedText?.(item.item) ?? null;
      return text !== null && !alike(text, row.cells[column.name] ?? '');
    });
    if (altered) report(altered.name, OFFLINE_PROBLEMS.altered);
    const choice = choiceOf(row, item, task, report);
    if (choice) labelled.push({ ...row, item: id, choice });
  }
  return { labelled, problems };
}
