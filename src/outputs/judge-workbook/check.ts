import type { Scale } from '../../evaluation/judging.js';
import type { Problem } from '../../formats/problem.js';
import { type Finding, OFFLINE_PROBLEMS } from './problems.js';
import { bare, type FilledRow, problemAt } from './read.js';
import type { Field } from './wording.js';
import type { Choice } from './write.js';

export interface ExpectedItem {
  answer: string | null;
  passage: string | null;
  document: string | null;
  scale: Scale;
  takesClass(label: string): boolean;
}

export interface LabelledRow extends FilledRow {
  item: string;
  choice: Choice;
}

const LIMITS = [
  ['class', 1000],
  ['comment', 2000],
] as const;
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
  item: ExpectedItem,
  scales: readonly Scale[],
  report: (field: Field, finding: Finding) => void,
): Choice | null {
  if (cells.label === '') {
    if (cells.class || cells.comment) report('label', OFFLINE_PROBLEMS.needsLabel);
    return null;
  }
  for (const [field, limit] of LIMITS) if (cells[field].length > limit) report(field, OFFLINE_PROBLEMS.tooLong(limit));
  const label = categoryNamed(cells.label, item.scale);
  if (label === undefined) {
    const isOfAnother = scales.some((scale) => categoryNamed(cells.label, scale) !== undefined);
    const problem = isOfAnother ? OFFLINE_PROBLEMS.notForUnit : OFFLINE_PROBLEMS.unknownLabel;
    report(
      'label',
      problem(
        cells.label.slice(0, 80),
        item.scale.categories.map(({ title }) => title),
      ),
    );
    return null;
  }
  if (cells.class && !item.takesClass(label)) report('class', OFFLINE_PROBLEMS.classIgnored);
  return { label, class: (item.takesClass(label) && cells.class) || null, comment: cells.comment || null };
}

/** `expected` has the items that were exported, by id; null stands for one that no longer exists. */
export function checkRows(
  rows: readonly FilledRow[],
  expected: ReadonlyMap<string, ExpectedItem | null>,
  scales: readonly Scale[],
): { labelled: LabelledRow[]; problems: Problem[] } {
  const labelled: LabelledRow[] = [];
  const problems: Problem[] = [];
  const seen = new Map<string, FilledRow>();
  for (const row of rows) {
    const report = (field: Field, finding: Finding): void => void problems.push(problemAt(row, field, finding));
    const id = row.cells.id.toLowerCase();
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
    const altered = (['answer', 'passage', 'document'] as const).find(
      (field) => item[field] !== null && !alike(item[field], row.cells[field]),
    );
    if (altered) report(altered, OFFLINE_PROBLEMS.altered);
    const choice = choiceOf(row, item, scales, report);
    if (choice) labelled.push({ ...row, item: id, choice });
  }
  return { labelled, problems };
}
