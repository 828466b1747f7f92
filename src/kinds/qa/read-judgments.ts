import { textKey, yesNoKey } from '../../evaluation/keys.js';
import { MODEL_ROLE, type ModelLabel } from '../../evaluation/model-labels.js';
import { LABELS, NIL, type Question, type Unit, UNITS } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { JUDGMENT_DIALECTS } from '../../formats/field/dialects.js';
import { PACKAGE_PROBLEMS } from '../../formats/messages/package.js';
import { JUDGMENT_PROBLEMS, QUESTION_PROBLEMS } from '../../formats/messages/records.js';
import type { Problem } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import type { Row } from '../../formats/table/row.js';
import type { TableShape } from '../../formats/table/shape.js';
import { hasColumns, readTable } from '../../formats/table/table.js';
import { JUDGMENT_SYNONYMS, LABEL_WORDS, TREC_LABEL_CODES, UNIT_WORDS } from '../../formats/table/words.js';
import { parseInteger } from '../../formats/values.js';
import { type Judged, remarksIn, type TableContext } from '../judgment-table.js';
import { MODEL_COLUMNS, modelReader, roleIn } from '../model-rows.js';
import { questionFinder } from '../run-lines.js';
import type { Item, Judgment } from './item.js';
import { identifyingParts, labelsFor } from './scoring/items.js';

export const JUDGMENTS_SHAPE: TableShape = {
  dialects: JUDGMENT_DIALECTS,
  columns: [
    'question',
    'label',
    'unit',
    'document',
    'answer',
    'passage',
    'judge',
    'role',
    'class',
    'placed_in',
    'referred',
    'comment',
    ...MODEL_COLUMNS,
    // For the judge who fills the table in.
    'question_text',
    'known_classes',
  ],
  synonyms: JUDGMENT_SYNONYMS,
  fits: (columns) => columns.includes('question') && columns.includes('label'),
};

interface KnownTask {
  setup: TaskSetup;
  questionOf: (row: Row) => Question | null;
}

/** Without a task, nothing is known of the questions, and items keep every part that the file gives. */
export async function readJudgments(
  source: Source,
  task: { setup: TaskSetup; questions: readonly Question[] } | null,
  { skipsUnlabelled = false, take }: Pick<TableContext, 'skipsUnlabelled' | 'take'> = {},
): Promise<Judged<Judgment> & { problems: Problem[] }> {
  const problems = new ProblemList(source.name);
  const known = task && { setup: task.setup, questionOf: questionFinder(task.questions) };
  const reader = new RowReader(source.name, known, skipsUnlabelled);
  const readBatch = async (rows: Row[]): Promise<void> => {
    reader.read(rows);
    await take?.({ judgments: reader.judgments.splice(0), modelLabels: reader.modelLabels.splice(0) });
  };
  const table = await readTable(source, JUDGMENTS_SHAPE, problems, { take: readBatch });
  const required = ['question', 'label'];
  if (task?.setup.hasDocuments && table.rows.length > 0) required.push('document');
  if (!hasColumns(table, required, problems.report))
    return { judgments: [], modelLabels: [], problems: problems.sorted() };
  if (table.complete && table.rows.length === 0) problems.report(JUDGMENT_PROBLEMS['no-judgments']());

  reader.read(table.rows);
  for (const problem of reader.finish()) problems.add(problem);
  return { judgments: reader.judgments, modelLabels: reader.modelLabels, problems: problems.sorted() };
}

/** Rows that get one warning between them, on the first. */
class Tally {
  first: Row | undefined;
  count = 0;

  add(row: Row): void {
    this.first ??= row;
    this.count += 1;
  }
}

/** Turns rows into judgments as they come. Its problems are kept apart, since they mean nothing if a column is missing. */
class RowReader {
  readonly judgments: Judgment[] = [];
  readonly modelLabels: ModelLabel<Item>[] = [];
  private readonly modelIn = modelReader();
  private readonly problems: ProblemList;
  private readonly skipped = new Tally();
  private readonly anonymous = new Tally();
  private readonly unjudgedUnits = new Map(UNITS.map((unit) => [unit, new Tally()]));
  private hasJudges = false;

  constructor(
    fileName: string,
    private readonly task: KnownTask | null,
    private readonly skipsUnlabelled: boolean,
  ) {
    this.problems = new ProblemList(fileName);
  }

  read(rows: readonly Row[]): void {
    for (const row of rows) this.readRow(row.reportingTo(this.problems.report));
  }

  finish(): Problem[] {
    const { skipped, anonymous } = this;
    skipped.first?.report(PACKAGE_PROBLEMS['unlabelled-rows'](skipped.count), 'label');
    for (const [unit, { first, count }] of this.unjudgedUnits) {
      first?.report(JUDGMENT_PROBLEMS['unused-unit'](unit, count), 'unit');
    }
    if (this.hasJudges) anonymous.first?.report(JUDGMENT_PROBLEMS['label-without-judge'](anonymous.count), 'judge');
    return this.problems.sorted();
  }

  private readRow(row: Row): void {
    if (this.skipsUnlabelled && row.text('label') === null) return this.skipped.add(row);
    const errorsBefore = this.problems.errorCount;
    const judgment = judgmentOf(row, this.task);
    const author = judgment?.role === MODEL_ROLE ? this.modelIn(row) : null;
    if (judgment === null || this.problems.errorCount > errorsBefore) return;
    if (judgment.role === 'verdict' && row.text('role')?.toLowerCase() !== 'verdict') this.anonymous.add(row);
    const { item } = judgment;
    if (this.task && !isJudged(row, item, this.task)) return this.unjudgedUnits.get(item.unit)?.add(row);
    if (judgment.role !== MODEL_ROLE) this.judgments.push(judgment as Judgment);
    else if (author)
      this.modelLabels.push(Object.assign(author, { item, label: judgment.label, class: judgment.class }));
    this.hasJudges ||= judgment.role === 'judge';
  }
}

/** A yes/no item serves both units. */
function isJudged(row: Row, { unit }: Item, { setup, questionOf }: KnownTask): boolean {
  return setup.rules.units.includes(unit) || questionOf(row)?.type === 'yesno';
}

type RowContent = Omit<Judgment, 'role'> & { role: Judgment['role'] | typeof MODEL_ROLE };

function judgmentOf(row: Row, task: KnownTask | null): RowContent | null {
  const unit = row.choice('unit', UNITS, 'answer', UNIT_WORDS);
  const item = unit && itemOf(row, unit, task);
  const label =
    TREC_LABEL_CODES.get(parseInteger(row.text('label') ?? '')) ?? row.choice('label', LABELS, undefined, LABEL_WORDS);
  if (unit && label && !labelsFor(unit).includes(label)) {
    row.report(JUDGMENT_PROBLEMS['label-not-for-unit'](label, labelsFor(unit)), 'label');
  }
  const role = roleIn(row, 'judge');
  const judge = role === 'verdict' || role === MODEL_ROLE ? null : row.id('judge');
  const remarks = remarksIn(row);
  const placedIn = row.text('placed_in');
  if (item === null || label === null || role === null) return null;
  const judgment: RowContent = {
    item,
    judge,
    label,
    class: row.text('class'),
    role: judge === null && role === 'judge' ? 'verdict' : role,
  };
  if (placedIn !== null) judgment.placedIn = textKey(placedIn);
  return Object.assign(judgment, remarks);
}

function itemOf(row: Row, unit: Unit, task: KnownTask | null): Item | null {
  const known = task?.questionOf(row);
  const question = task ? known?.id : row.requiredId('question');
  if (!question) return null;
  const type = known?.type;
  if ((row.text('document') ?? row.text('answer')) === NIL) return row.report(JUDGMENT_PROBLEMS['label-on-nil']());
  if (type === 'yesno' && unit === 'passage') return row.report(JUDGMENT_PROBLEMS['yesno-unit'](question), 'unit');

  const document = task?.setup.hasDocuments ? row.requiredId('document') : row.id('document');
  if (row.requiredText(unit) === null) return null;
  const answer = unit === 'answer' ? row.text('answer') : null;
  if (type === 'yesno' && answer !== null && yesNoKey(answer) === null) {
    return row.report(QUESTION_PROBLEMS['invalid-yesno'](question, answer), 'answer');
  }
  const item = { question, unit, document, answer, passage: row.text('passage') };
  return task && type ? identifyingParts(item, type, task.setup) : item;
}
